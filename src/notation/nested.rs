//! The moves of a nested record, such as `NW.CC, NC.CC`.

use super::cursor::{Cursor, is_separator};
use super::fault::{Cause, Fault};
use super::{Pace, Record};
use crate::board::nine::NAMES;
use crate::board::{MAX_DEPTH, Path, Square};

const NO_STEP: u8 = 0xFF;

/// The step that each pair of bytes names, in either letter case.
static STEPS: [u8; 1 << 16] = {
    let mut table = [NO_STEP; 1 << 16];
    let mut spelling = 0;
    while spelling < 4 * NAMES.len() {
        let name = NAMES[spelling / 4].as_bytes();
        let lower_case = [0x0000, 0x0020, 0x2000, 0x2020][spelling % 4];
        table[(u16::from_le_bytes([name[0], name[1]]) | lower_case) as usize] =
            (spelling / 4) as u8;
        spelling += 1;
    }
    table
};

/// The step with this name.
pub(super) fn step(row: u8, column: u8) -> Option<usize> {
    let step = STEPS[usize::from(u16::from_le_bytes([row, column]))];
    (step != NO_STEP).then_some(step.into())
}

/// Reads every move. The first sets the record's depth.
pub(super) fn read(cursor: &mut Cursor<'_>, record: &mut Record, pace: Pace) -> Result<(), Fault> {
    let mut tabs_separate = None;
    while cursor.find_move()? && pace != Pace::Stepwise(record.moves.len()) {
        let start = cursor.offset();
        let (path, end) = read_path(cursor)?;
        let depth = path.len();
        if record.moves.is_empty() {
            record.depth = depth;
        }
        let separated = cursor.take(is_separator).is_some()
            || cursor.peek().is_none()
            || cursor.text()[end..cursor.offset()].contains(&b'\t')
                && *tabs_separate.get_or_insert_with(|| has_no_separator(cursor.text()));
        if !separated {
            return Err(run_on(*cursor, end, depth < record.depth));
        }
        if depth != record.depth {
            return Err(Cause::OtherDepth { found: depth, expected: record.depth }.at(start..end));
        }
        record.moves.push(path.into());
        if pace == Pace::Fast {
            // Constant depths let the compiler unroll the usual cases.
            cursor.advance(match depth {
                1 => read_tidy(cursor.rest(), 1, &mut record.moves),
                2 => read_tidy(cursor.rest(), 2, &mut record.moves),
                3 => read_tidy(cursor.rest(), 3, &mut record.moves),
                _ => read_tidy(cursor.rest(), depth, &mut record.moves),
            });
        }
    }
    Ok(())
}

/// The fast path: reads moves for as long as each is at most one space, `depth` names joined by
/// dots, and a separator. Returns the number of bytes read.
#[expect(clippy::inline_always, reason = "each constant depth needs its own copy")]
#[inline(always)]
fn read_tidy(text: &[u8], depth: usize, moves: &mut Vec<Square>) -> usize {
    let tidy_move = |text: &[u8]| {
        let mut path = Path::ROOT;
        for (level, name) in text.get(..3 * depth)?.chunks_exact(3).enumerate() {
            let ends_well = if level + 1 < depth { name[2] == b'.' } else { is_separator(name[2]) };
            path = path.then(level, step(name[0], name[1]).filter(|_| ends_well)?);
        }
        Some(path)
    };
    let mut rest = text;
    loop {
        rest = rest.strip_prefix(b" ").unwrap_or(rest);
        let Some(path) = tidy_move(rest) else { return text.len() - rest.len() };
        moves.push(path.into());
        rest = &rest[3 * depth..];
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
        if cursor.peek().is_none_or(is_separator) {
            return Err(Cause::TrailingDot.at(dot..dot + 1));
        }
    }
    Err(Cause::TooDeep.at(cursor.offset()..cursor.word().end))
}

#[inline]
fn read_step(cursor: &mut Cursor<'_>) -> Result<usize, Fault> {
    let start = cursor.offset();
    let row =
        cursor.take(|byte| byte.is_ascii_alphanumeric()).ok_or_else(|| cursor.unexpected())?;
    cursor.skip_blanks();
    let column = cursor.peek().unwrap_or_default();
    let step = step(row, column).ok_or_else(|| unknown_step(*cursor, start))?;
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
