//! The fast tier, for many games at once. It stands above the plain parser and referee, and gives
//! their results, so you need not read it to learn how a game is judged.
//!
//! Each shortcut takes only the games that it is sure of, and leaves the rest to the plain code. A
//! property and a fuzz target check that the two agree, with each set of vector instructions that
//! the machine has.

#![expect(clippy::inline_always, reason = "vector code must be inlined to get its instructions")]

#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod agreement;
#[cfg(feature = "records")]
pub(crate) mod lines;
mod parser;
mod referee;

use std::borrow::Cow;

use fearless_simd::Level;

use crate::game::Game;
use crate::notation::{ParseError, Parser};
pub(crate) use parser::FastParser;
use referee::FastReferee;

/// Parses and judges many games in the same memory. It gives what a [`Parser`] and a
/// [`Referee`](crate::Referee) do, several times faster.
///
/// ```
/// use supertoe::{BatchReferee, Parser, Variant};
///
/// let mut referee = BatchReferee::new(Parser::new(Variant::FREE));
/// let mut finished = 0;
/// for line in "CC, CC, NW\n3x3: 5 1 2 3 8\n3x3: 5 1 0-1".lines() {
///     finished += usize::from(referee.judge(line.as_bytes())?.result().is_some());
/// }
/// assert_eq!(finished, 2);
/// # Ok::<(), supertoe::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BatchReferee {
    pub(crate) parser: FastParser,
    pub(crate) referee: FastReferee,
}

impl BatchReferee {
    /// A referee that reads games as this `parser` does.
    #[must_use]
    pub fn new(parser: Parser) -> Self {
        Self::at(Level::new(), parser)
    }

    /// A referee that uses the vector instructions of one `level`.
    fn at(level: Level, parser: Parser) -> Self {
        Self { parser: FastParser::at(level, parser), referee: FastReferee::at(level) }
    }

    /// Judges the record in `text`, which may end in a stated result.
    ///
    /// # Errors
    ///
    /// Fails as [`Parser::parse`] does.
    pub fn judge(&mut self, text: &[u8]) -> Result<Game<'_>, ParseError> {
        let tags = self.parser.read(text, self.parser.plain.defaults)?;
        let record = &self.parser.plain.record;
        let report = self.referee.judge(record);
        Ok(Game { record: Cow::Borrowed(record), report: Cow::Borrowed(report), tags })
    }
}
