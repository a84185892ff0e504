//! The turns of `CodinGame`'s Ultimate Tic-Tac-Toe: the other side's move, a count, and that many
//! legal moves. One process plays one game.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use supertoe::{Notation, Position, Square, Variant};

use super::engine::{Engine, Reaction, Request};
use super::forfeit::NoMove;
use super::interface::{Protocol, split_word};
use super::link::Link;
use super::moves;
use crate::system::terminal::Failure;
use crate::system::terminal::prose::move_name;

const NOTATION: Notation = Notation::ROWCOL;

/// What the first player gets in place of the other side's move.
const NO_MOVE: &str = "-1 -1";

/// The site allows 100 ms a move.
const DEFAULT_TIME: Duration = Duration::from_millis(90);

pub const PROTOCOL: Protocol = Protocol {
    name: "codingame",
    default_variant: || Variant::CODINGAME,
    carries: |position| match position.variant().size() {
        Some(size) => [size.width, size.height, size.line] == [3; 3],
        None => position.variant().sends() && position.depth() == 2,
    },
    games: "codingame and ultimate at depth 2, and 3x3",
    opens_with: |line| {
        line.split_whitespace().map(|word| word.parse::<i64>().is_ok()).eq([true; 2])
    },
    serve,
    begin_game,
    ask: |link, position, _| take_turn(link, position, &shuffled(position)),
    farewell: None,
};

fn serve(engine: &mut Engine, variant: Variant) -> Result<(), Failure> {
    let mut position = Position::from(variant);
    engine.accepts(&position).context("the opponent can't play this game")?;
    engine.default_time(DEFAULT_TIME);
    while let Some(last) = engine.read() {
        match read_turn(engine, &position, &last) {
            Ok((after, offered)) => {
                position = after;
                let square = choose(engine, &position, &offered)?;
                engine.send(&move_name(NOTATION, &position, square))?;
                position.play(square).context("the move was checked")?;
            }
            // The protocol has no errors, and the site shows a bot's stderr to its author.
            Err(error) => engine.output.error(&error),
        }
    }
    Ok(())
}

/// A bot can't be given a position, so it replays the opening, with one legal move on offer each
/// turn.
fn begin_game(link: &mut Link, position: &Position) -> Result<(), NoMove> {
    let played = position.record().moves();
    for index in (played.len() % 2..played.len()).step_by(2) {
        let mut earlier = position.clone();
        earlier.rewind(index);
        let answer = take_turn(link, &earlier, &played[index..=index])?;
        if answer != played[index] {
            let [offered, answer] =
                [played[index], answer].map(|square| move_name(NOTATION, position, square));
            return Err(NoMove::Fatal(anyhow!(
                "it played `{answer}` for move {} of the opening, where `{offered}` was its only \
                     legal move; a bot that ignores the list of legal moves can't be given openings",
                index + 1
            )));
        }
    }
    Ok(())
}

/// The legal moves in an order that depends on the position alone, so that a game can be repeated.
fn shuffled(position: &Position) -> Vec<Square> {
    let mut moves: Vec<_> = position.legal_moves().collect();
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let seed = hasher.hash_one(position.record());
    moves.sort_by_cached_key(|square| hasher.hash_one((seed, square)));
    moves
}

/// Offers a bot some moves, and returns its answer if the rules allow that.
fn take_turn(link: &mut Link, position: &Position, offered: &[Square]) -> Result<Square, NoMove> {
    let name = |square| move_name(NOTATION, position, square);
    let last = position.last_move().map_or(NO_MOVE.into(), name);
    let mut text = format!("{last}\n{}\n", offered.len());
    for &square in offered {
        let _ = writeln!(text, "{}", name(square));
    }
    link.request_move(text);
    // A message may follow the move.
    let answer = link.receive()?;
    let (row, rest) = split_word(&answer);
    let square = moves::legal(NOTATION, position, format!("{row} {}", split_word(rest).0).trim());
    square.map_err(|bad| link.reject(&bad))
}

/// Reads the rest of a turn that began with the line `last`. Returns the position after that move,
/// and the moves on offer. A turn is read whole even if it is faulty, so that the next is found.
fn read_turn(
    engine: &mut Engine,
    before: &Position,
    last: &str,
) -> anyhow::Result<(Position, Vec<Square>)> {
    let count = engine.peek().and_then(|line| line.parse().ok());
    let count: usize = count.with_context(|| format!("no count of moves follows `{last}`"))?;
    engine.read();
    let lines: Vec<_> = std::iter::from_fn(|| engine.read()).take(count).collect();
    ensure!(lines.len() == count, "the input ended within a turn");

    let mut position = before.clone();
    if last.split_whitespace().eq(NO_MOVE.split(' ')) {
        ensure!(position.record().moves().is_empty(), "the game has begun; a process plays one");
    } else {
        moves::play(NOTATION, &mut position, last)?;
    }
    ensure!(position.outcome().is_none(), "the game is already decided");
    let offered = lines.iter().map(|line| moves::legal(NOTATION, &position, line));
    let offered = offered.collect::<Result<Vec<_>, _>>()?;
    ensure!(!offered.is_empty(), "no move is on offer");
    Ok((position, offered))
}

/// The opponent's move if it is on offer, and otherwise the first that is.
fn choose(engine: &mut Engine, position: &Position, offered: &[Square]) -> Result<Square, Failure> {
    if let &[only] = offered {
        return Ok(only);
    }
    let (react, inform) = (&mut |_: &str| Reaction::Defer, None);
    let request =
        &mut Request { position, time: None, nodes: None, is_infinite: false, react, inform };
    let best = engine.think(request)?.map_err(anyhow::Error::new)?.choice.square;
    Ok(if offered.contains(&best) { best } else { offered[0] })
}
