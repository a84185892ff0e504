//! The syntax of SGF: game trees in parentheses, and the properties of their main lines.
//!
//! Nothing here recurses, so no nesting can overflow the stack.

use std::ops::Range;

use crate::notation::Fault;
use crate::records::kind::{self, Piece};

/// The deepest nesting of variations. A game with one at every move of the largest board has less.
const MAX_NESTING: usize = 1000;

/// Whether `text` starts as only a whole game does, and no variation.
fn starts_game(text: &[u8]) -> bool {
    [b"(;FF[", b"(;GM[", b"(;SZ["].iter().any(|start| text.starts_with(*start))
}

/// Finds the end of the game tree that starts `text`. One that is never closed ends where another
/// game starts a line, or with the text, and has a fault.
pub(super) fn tree_end(text: &[u8]) -> (usize, Result<(), Fault>) {
    // Most games have no variation and no escape, and end at their first parenthesis.
    if let Some(end) = memchr::memchr3(b'(', b')', b'\\', &text[1..]).map(|at| at + 1)
        && text[end] == b')'
        && memchr::memrchr2(b'[', b']', &text[..end]).is_none_or(|last| text[last] == b']')
    {
        return (end + 1, Ok(()));
    }
    let (mut depth, mut value, mut at, mut too_deep) = (0, None, 0, None);
    while let Some(&byte) = text.get(at) {
        match (byte, value) {
            (b'(', _) if at > 0 && b"\n\r".contains(&text[at - 1]) && starts_game(&text[at..]) => {
                break;
            }
            (b'\\', Some(_)) => at += 1,
            (b']', Some(_)) => value = None,
            (b'[', None) => value = Some(at),
            (b'(', None) => {
                depth += 1;
                too_deep = too_deep.or((depth > MAX_NESTING).then_some(at));
            }
            (b')', None) if depth > 1 => depth -= 1,
            (b')', None) => {
                let message = "the variations are nested deeper than the limit of 1000";
                let fault = |at| kind::fault(message, at..at + 1);
                return (at + 1, too_deep.map(fault).map_or(Ok(()), Err));
            }
            _ => {}
        }
        at += 1;
    }
    let open = value.unwrap_or(0);
    (at.min(text.len()), Err(kind::fault("this `{}` is never closed", open..open + 1)))
}

/// The first game tree of `text`, or else what stands before that.
pub(super) fn split(text: &[u8], ended: bool) -> Option<Piece> {
    let end = match text.len() - text.trim_ascii_start().len() {
        _ if text[0] == b'(' => match tree_end(text) {
            (end, Err(_)) if end == text.len() && !ended => return None,
            (end, _) => end,
        },
        0 => memchr::memchr(b'(', text).or(ended.then_some(text.len()))?,
        blanks => blanks,
    };
    Some(Piece::up_to(text, end, end))
}

/// A property's name, and one of its values.
pub(super) struct Property<'a> {
    pub(super) name: &'a [u8],
    pub(super) value: &'a [u8],
    /// From the name to the value's closing bracket.
    pub(super) span: Range<usize>,
    /// Whether it is in the first node.
    pub(super) is_in_root: bool,
}

/// The properties of the main line of a whole game tree, which takes the first of all variations.
pub(super) fn main_line(tree: &[u8]) -> impl Iterator<Item = Result<Property<'_>, Fault>> {
    let (mut at, mut name, mut nodes) = (0, 0..0, 0);
    std::iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            match *tree.get(start)? {
                b')' => return None,
                b';' => (nodes, name) = (nodes + 1, 0..0),
                byte if byte == b'(' || byte.is_ascii_whitespace() => {}
                byte if byte.is_ascii_alphabetic() => {
                    name = if name.end == start { name.start..at } else { start..at }
                }
                b'[' if !name.is_empty() => {
                    while *tree.get(at)? != b']' {
                        at += if tree[at] == b'\\' { 2 } else { 1 };
                    }
                    at += 1;
                    let (value, span) = (&tree[start + 1..at - 1], name.start..at);
                    let (name, is_in_root) = (&tree[name.clone()], nodes <= 1);
                    return Some(Ok(Property { name, value, span, is_in_root }));
                }
                _ => {
                    let message = "unexpected `{}` where SGF has a property such as `B[hh]`";
                    return Some(Err(kind::fault(message, start..at)));
                }
            }
        }
    })
}

/// The text of a value, without its escapes and on one line.
pub(super) fn unescape(value: &[u8]) -> String {
    let (mut text, mut bytes) = (Vec::new(), value.trim_ascii().iter().copied());
    while let Some(byte) = bytes.next() {
        let byte = if byte == b'\\' { bytes.next() } else { Some(byte) };
        text.extend(byte.map(|byte| if byte.is_ascii_whitespace() { b' ' } else { byte }));
    }
    String::from_utf8_lossy(&text).into_owned()
}

pub(super) fn escape(text: &str) -> String {
    crate::escape::controls(text).replace('\\', r"\\").replace(']', r"\]")
}
