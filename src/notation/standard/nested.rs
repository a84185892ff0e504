//! The moves of a nested record, such as `NW.CC, NC.CC`.

use fearless_simd::Level;

use super::Pace;
use super::tidy::{self, Names};
use crate::fast::nested_moves;
use crate::game::Record;
use crate::notation::cursor::Cursor;
use crate::notation::fault::{Cause, Fault};
use crate::rules::{MAX_DEPTH, NAMES, Path, Square};

/// For each pair of bytes, in either letter case, 1 more than the step that it names, or else 0.
static STEPS: [u8; 1 << 16] = {
    let mut table = [0; 1 << 16];
    let mut spelling = 0;
    while spelling < 4 * NAMES.len() {
        let step = spelling / 4;
        let lower_case = [0x0000, 0x0020, 0x2000, 0x2020][spelling % 4];
        table[(u16::from_le_bytes(NAMES[step]) | lower_case) as usize] = step as u8 + 1;
        spelling += 1;
    }
    table
};

/// The step with this name.
#[inline]
fn step(name: [u8; 2]) -> Option<usize> {
    usize::from(STEPS[usize::from(u16::from_le_bytes(name))]).checked_sub(1)
}

/// Reads every move. The first sets the record's depth.
#[expect(clippy::inline_always, reason = "on a short record, the call would be felt")]
#[inline(always)]
pub(super) fn read(cursor: &mut Cursor<'_>, record: &mut Record, pace: Pace) -> Result<(), Fault> {
    cursor.skip_blanks();
    if pace == Pace::Fast {
        cursor.advance(read_tidy(cursor.rest(), record));
    }
    if cursor.peek().is_none() { Ok(()) } else { read_rest(cursor, record, pace) }
}

/// Reads the moves after the first tidy ones.
#[inline(never)]
fn read_rest(cursor: &mut Cursor<'_>, record: &mut Record, pace: Pace) -> Result<(), Fault> {
    let mut tabs_separate = None;
    // With move numbers, as in `1. NW.CC NC.CC 2. NW.NW`, a blank is enough between moves.
    let is_numbered = record.moves.is_empty() && cursor.skip_move_number();
    while cursor.find_move()? && pace != Pace::Stepwise(record.moves.len()) {
        let tidy = if pace == Pace::Fast { read_tidy(cursor.rest(), record) } else { 0 };
        if tidy > 0 {
            cursor.advance(tidy);
            continue;
        }
        let start = cursor.offset();
        let (path, end) = read_path(cursor)?;
        let depth = path.len();
        if record.moves.is_empty() {
            record.depth = depth;
        }
        let separated = cursor.take_separator()
            || cursor.peek().is_none()
            || is_numbered && cursor.offset() > end
            || cursor.text()[end..cursor.offset()].contains(&b'\t')
                && *tabs_separate.get_or_insert_with(|| has_no_separator(cursor.text()));
        if !separated {
            return Err(run_on(*cursor, end, depth < record.depth));
        }
        if depth != record.depth {
            return Err(Cause::OtherDepth { found: depth, expected: record.depth }.at(start..end));
        }
        record.moves.push(path.into());
    }
    Ok(())
}

/// The fast path, for [`tidy`] moves of the record's depth. Returns the number of bytes read.
fn read_tidy(text: &[u8], record: &mut Record) -> usize {
    let mut depth = if let [_, _, b'.', ..] = text { 2 } else { 1 };
    while depth <= MAX_DEPTH && text.get(3 * depth - 1) == Some(&b'.') {
        depth += 1;
    }
    if depth > MAX_DEPTH || depth != record.depth && !record.moves.is_empty() {
        return 0;
    }
    let moves = &mut record.moves;
    let read = match depth {
        2 => tidy::read(text, Paths(|| 2), moves),
        3 => tidy::read(text, Paths(|| 3), moves),
        _ => tidy::read(text, Paths(|| depth), moves),
    };
    if read > 0 {
        record.depth = depth;
    }
    read
}

/// The names of one depth. That is a closure so that each constant one gets an unrolled loop.
#[derive(Clone, Copy)]
struct Paths<F>(F);

impl<F: Fn() -> usize + Copy> Names for Paths<F> {
    fn first_len(self, _: &[u8]) -> usize {
        3 * self.0() - 1
    }

    #[inline]
    fn first(self, text: &[u8]) -> Option<(Square, usize)> {
        let (name, mut path) = (text.get(..self.first_len(text))?, Path::ROOT);
        for level in 0..self.0() {
            if level > 0 && name[3 * level - 1] != b'.' {
                return None;
            }
            path = path.then(level, step(*name[3 * level..].first_chunk()?)?);
        }
        Some((path.into(), name.len()))
    }

    #[inline]
    fn many<const JOINT: usize>(
        self,
        text: &[u8],
        joint: [u8; JOINT],
        moves: &mut Vec<Square>,
    ) -> usize {
        if self.0() == 2 { nested_moves::read(Level::new(), text, joint, moves) } else { 0 }
    }
}

/// Reads a move and the blanks after it. Returns it with the offset at which it ends.
fn read_path(cursor: &mut Cursor<'_>) -> Result<(Path, usize), Fault> {
    let mut path = Path::ROOT;
    for level in 0..MAX_DEPTH {
        path = path.then(level, read_step(cursor)?);
        let end = cursor.offset();
        cursor.skip_blanks();
        let dot = cursor.offset();
        if cursor.take(|byte| byte == b'.').is_none() {
            return Ok((path, end));
        }
        cursor.skip_blanks();
        if cursor.peek().is_none() || { *cursor }.take_separator() {
            return Err(Cause::TrailingDot.at(dot..dot + 1));
        }
    }
    Err(Cause::TooDeep.at(cursor.offset()..cursor.word().end))
}

#[expect(clippy::inline_always, reason = "the call would cost as much as the work")]
#[inline(always)]
fn read_step(cursor: &mut Cursor<'_>) -> Result<usize, Fault> {
    let start = cursor.offset();
    let row =
        cursor.take(|byte| byte.is_ascii_alphanumeric()).ok_or_else(|| cursor.unexpected())?;
    cursor.skip_blanks();
    let column = cursor.peek().unwrap_or_default();
    let step = step([row, column]).ok_or_else(|| unknown_step(*cursor, start))?;
    cursor.advance(1);
    Ok(step)
}

/// The fault of a name that begins at `start`, with the cursor where its second letter belongs.
#[cold]
fn unknown_step(cursor: Cursor<'_>, start: usize) -> Fault {
    let is_lone_digit = cursor.text()[start].is_ascii_digit() && cursor.word().start > start;
    match cursor.peek() {
        Some(byte) if !byte.is_ascii() || byte == 0 => cursor.unexpected(),
        Some(byte) if byte.is_ascii_alphanumeric() && !is_lone_digit => {
            Cause::UnknownSquare.at(start..cursor.word().end)
        }
        _ => Cause::UnknownSquare.at(start..start + 1),
    }
}

/// Whether the record has no separator, other than trailing ones.
fn has_no_separator(text: &[u8]) -> bool {
    memchr::memchr2(b',', b';', text)
        .is_none_or(|first| Cursor::new(&text[first..]).only_padding_left())
}

/// The fault of a move that ends at `end` and is followed by something other than a separator.
#[cold]
fn run_on(cursor: Cursor<'_>, end: usize, too_shallow: bool) -> Fault {
    let (start, mut ahead) = (cursor.offset(), cursor);
    let word = cursor.word();
    let names_square = read_step(&mut ahead).is_ok();
    if word.end == start {
        cursor.unexpected()
    } else if !names_square && start == end {
        Cause::UnknownSquare.at(word)
    } else if names_square && too_shallow {
        Cause::MissingDot.at(start..ahead.offset())
    } else {
        Cause::MissingComma.at(start..word.end)
    }
}
