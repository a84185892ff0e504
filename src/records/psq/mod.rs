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
            let message = "`{}` is not a header such as `Piskvorky 15x15, 11:11, 0`";
            return Err(kind::fault(message, 0..end));
        };
        let variant = gomoku::variant(parser, size, 0..end)?;
        Ok(Self { variant, second_starts: first_player == 1, next })
    }
}

/// Reads a `game`, and leaves its moves in the `parser`.
fn read<'a>(game: &'a [u8], parser: &mut Parser) -> Result<Draft<'a>, Fault> {
    let header = Header::read(game, parser)?;
    parser.record.variant = header.variant;
    let (end_of_moves, lacks_time) = read_moves(game, &header, &mut parser.record.moves)?;
    let trailer = Trailer::read(game, end_of_moves)?;
    if trailer.end < game.len() {
        return Err(trailer::not_a_move(first_line(game, end_of_moves)));
    }
    // The parser's variant takes priority over the league. With neither, five in a row win, which
    // suits every rule.
    let rule_doubt = match trailer.league {
        Some(League { name, offset, .. }) if header.variant != parser.defaults.variant => {
            gomoku::apply(gomoku::rule_of_league(name), parser).ok().flatten().zip(Some(offset))
        }
        _ => gomoku::lost_rule(parser).zip(Some(0)),
    };
    let trailer_doubt =
        trailer.doubt(game, parser).map(|doubt| (doubt, first_line(game, end_of_moves).start));
    let has_trailer = !game[end_of_moves..].trim_ascii().is_empty();
    let time_doubt = lacks_time.filter(|_| !has_trailer).map(|offset| (NO_TIME, offset));

    let mut draft = gomoku::draft(parser, None, game);
    draft.if_undecided = trailer.end_code();
    if let Some((kind, offset)) = rule_doubt.or(trailer_doubt).or(time_doubt) {
        draft.warn(kind, game, offset);
    }
    if let [Some(first), Some(second)] = trailer.names {
        let sides = if header.second_starts { [second, first] } else { [first, second] };
        draft.tags.set_names(&sides.map(|name| encoding::text(&game[name])));
        draft.tags.label = draft.tags.names().map(|names| label::of_names(&names).into());
    }
    Ok(draft)
}

/// Adds the moves of a `game` to `moves`. Returns where they end, and where the last is if it lacks
/// the time that the one before has.
fn read_moves(
    game: &[u8],
    header: &Header,
    moves: &mut Vec<Square>,
) -> Result<(usize, Option<usize>), Fault> {
    let (grid, mut at) = (Grid::new(header.variant, 1), header.next);
    let square = |Move { x, y, .. }| grid.at(x - 1, y - 1);
    let (mut had_time, mut lacks_time) = (false, None);
    loop {
        while let Some((tidy, rest)) = line::tidy_move(&game[at..])
            && let Some(square) = square(tidy)
        {
            moves.push(square);
            (at, had_time, lacks_time) = (game.len() - rest.len(), true, None);
        }
        let Some((span, Line::Move(any))) = line::lines(game, at).next() else {
            return Ok((at, lacks_time));
        };
        let off_grid = || Cause::OffGrid(grid.width, grid.height).at(span.clone());
        moves.push(square(any).ok_or_else(off_grid)?);
        lacks_time = (had_time && !any.has_time).then_some(span.start);
        had_time = any.has_time;
        at = span.end + Piece::line(&game[span.end..], true).map_or(0, |rest| rest.next);
    }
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
        read(entry, parser).unwrap_or_else(|fault| gomoku::draft(parser, Some(fault), entry))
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
