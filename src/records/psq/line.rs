//! The lines of a psq file, and what each looks like.

use std::ops::Range;

use crate::records::piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Move(Move),
    Number(i64),
    /// The digit and the name in a line such as `2,Renju1`.
    League(i64, &'a [u8]),
    /// It starts with `#`, as a name may too.
    Comment,
    Name,
    /// It is made of numbers as a move is, but is none.
    SpoiledMove,
}

/// A column and a row, from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) has_time: bool,
}

impl<'a> Line<'a> {
    /// What a trimmed `text` is.
    pub(super) fn new(text: &'a [u8]) -> Self {
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        if text.first().is_some_and(is_letter) && memchr::memchr2(b',', b';', text).is_none() {
            return Self::Name;
        }
        let mut fields = text.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
        let [first, second, third] = [(); 3].map(|()| fields.next());
        let is_all = fields.all(<[u8]>::is_empty);
        let time = third.filter(|time| !time.is_empty()).map(number);
        match (first.and_then(number), second, second.and_then(number)) {
            (Some(number), None, _) => Self::Number(number),
            (Some(x), _, Some(y)) if is_all && time != Some(None) => {
                Self::Move(Move { x, y, has_time: time.is_some() })
            }
            (Some(digit), Some(name @ [initial, ..]), _)
                if is_letter(initial) && third.is_none() =>
            {
                Self::League(digit, name)
            }
            _ if text.starts_with(b"#") => Self::Comment,
            _ if text.ends_with(b",")
                || text.split(|byte| b",;".contains(byte)).any(|field| number(field).is_some())
                || text.iter().any(u8::is_ascii_digit) && !text.iter().any(is_letter) =>
            {
                Self::SpoiledMove
            }
            _ => Self::Name,
        }
    }
}

/// The lines of `text` from the offset `start` on that are not blank, each with its trimmed span.
pub(super) fn lines(text: &[u8], start: usize) -> impl Iterator<Item = (Range<usize>, Line<'_>)> {
    piece::lines(&text[start..]).filter_map(move |(offset, line)| {
        let end = start + offset + line.trim_ascii_end().len();
        let line = Some(line.trim_ascii()).filter(|line| !line.is_empty())?;
        Some((end - line.len()..end, Line::new(line)))
    })
}

/// The whole number that is all of `text`, but for spaces.
pub(super) fn number(text: &[u8]) -> Option<i64> {
    let text = text.trim_ascii();
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let add = |number: i64, digit: &u8| {
        digit.is_ascii_digit().then(|| (10 * number + i64::from(digit - b'0')).min(1 << 40))
    };
    let number = digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())?;
    Some(if digits.len() < text.len() { -number } else { number })
}

/// The fast path: the move with a time that starts `text`, and what follows its line ending.
#[inline]
pub(super) fn tidy_move(text: &[u8]) -> Option<(Move, &[u8])> {
    let (x, rest) = tidy_field(text)?;
    let (y, rest) = tidy_field(rest)?;
    let digits =
        rest.iter().position(|byte| !byte.is_ascii_digit()).filter(|&digits| digits > 0)?;
    match &rest[digits..] {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => {
            Some((Move { x, y, has_time: true }, rest))
        }
        _ => None,
    }
}

/// A number of one or two digits, and what follows its comma.
#[inline]
fn tidy_field(text: &[u8]) -> Option<(i64, &[u8])> {
    match text {
        [units @ b'0'..=b'9', b',', rest @ ..] => Some(((units - b'0').into(), rest)),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', b',', rest @ ..] => {
            Some(((10 * (tens - b'0') + (units - b'0')).into(), rest))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_equals_the_general_reader() {
        let fields = ["", "0", "7", "07", "15", "115", "-1", " 7", "7 ", "a", "7,", "7;7"];
        let mut taken = 0;
        for (x, y, time) in fields
            .iter()
            .flat_map(|x| fields.iter().flat_map(move |y| fields.map(|time| (x, y, time))))
        {
            for ending in ["\n", "\r\n", "\r", ""] {
                let text = format!("{x},{y},{time}{ending}");
                if let Some((tidy, rest)) = tidy_move(text.as_bytes()) {
                    assert_eq!(
                        (Line::Move(tidy), rest),
                        (Line::new(text.trim().as_bytes()), &b""[..]),
                        "{text}"
                    );
                    taken += 1;
                }
            }
        }
        assert_eq!(taken, 4 * 4 * 5 * 2);
    }
}
