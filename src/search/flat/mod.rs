//! Search on flat boards.

pub(super) mod alpha_beta;
pub(super) mod board;
mod breaker;
mod draw;
mod fours;
mod layout;
pub(super) mod moves;
pub(super) mod network;
pub(super) mod pattern;
mod perft;
pub(super) mod shape;
mod tactics;
mod windows;

use super::handicap::Candidate;
use super::parameters::alpha_beta::CALIBRATION;
use super::parameters::flat::{
    LARGE_BOARD_SHARES, SCREENED_MOVES, SMALL_BOARD, SMALL_BOARD_SHARES,
};
use super::parameters::handicap::HASTY_WEIGHTS;
use super::solver::Solver;
use super::transposition::TranspositionTable;
use super::{Answer, Context, Move};
use crate::game::{Position, Value};
use crate::rules::flat::Rules;
use crate::rules::{Point, Square};
use board::{Board, STRIDE};
use moves::DECISIVE;
use network::{Network, SCORE_ONE};
pub(super) use perft::perft;
use shape::Shapes;
use windows::Windows;

/// What the searches of a flat board keep from one move to the next.
#[derive(Debug)]
pub(super) struct Tables {
    shapes: Shapes,
    scores: TranspositionTable<alpha_beta::Entry>,
    zones: TranspositionTable<Option<breaker::Zone>>,
}

impl Tables {
    /// Tables that take at most `memory` bytes, even while one of them grows.
    pub(super) fn new(rules: Rules, memory: usize) -> Self {
        let (scores, zones) =
            (TranspositionTable::new(memory / 3), TranspositionTable::new(memory / 3));
        Self { shapes: Shapes::new(rules), scores, zones }
    }
}

pub(super) fn search(
    rules: Rules,
    position: &Position,
    tables: &mut Tables,
    context: &mut Context<'_>,
) -> Answer<Square> {
    let (mut board, size) = (Windows::of(rules, position), rules.size);
    for (rank, Point { column, row }) in board.centrality.iter_mut().zip(size.points()) {
        let off_centre =
            (2 * column + 1).abs_diff(size.width) + (2 * row + 1).abs_diff(size.height);
        *rank = 4 * (60 - off_centre) + context.rng.below(8) as u8;
    }
    let is_small = board.empty_count() <= SMALL_BOARD;
    let shares = if is_small { SMALL_BOARD_SHARES } else { LARGE_BOARD_SHARES };
    let mut solver = Solver::open(board, shares.first_pass, context);
    solver.follow_threats(shares.threats, SCREENED_MOVES, context);
    if solver.proof().is_none() {
        context.budget.allow(shares.draw, None);
        let _ = draw::prove(&mut solver, &mut tables.zones, &mut context.budget);
    }
    solver.solve(shares.full_proof, context);

    let estimate = solver.proof().is_none().then(|| {
        context.budget.allow(100, None);
        let (estimate, is_decided) = estimate(&solver, tables, context);
        // Alpha-beta stops when it sees the end, which leaves time to prove what it saw.
        if is_decided {
            solver.open.sort_by_key(|&next| next != estimate.principal_variation[0]);
            solver.follow_threats(100, 1, context);
        }
        solver.solve(100, context);
        estimate
    });
    let answer = match (solver.proof(), estimate) {
        (Some(proof), _) => solver.conclude(proof, context),
        (None, estimate) => estimate.expect("a position without a proof has been estimated"),
    };
    answer.map(|index| size.point(index.into()).into())
}

/// Every move, with the weight of the windows that it builds on or blocks.
pub(super) fn candidates(rules: Rules, position: &Position) -> Vec<Candidate> {
    let (board, turn) = (Windows::of(rules, position), position.turn());
    let threats = board.empties(turn).filter(|(.., other)| other.missing(1) > 0).count();
    let candidates = board.empties(turn).map(|(index, own, other)| Candidate {
        square: rules.size.point(index.into()).into(),
        at_once: match (own.missing(1), threats - usize::from(other.missing(1) > 0)) {
            (1.., _) => Value::Win,
            (0, 0) => Value::Draw,
            (0, _) => Value::Loss,
        },
        prior: HASTY_WEIGHTS[0] * i64::from(own.weight())
            + HASTY_WEIGHTS[1] * i64::from(other.quiet_weight()),
    });
    candidates.collect()
}

/// What alpha-beta makes of the solver's open moves, and whether it sees the game decided.
fn estimate(
    solver: &Solver<Windows>,
    tables: &mut Tables,
    context: &mut Context<'_>,
) -> (Answer<Move>, bool) {
    let (width, stride) = (Move::from(solver.game.layout.size.width), STRIDE as Move);
    let padded = |index: Move| index / width * stride + index % width;
    let board = &mut Board::new(Network::trained(), &mut tables.shapes);
    for &(index, player) in solver.game.played() {
        board.hand_to(player);
        board.play(padded(index));
    }
    board.hand_to(solver.game.mover());

    let near: Vec<_> = board.near_squares().collect();
    let mut moves: Vec<_> = solver.open.iter().map(|&index| padded(index)).collect();
    if moves.iter().any(|next| near.contains(next)) {
        moves.retain(|next| near.contains(next));
    } else {
        moves.truncate(1);
    }
    let found = alpha_beta::estimate(board, &moves, &mut tables.scores, &mut context.budget);
    let logit = CALIBRATION * f64::from(found.score) / f64::from(SCORE_ONE);
    let answer = Answer::with_logit(found.line, logit)
        .map(|square| square / stride * width + square % stride);
    (answer, found.score.abs() > DECISIVE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use crate::rules::Rules::Flat;
    use crate::search::limits::{Budget, Limits};
    use crate::search::prover::{Game, Prover};
    use crate::{Generator, Outcome, Player, Variant};

    /// The squares on which a mark by the side to move would win at once, by the referee.
    fn wins(position: &Position) -> Vec<Square> {
        let wins = |&square: &Square| {
            let mut after = position.clone();
            after.play(square).unwrap();
            after.outcome() == Some(Outcome::Won(position.turn()))
        };
        position.legal_moves().filter(wins).collect()
    }

    #[test]
    fn the_patterns_agree_with_the_referee_and_are_undone_exactly() {
        for name in
            ["15x15", "9x9-exact", "26x3k4", "2x26k3-exact", "9x9k7", "26x1k2", "12x12k6-exact"]
        {
            let variant: Variant = name.parse().unwrap();
            let Flat(rules) = variant.rules() else { unreachable!() };
            let (mut games, shapes) =
                (Generator::new(variant, 1, 1).unwrap(), &mut Shapes::new(rules));
            let board = &mut Board::new(Network::trained(), shapes);
            let number = |square: Square| {
                let Point { column, row } = square.point();
                Move::from(rules.size.height - 1 - row) * STRIDE as Move + Move::from(column)
            };
            let seen = |board: &Board<'_>| {
                let fives: Vec<_> = board.squares_of(board.turn(), pattern::Threat::Five).collect();
                (fives, board.evaluate(), board.hash(), board.near_squares().count())
            };
            for _ in 0..3 {
                let (mut position, mut earlier) = (Position::new(variant, 1).unwrap(), Vec::new());
                for &square in games.next_game().moves() {
                    assert_eq!(
                        seen(board).0,
                        wins(&position).into_iter().map(number).collect::<Vec<_>>()
                    );
                    earlier.push(seen(board));
                    position.play(square).unwrap();
                    board.play(number(square));
                }
                while let Some(expected) = earlier.pop() {
                    board.undo();
                    assert_eq!(seen(board), expected);
                }
            }
        }
    }

    /// What alpha-beta alone makes of a game: its line, and its chances.
    fn estimate_of(text: &str) -> (Vec<String>, f64) {
        let mut position = Position::from(&text.parse::<crate::Record>().unwrap());
        let Flat(rules) = position.variant().rules() else { unreachable!() };
        let (prover, rng) = (&mut Prover::new(0), &mut Rng::new(1));
        let context =
            &mut Context { budget: Budget::start(Limits::new().nodes(20_000)), prover, rng };
        let mut solver = Solver::open(Windows::of(rules, &position), 0, context);
        solver.open = solver.game.empties(position.turn()).map(|(index, ..)| index).collect();
        context.budget.allow(100, None);
        let answer = estimate(&solver, &mut Tables::new(rules, 1 << 22), context).0.map(|index| {
            let square = rules.size.point(index.into()).into();
            position.play(square).unwrap();
            square.to_string()
        });
        (answer.principal_variation, answer.chances)
    }

    #[test]
    fn alpha_beta_makes_an_open_four() {
        let (line, chances) = estimate_of("9x9: c5 a1 d5 a9 e5 i1");
        assert!(["b5", "f5"].contains(&&*line[0]) && chances > 0.98, "{line:?}");
    }

    #[test]
    fn alpha_beta_stops_an_open_three_and_sees_further() {
        let line = estimate_of("9x9: d5 a1 e5 a9 f5").0;
        assert!(["c5", "g5"].contains(&&*line[0]) && line.len() > 1, "{line:?}");
    }

    #[test]
    fn alpha_beta_sees_a_win_by_threats_from_both_sides() {
        assert!(estimate_of("15x15: h8 a1 i8 o1 j9 a15 j10 o15").1 > 0.98);
        assert!(estimate_of("15x15: h8 a1 i8 o1 j9 a15 j10 o15 j8").1 < 0.02);
    }

    #[test]
    fn the_windows_agree_with_the_referee() {
        let others = ["1x6k3", "7x2k4", "4x9k3", "15x15", "26x26k7", "7x7k3-exact", "9x2k2-exact"];
        for name in Variant::LIST.iter().map(|listing| listing.name).chain(others) {
            let variant: Variant = name.parse().unwrap();
            let Flat(rules @ Rules { size, .. }) = variant.rules() else { continue };
            let mut games = Generator::new(variant, 1, 1).unwrap();
            for _ in 0..=2000 / size.area() {
                let moves = games.next_game().moves();
                let mut position = Position::new(variant, 1).unwrap();
                let mut board = Windows::new(rules);
                for &square in moves {
                    let player = position.turn();
                    let seen = board.empties(player).map(|(index, own, _)| {
                        (Square::from(size.point(index.into())), own.missing(1) > 0)
                    });
                    assert!(seen.eq(position.legal_moves().map(|legal| {
                        let mut after = position.clone();
                        after.play(legal).unwrap();
                        (legal, after.outcome() == Some(Outcome::Won(player)))
                    })));
                    position.play(square).unwrap();
                    board.play(size.index(square.point()) as Move);
                    let has_won = position.outcome() == Some(Outcome::Won(player));
                    assert_eq!(board.live(player)[0] > 0, has_won);
                    assert_eq!(board.is_over(), position.outcome().is_some());
                }
                (0..moves.len()).for_each(|_| board.undo());
                let fresh = Windows::new(rules);
                assert_eq!(board.key(), fresh.key());
                assert_eq!(board.live(Player::O), fresh.live(Player::O));
            }
        }
    }
}
