//! Recognises a text that is to be one game, but has a game on each line.

use super::cursor::Cursor;
use super::{Parser, prefix, result};

/// The fewest moves that make a line of a flat record look like a game. A score sheet has two a line.
const FEWEST_MOVES: usize = 3;

impl Parser {
    /// The offset of the line that starts a second game, among some `lines` with their offsets.
    ///
    /// That is the second with a prefix, any after a result, or on a flat board the second
    /// that is a list of moves by itself.
    pub(crate) fn second_game<'a>(
        &self,
        lines: impl Iterator<Item = (usize, &'a [u8])>,
    ) -> Option<usize> {
        let (mut parser, mut variant) = (self.fresh(), self.defaults.variant);
        let (mut has_result, mut prefixes, mut lists) = (false, 0, 0);
        for (offset, line) in lines.filter(|(_, line)| line.iter().any(u8::is_ascii_alphanumeric)) {
            let named = prefix::read(&mut Cursor::new(line)).ok().flatten();
            let stated = result::split(line);
            variant = named.unwrap_or(variant);
            let is_list = variant.size().is_some()
                && !is_part_of_a_list(stated.map_or(line, |(moves, _)| moves))
                && parser
                    .parse_as(line, self.defaults.with_variant(variant))
                    .is_ok_and(|record| record.moves.len() >= FEWEST_MOVES);
            prefixes += usize::from(named.is_some());
            lists += usize::from(is_list);
            if has_result || prefixes > 1 || lists > 1 {
                return Some(offset);
            }
            has_result = stated.is_some();
        }
        None
    }
}

/// Whether a `line` of flat moves has a move's number, or a separator at either end.
fn is_part_of_a_list(line: &[u8]) -> bool {
    let has_separator = |text| {
        let mut cursor = Cursor::new(text);
        cursor.underscore_separates = true;
        cursor.skip_blanks();
        cursor.take_separator()
    };
    let end = line.iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1);
    line.contains(&b'.') || has_separator(line) || has_separator(&line[end..])
}
