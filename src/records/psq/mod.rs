//! The games of Piskvork, the Gomocup manager: a header, a move on each line, and perhaps a trailer.
//!
//! A file has one game, but several that were joined are read too.

mod end_code;
mod line;
mod split;
mod trailer;
mod write;

use std::ops::Range;

use super::draft::Draft;
use super::kind::{self, Kind};
use super::piece::Piece;
use super::{Loss, Losses, WarningKind, encoding, gomoku, loss};
use crate::fast::FastParser;
use crate::game::label;
use crate::notation::{Cause, Fault, Parser};
use crate::rules::flat::Rule;
use crate::rules::{Grid, Square, Variant};
pub(super) use end_code::EndCode;
use line::{Line, Move, number};
use trailer::{League, Trailer};
pub(super) use write::write;

const START: &[u8] = b"Piskvorky";

const NO_TIME: WarningKind = WarningKind::Other(
    "the game ends in a move without a time, unlike the one before, so it may be cut short",
);

pub(super) fn starts(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(START)
}

#[derive(Debug)]
pub(super) struct Psq;

/// A first line, such as `Piskvorky 15x15, 11:11, 0`. The pair is the players' levels.
struct Header {
    variant: Variant,
    /// Whether that is the parser's variant, which comes before the league.
    is_chosen: bool,
    /// Whether the second of the names made the first move, as a last field of 1 says.
    second_starts: bool,
    /// Where the next line starts.
    next: usize,
}

impl Header {
    fn read(game: &[u8], parser: &Parser) -> Result<Self, Fault> {
        let (end, next) = Piece::line(game, true).map_or((0, 0), |line| (line.end, line.next));
        let Some(rest) = game[..end].trim_ascii().strip_prefix(START) else {
            return Err(kind::fault("`{}` stands outside any game", 0..end));
        };
        let mut fields =
            rest.split(|&byte| byte == b',').filter(|field| !field.trim_ascii().is_empty());
        let size = fields.next().and_then(|size| {
            let mut sides = size.splitn(2, |&byte| byte == b'x');
            let mut side = || Some(number(sides.next()?)?.try_into().unwrap_or(0));
            Some([side()?, side()?])
        });
        let (Some(size), Some(first_player), None) =
            (size, fields.nth(1).map_or(Some(0), number), fields.next())
        else {
            return Err(kind::fault(
                "`{}` is not a header such as `Piskvorky 15x15, 11:11, 0`",
                0..end,
            ));
        };
        let variant =
            gomoku::variant(parser, size).map_err(|error| Cause::Variant(error).at(0..end))?;
        let is_chosen = gomoku::chosen_variant(parser, size).is_some();
        Ok(Self { variant, is_chosen, second_starts: first_player == 1, next })
    }
}

/// What a game says besides its moves.
struct Details<'a> {
    header: Header,
    trailer: Trailer<'a>,
    /// Where the moves end.
    end_of_moves: usize,
    /// Where the last move is, if it lacks the time of the one before and no trailer follows.
    lacks_time: Option<usize>,
}

/// Calls `on_move` with each move of a `game` and its offset.
fn read(
    game: &[u8],
    header: Header,
    mut on_move: impl FnMut(Square, usize),
) -> Result<Details<'_>, Fault> {
    let (grid, mut at) = (Grid::new(header.variant, 1), header.next);
    let square = |Move { x, y, .. }| grid.at(x - 1, y - 1);
    let (mut had_time, mut lacks_time) = (false, None);
    loop {
        while let Some((tidy, rest)) = line::tidy_move(&game[at..])
            && let Some(square) = square(tidy)
        {
            on_move(square, at);
            (at, had_time, lacks_time) = (game.len() - rest.len(), true, None);
        }
        let Some((span, Line::Move(any))) = line::lines(game, at).next() else { break };
        let off_grid = || Cause::OffGrid(grid.width, grid.height).at(span.clone());
        on_move(square(any).ok_or_else(off_grid)?, span.start);
        lacks_time = (had_time && !any.has_time).then_some(span.start);
        had_time = any.has_time;
        at = span.end + Piece::line(&game[span.end..], true).map_or(0, |rest| rest.next);
    }
    let trailer = Trailer::read(game, at)?;
    let has_trailer = !game[at..].trim_ascii().is_empty();
    if trailer.end < game.len() {
        return Err(trailer::not_a_move(first_line(game, at)));
    }
    Ok(Details {
        header,
        trailer,
        end_of_moves: at,
        lacks_time: lacks_time.filter(|_| !has_trailer),
    })
}

/// The first line of `game` from the offset `start` on that is not blank.
fn first_line(game: &[u8], start: usize) -> Range<usize> {
    line::lines(game, start).next().map_or(start..start, |(span, _)| span)
}

impl Kind for Psq {
    fn name(&self) -> &'static str {
        "a psq game"
    }

    fn split(&self, text: &[u8], ended: bool) -> Option<Piece> {
        split::first_entry(text, ended)
    }

    fn parse<'a>(&self, entry: &'a [u8], parser: &mut FastParser) -> Draft<'a> {
        let parser = &mut parser.plain;
        parser.record.clear(parser.defaults.variant);
        let details = Header::read(entry, parser).and_then(|header| {
            parser.record.variant = header.variant;
            read(entry, header, |square, _| parser.record.moves.push(square))
        });
        let Details { header, trailer, end_of_moves, lacks_time } = match details {
            Ok(details) => details,
            Err(fault) => return gomoku::draft(parser, Err(fault), entry),
        };
        let league = trailer.league.filter(|_| !header.is_chosen);
        // Unless a variant was chosen, five in a row win, which suits every rule.
        let rule_doubt = match league {
            Some(League { name, offset, .. }) => {
                gomoku::apply(gomoku::rule_of_league(name), parser).ok().flatten().zip(Some(offset))
            }
            None => gomoku::lost_rule(parser).zip(Some(0)),
        };
        let doubt = trailer
            .doubt(entry, parser)
            .map(|doubt| (doubt, first_line(entry, end_of_moves).start));
        let mut draft = gomoku::draft(parser, Ok(()), entry);
        draft.if_undecided = trailer.end_code();
        if let Some((kind, offset)) =
            rule_doubt.or(doubt).or(lacks_time.map(|offset| (NO_TIME, offset)))
        {
            draft.warn(kind, entry, offset);
        }
        if let [Some(first), Some(second)] = trailer.names {
            let sides = if header.second_starts { [second, first] } else { [first, second] };
            draft.tags.set_names(&sides.map(|name| encoding::text(&entry[name])));
            draft.tags.label = draft.tags.names().map(|names| label::of_names(&names).into());
        }
        draft
    }

    fn unread(&self, entry: &[u8]) -> Losses {
        loss::those(line::lines(entry, 0).skip(1).filter_map(|(span, line)| match line {
            Line::Move(_) => {
                let time = entry[span].split(|&byte| byte == b',').nth(2).and_then(number);
                Some((Loss::Times, time.is_some_and(|time| time != 0)))
            }
            // A league's name may say more than its rule.
            Line::League(_, name) => {
                let rule = Rule::find(|row| name.eq_ignore_ascii_case(row.leagues[0].as_bytes()));
                Some((Loss::Other, rule.is_none()))
            }
            _ => None,
        }))
    }

    fn find_move(&self, entry: &[u8], _: &Parser, number: usize) -> Option<usize> {
        let (span, line) = line::lines(entry, 0).nth(number)?;
        matches!(line, Line::Move(_)).then_some(span.start)
    }
}
