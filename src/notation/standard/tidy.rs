//! The fast path, for runs of *tidy* moves: names without blanks, each followed by the same *joint*,
//! which is a separator and perhaps one space, or else what stands between the strings of a JSON array.

use crate::rules::{Path, Square};

/// The most moves that room is made for at a time. Most games have fewer.
const PLACES: usize = 128;

/// Reads tidy moves from the start of `text`, whose names are all `len()` bytes long. Returns the
/// number of bytes read.
///
/// The length is a closure so that each constant one gets an unrolled copy of the loop.
#[inline]
pub(super) fn read_fixed(
    text: &[u8],
    moves: &mut Vec<Square>,
    len: impl Fn() -> usize,
    decode: impl Fn(&[u8]) -> Option<Square>,
) -> usize {
    match text.get(len()..) {
        Some(&[end @ (b',' | b';'), b' ', ..]) => fixed_run(text, [end, b' '], moves, len, decode),
        Some(&[end @ (b',' | b';'), ..]) => fixed_run(text, [end], moves, len, decode),
        Some([b'"', b',', b'"', ..]) => fixed_run(text, *br#"",""#, moves, len, decode),
        Some([b'"', b',', b' ', ..]) => fixed_run(text, *br#"", ""#, moves, len, decode),
        _ => 0,
    }
}

/// Reads moves that each end in `joint`, and a last one that ends the text.
#[inline(never)]
fn fixed_run<const JOINT: usize>(
    text: &[u8],
    joint: [u8; JOINT],
    moves: &mut Vec<Square>,
    len: impl Fn() -> usize,
    decode: impl Fn(&[u8]) -> Option<Square>,
) -> usize {
    let (stride, mut rest) = (len() + JOINT, text);
    while rest.len() >= stride {
        let wanted = (rest.len() / stride).min(PLACES);
        let read = fill(moves, wanted, |places| {
            for (count, (place, next)) in
                places.iter_mut().zip(rest.chunks_exact(stride)).enumerate()
            {
                match decode(&next[..len()]) {
                    Some(square) if next[len()..] == joint => *place = square,
                    _ => return count,
                }
            }
            wanted
        });
        rest = &rest[read * stride..];
        if read < wanted {
            break;
        }
    }
    if rest.len() == len()
        && let Some(square) = decode(rest)
    {
        moves.push(square);
        return text.len();
    }
    text.len() - rest.len()
}

/// Reads tidy moves from the start of `text`, whose names are two or three bytes long. `decode`
/// gets three, and returns the square with the length of its name.
#[inline]
pub(super) fn read_short(
    text: &[u8],
    moves: &mut Vec<Square>,
    decode: impl Fn(&[u8; 3]) -> Option<(Square, usize)>,
) -> usize {
    match text.first_chunk().and_then(&decode).map(|(_, len)| &text[len..]) {
        Some(&[end @ (b',' | b';'), b' ', ..]) => short_run(text, [end, b' '], moves, decode),
        Some(&[end @ (b',' | b';'), ..]) => short_run(text, [end], moves, decode),
        Some([b'"', b',', b'"', ..]) => short_run(text, *br#"",""#, moves, decode),
        Some([b'"', b',', b' ', ..]) => short_run(text, *br#"", ""#, moves, decode),
        _ => 0,
    }
}

#[inline(never)]
fn short_run<const JOINT: usize>(
    text: &[u8],
    joint: [u8; JOINT],
    moves: &mut Vec<Square>,
    decode: impl Fn(&[u8; 3]) -> Option<(Square, usize)>,
) -> usize {
    let mut rest = text;
    fill(moves, (text.len() / (2 + JOINT)).min(PLACES), |places| {
        for (count, place) in places.iter_mut().enumerate() {
            let Some(next) = rest.get(..3 + JOINT.max(2)) else { return count };
            match next.first_chunk().and_then(&decode) {
                Some((square, len)) if next[len..][..JOINT] == joint => {
                    (*place, rest) = (square, &rest[len + JOINT..]);
                }
                _ => return count,
            }
        }
        places.len()
    });
    text.len() - rest.len()
}

/// Has `write` fill some of `count` new places in `moves`, and returns how many it did. Unlike
/// pushing, that tests for room only once.
#[inline]
fn fill(
    moves: &mut Vec<Square>,
    count: usize,
    write: impl FnOnce(&mut [Square]) -> usize,
) -> usize {
    let start = moves.len();
    moves.resize(start + count, Path::ROOT.into());
    let filled = write(&mut moves[start..]);
    moves.truncate(start + filled);
    filled
}
