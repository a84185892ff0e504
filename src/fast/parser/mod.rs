//! Reads the *tidy* moves at the start of a record: those that are written as programs write them.
//! The plain parser goes on from there, and reads anew any record that has a fault.

mod flat;
mod nested;
mod numbers;
mod standard;

use fearless_simd::Level;

use crate::game::Tags;
use crate::notation::{Cursor, Defaults, Notation, ParseError, Parser, prefix, result};
use crate::rules::{Outcome, Variant};

/// Whether the bytes of a wider lane lie as the vector code expects.
const IS_LITTLE_ENDIAN: bool = cfg!(target_endian = "little");

#[derive(Clone, Debug)]
pub(crate) struct FastParser {
    /// It has the settings, and the last record.
    pub(crate) plain: Parser,
    level: Level,
    /// The last prefix with its colon, and the variant that it names. Parsing a variant's name
    /// would add half to the cost of a 3 × 3 game.
    known_prefix: Option<(Vec<u8>, Variant)>,
}

impl FastParser {
    #[cfg(feature = "records")]
    pub(crate) fn new(plain: Parser) -> Self {
        Self::at(Level::new(), plain)
    }

    pub(super) fn at(level: Level, plain: Parser) -> Self {
        Self { plain, level, known_prefix: None }
    }

    /// As [`Parser::read`].
    #[inline(always)]
    pub(crate) fn read(
        &mut self,
        text: &[u8],
        defaults: Defaults,
    ) -> Result<Tags<'static>, ParseError> {
        match self.read_tidy(text, defaults) {
            Ok(result) => Ok(Tags::of_record(self.plain.has_prefix, result)),
            Err(Untidy) => self.plain.read(text, defaults),
        }
    }

    /// Reads a record that starts with tidy moves and has no fault. Returns any result that it
    /// states.
    #[inline(always)]
    pub(crate) fn read_tidy(
        &mut self,
        text: &[u8],
        defaults: Defaults,
    ) -> Result<Option<Outcome>, Untidy> {
        if text.len() > Parser::MAX_BYTES {
            return Err(Untidy);
        }
        let mut cursor = Cursor::new(text);
        let prefix = self.read_prefix(&mut cursor)?;
        self.plain.start_record(prefix, defaults);
        cursor.skip_blanks();
        let (rest, record) = (cursor.rest(), &mut self.plain.record);
        let len = match defaults.named_notation.filter(|&named| named != Notation::STANDARD) {
            None => standard::read(self.level, rest, record),
            Some(named) => numbers::read(named, defaults.depth, rest, record),
        };
        match len {
            0 => Err(Untidy),
            _ if len == rest.len() => Ok(None),
            _ => self.read_rest(text, cursor.offset() + len, defaults),
        }
    }

    #[inline(always)]
    fn read_prefix(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Variant>, Untidy> {
        let text = cursor.rest();
        if let Some((known, variant)) = &self.known_prefix
            && text.starts_with(known)
        {
            cursor.advance(known.len());
            return Ok(Some(*variant));
        }
        // No prefix has a dot or a comma.
        if let [_, _, b'.' | b',', ..] = text
            && text[..2].iter().all(u8::is_ascii_alphanumeric)
        {
            return Ok(None);
        }
        self.learn_prefix(cursor)
    }

    #[inline(never)]
    fn learn_prefix(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Variant>, Untidy> {
        let text = cursor.rest();
        let prefix = prefix::read(cursor).map_err(|_| Untidy)?;
        if let Some(variant) = prefix {
            self.known_prefix = Some((text[..cursor.offset()].into(), variant));
        }
        Ok(prefix)
    }

    /// Has the plain parser read on from an `offset` in the `text`.
    #[inline(never)]
    fn read_rest(
        &mut self,
        text: &[u8],
        offset: usize,
        defaults: Defaults,
    ) -> Result<Option<Outcome>, Untidy> {
        let (moves, result) = result::split(text);
        let mut cursor = Cursor::new(moves);
        cursor.advance(offset);
        self.plain.append_moves(usize::MAX, &mut cursor, defaults).map_err(|_| Untidy)?;
        Ok(result)
    }
}

/// A record is for the plain parser alone.
pub(crate) struct Untidy;

#[cfg(test)]
mod tests {
    use super::*;

    /// Vector code that read nothing would change no result.
    #[test]
    fn the_vector_code_reads_tidy_moves() {
        let mut moves = Vec::new();
        let list = "nw.SE, ".repeat(9);
        assert_eq!(nested::read(Level::new(), list.as_bytes(), *b", ", &mut moves), list.len());
        let list = "a1,O15,".repeat(200);
        let size = Variant::flat(15, 15, 5).unwrap().size().unwrap();
        assert!(flat::read(Level::new(), list.as_bytes(), *b",", size, &mut moves) > 1300);
    }
}
