//! The fast path, for runs of *tidy* moves: names without blanks, each followed by the same *joint*,
//! which is a separator and perhaps one space, or else what stands between the strings of a JSON array.

#![expect(clippy::inline_always, reason = "each joint needs its own copy of the loops")]

use crate::rules::Square;

/// How the moves of one kind of board are named.
pub(super) trait Names: Copy {
    /// The square whose name `text` starts with, and the length of that name.
    fn first(self, text: &[u8]) -> Option<(Square, usize)>;

    /// The length that the name at the start of `text` has, if it is one.
    fn first_len(self, text: &[u8]) -> usize;

    /// Reads the first moves, each with its joint, by some quicker way. Returns the bytes read.
    fn many<const JOINT: usize>(
        self,
        text: &[u8],
        joint: [u8; JOINT],
        moves: &mut Vec<Square>,
    ) -> usize;
}

/// Reads tidy moves from the start of `text`. Returns the number of bytes read.
#[inline(always)]
pub(super) fn read(text: &[u8], names: impl Names, moves: &mut Vec<Square>) -> usize {
    match text.get(names.first_len(text)..).unwrap_or_default() {
        [b',', b' ', ..] => run(text, *b", ", names, moves),
        after => read_unusual(text, after, names, moves),
    }
}

/// The same for the other joints, of which one may be at the start of what comes `after` the first
/// name.
#[inline(never)]
fn read_unusual(text: &[u8], after: &[u8], names: impl Names, moves: &mut Vec<Square>) -> usize {
    match *after {
        [b';', b' ', ..] => run(text, *b"; ", names, moves),
        [end @ (b',' | b';'), ..] => run(text, [end], names, moves),
        [b'"', b',', b'"', ..] => run(text, *br#"",""#, names, moves),
        [b'"', b',', b' ', ..] => run(text, *br#"", ""#, names, moves),
        _ => 0,
    }
}

/// Reads moves that each end in `joint`, and a last one that ends the text.
#[inline(always)]
fn run<const JOINT: usize>(
    text: &[u8],
    joint: [u8; JOINT],
    names: impl Names,
    moves: &mut Vec<Square>,
) -> usize {
    // That way has a cost even where it fails, so it is tried only once for each record.
    let mut rest = if moves.is_empty() { &text[names.many(text, joint, moves)..] } else { text };
    while let Some((square, len)) = names.first(rest) {
        rest = match rest[len..].split_first_chunk() {
            Some((&next, after)) if next == joint => after,
            None if rest.len() == len => &[],
            _ => break,
        };
        moves.push(square);
    }
    text.len() - rest.len()
}
