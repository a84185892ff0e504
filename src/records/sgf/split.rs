//! Where the entries of an SGF file end, also where a game is torn.

use std::ops::Range;

use super::syntax::{self, BLACK, Property, WHITE, never_closed};
use crate::notation::Fault;
use crate::records::kind;
use crate::records::piece::{BOM, Piece};

/// The deepest nesting of variations. A game with one at every move of the largest board has less.
const MAX_NESTING: usize = 1000;

/// How many trees that look like games may start inside another before that is taken to be torn.
/// Without a limit, each torn game could have all the rest of its file searched.
const MAX_LIKELY_GAMES: usize = 64;

/// The first entry of `text`: a game tree, whitespace, a comment, or whatever else stands before
/// the next tree.
pub(super) fn first_entry(text: &[u8], ended: bool) -> Option<Piece> {
    let end = match text.len() - text.trim_ascii_start().len() {
        _ if text[0] == b'(' => match tree_end(text, ended)? {
            (end, Ok(())) if text.get(end) == Some(&b'\n') => {
                return Some(Piece::up_to(text, end, end + 1));
            }
            (end, _) => end,
        },
        _ if text[0] == b'#' => return Piece::line(text, ended),
        0 => memchr::memchr(b'(', text).or(ended.then_some(text.len()))?,
        blanks => blanks,
    };
    Some(Piece::up_to(text, end, end))
}

/// Finds the end of the game tree that starts `text`, if that is there. A tree that is never closed
/// has a fault, and ends where the next game starts, or with the file if that has `ended`.
pub(super) fn tree_end(text: &[u8], ended: bool) -> Option<(usize, Result<(), Fault>)> {
    // Most games have no variation and no escape, and end at their first parenthesis.
    if let Some(end) = memchr::memchr3(b'(', b')', b'\\', &text[1..]).map(|at| at + 1)
        && text[end] == b')'
        && memchr::memrchr2(b'[', b']', &text[..end]).is_none_or(|last| text[last] == b']')
    {
        return Some((end + 1, Ok(())));
    }
    let (root, mut likely_games) = (FirstNode::of(text), 0);
    // The first tree inside that is taken for a game if this one turns out to be torn.
    let (mut depth, mut at, mut too_deep, mut likely_game) = (1, 1, None, None);
    let (end, open) = loop {
        match text.get(at) {
            None => break (ended.then_some(text.len())?, 0),
            Some(b'[') => {
                let end = syntax::value_end(text, at + 1).or(ended.then_some(text.len()))?;
                match game_in_value(text, at + 1..end) {
                    Some(game) => break (game, at),
                    None if end == text.len() => break (end, at),
                    None => at = end,
                }
            }
            Some(b'(') => {
                let (node, starts_line) = (FirstNode::of(&text[at..]), starts_line(text, at));
                let is_likely = match (node, root) {
                    (FirstNode::Root, _) => true,
                    // A game that starts with a move looks like a variation, so it is taken for a
                    // game only after another such.
                    (FirstNode::Other, _) | (_, FirstNode::Move | FirstNode::Empty) => starts_line,
                    _ => false,
                };
                likely_games +=
                    usize::from(is_likely && (node, root) != (FirstNode::Other, FirstNode::Root));
                if node == FirstNode::Root && starts_line || likely_games > MAX_LIKELY_GAMES {
                    break (at, 0);
                }
                likely_game = likely_game.or(is_likely.then_some(at));
                depth += 1;
                too_deep = too_deep.or((depth > MAX_NESTING).then_some(at));
            }
            Some(b')') if depth > 1 => depth -= 1,
            Some(b')') => {
                let message = "the variations are nested deeper than the limit of 1000";
                let fault = too_deep.map(|at| kind::fault(message, at..at + 1));
                return Some((at + 1, fault.map_or(Ok(()), Err)));
            }
            Some(_) => {}
        }
        at += 1;
    };
    let torn = &text[..likely_game.unwrap_or(end)];
    Some((torn.strip_suffix(BOM).unwrap_or(torn).len(), Err(never_closed(open))))
}

/// What the first node of a tree has, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FirstNode {
    Empty,
    Other,
    /// A move, as a variation usually has.
    Move,
    /// A property that only a game's root may have.
    Root,
}

impl FirstNode {
    fn of(tree: &[u8]) -> Self {
        let tells = |property: Property<'_>| match property.name {
            name if property.belongs_in_root() || matches!(&name, b"CA" | b"AP") => Self::Root,
            BLACK | WHITE => Self::Move,
            _ => Self::Other,
        };
        let is_whole = |property: &Property<'_>| {
            game_in_value(tree, property.span.start..property.span.end - 1).is_none()
        };
        syntax::root(tree).take_while(is_whole).map(tells).max().unwrap_or(Self::Empty)
    }
}

/// Where the last game starts inside a `value`. That is what a tear in the value looks like: the
/// first closing bracket of the next game ends it. A comment that quotes a game has its brackets
/// escaped.
fn game_in_value(text: &[u8], value: Range<usize>) -> Option<usize> {
    let (start, value) = (value.start, &text[value]);
    let mut parentheses = memchr::memrchr_iter(b'(', value).peekable();
    parentheses.peek()?;
    let last_bracket = memchr::memrchr(b']', value);
    let last_tree_end = memchr::memmem::rfind(value, b"])");
    let is_game = |&at: &usize| {
        let after = value[at + 1..].trim_ascii_start().strip_prefix(b";").unwrap_or_default();
        let name = after.iter().take_while(|&&byte| {
            byte.is_ascii_alphabetic() || byte.is_ascii_whitespace() || byte == b';'
        });
        matches!(after.split_at(name.count()), ([_, ..], [b'[', ..]))
            && (last_bracket < Some(at)
                || starts_line(text, start + at) && last_tree_end < Some(at))
    };
    parentheses.find(is_game).map(|at| start + at)
}

/// Whether only spaces stand between `at` and the start of its line, or of a file that was joined.
fn starts_line(text: &[u8], at: usize) -> bool {
    let spaces = text[..at].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let before = &text[..at - spaces];
    matches!(before.last(), Some(b'\n' | b'\r')) || before.ends_with(BOM)
}
