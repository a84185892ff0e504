//! What follows the moves of a psq game: at most two names, a number and a league.

use std::ops::Range;

use super::EndCode;
use super::line::{self, Line};
use crate::notation::{Fault, Parser};
use crate::records::{WarningKind, gomoku, kind};

const LONE_NUMBER: WarningKind = WarningKind::Other(
    "this number is taken for the end of the game, but it may be a move that was cut short",
);

const LONE_NAME: WarningKind = WarningKind::Other(
    "this line is taken for a player's name, but no second name and no number follows it",
);

const GAME_AS_NAME: WarningKind =
    WarningKind::Other("this line is taken for a player's name, but it reads as moves");

/// A line such as `2,Renju1`.
#[derive(Clone, Copy)]
pub(super) struct League<'a> {
    digit: i64,
    pub(super) name: &'a [u8],
    pub(super) offset: usize,
}

pub(super) struct Trailer<'a> {
    pub(super) names: [Option<Range<usize>>; 2],
    pub(super) league: Option<League<'a>>,
    /// The number after the names.
    number: Option<i64>,
    /// Whether anything shows that the game ends here.
    is_closed: bool,
    /// Where whatever else follows starts, or else the end of the text.
    pub(super) end: usize,
}

impl<'a> Trailer<'a> {
    /// Reads the trailer at `start`, where the moves end. Fails if a move is spoiled there.
    pub(super) fn read(text: &'a [u8], start: usize) -> Result<Self, Fault> {
        let mut lines = line::lines(text, start).peekable();
        let first = lines.peek().cloned();
        // Only the number after it shows that a line with `#` is a name.
        let has_number =
            || line::lines(text, start).take(3).any(|(_, line)| matches!(line, Line::Number(_)));
        let is_name = |(_, line): &(_, Line<'_>)| {
            matches!(line, Line::Name) || matches!(line, Line::Comment) && has_number()
        };
        let names = [(); 2].map(|()| lines.next_if(is_name).map(|(span, _)| span));
        let number = match lines.next_if(|(_, line)| matches!(line, Line::Number(_))) {
            Some((_, Line::Number(number))) => Some(number),
            _ => None,
        };
        let league = match lines.peek() {
            Some(&(Range { start, .. }, Line::League(digit, name)))
                if number.is_some() || gomoku::rule_of_league(name).is_some() =>
            {
                lines.next().map(|_| League { digit, name, offset: start })
            }
            _ => None,
        };
        let end = lines.peek().map_or(text.len(), |(span, _)| span.start);

        let is_closed =
            league.is_some() || number.is_some_and(|number| number < 0 || names[0].is_some());
        let is_of_a_game = |(_, line): (_, Line<'_>)| !matches!(line, Line::Name | Line::Comment);
        match first {
            Some((span, _)) if !is_closed && lines.any(is_of_a_game) => Err(not_a_move(span)),
            _ => Ok(Self { names, league, number, is_closed, end }),
        }
    }

    /// What it says of the game's end.
    pub(super) fn end_code(&self) -> Option<EndCode> {
        match (self.league, &self.names) {
            (Some(league), _) => EndCode::of_league(league.digit),
            (None, [Some(_), Some(_)]) => EndCode::of_piskvork(self.number?),
            _ => None,
        }
    }

    /// A reason to doubt that it is the trailer of its `game`, whose record the `parser` has.
    pub(super) fn doubt(&self, game: &[u8], parser: &Parser) -> Option<WarningKind> {
        let defaults = parser.defaults.with_variant(parser.record.variant);
        let reads =
            |name: &Range<usize>| parser.fresh().read(&game[name.clone()], defaults).is_ok();
        match (&self.names, self.number) {
            ([Some(_), Some(_)], Some(_)) => None,
            (names, _) if names.iter().flatten().any(reads) => Some(GAME_AS_NAME),
            _ if self.is_closed => None,
            (_, Some(1..)) => Some(LONE_NUMBER),
            ([Some(_), None], _) => Some(LONE_NAME),
            _ => None,
        }
    }
}

pub(super) fn not_a_move(span: Range<usize>) -> Fault {
    kind::fault("`{}` is not a move, which is `x,y` and perhaps a time", span)
}
