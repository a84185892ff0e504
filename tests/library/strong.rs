//! The searching opponent, against plain minimax on the referee's own positions.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use proptest::prelude::*;
use supertoe::opponent::{Candidate, Limits, Opponent, Random, Strong, Value};
use supertoe::{Generator, Outcome, Player, Position, Square, Variant};

use crate::figures::{Marks, children, marks};
use crate::games::{games, seeded};
use crate::opponents::position;

/// Enough for every proof in these tests.
pub const PLENTY: u64 = 5_000_000;

pub fn choose(position: &Position, nodes: u64) -> Candidate {
    Strong::new(1).reply(position, &Limits::new().nodes(nodes), None).unwrap().best
}

pub fn after(position: &Position, square: Square) -> Position {
    let mut child = position.clone();
    child.play(square).unwrap();
    child
}

/// A value for the side to move, and the plies to the end of a won or lost game.
pub type Solution = (Value, u32);

/// Minimax with no pruning.
#[derive(Default)]
pub struct Minimax(HashMap<Key, Solution>);

/// The marks, the board to move in and the outcomes of the inner boards.
type Key = (Marks, Option<Square>, Vec<Option<Outcome>>);

impl Minimax {
    pub fn solve(&mut self, position: &Position) -> Solution {
        if let Some(outcome) = position.outcome() {
            return (Value::of(outcome, position.turn()), 0);
        }
        let inner = (0..[0, 0, 9, 90][position.depth()])
            .map(|n| if n < 9 { vec![n] } else { vec![n / 9 - 1, n % 9] });
        let boards = inner.map(|steps| position.outcome_at(Square::nested(&steps).unwrap()));
        let key = (marks(position), position.sent_to(), boards.collect());
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let options: Vec<_> = children(position).map(|child| self.through(&child)).collect();
        let wins = options.iter().filter(|option| option.0 == Value::Win);
        let best = *wins.max_by_key(|option| Reverse(option.1)).or(options.iter().max()).unwrap();
        self.0.insert(key, best);
        best
    }

    /// The solution for the player who has just moved into `child`.
    pub fn through(&mut self, child: &Position) -> Solution {
        match self.solve(child) {
            (Value::Draw, _) => (Value::Draw, 0),
            (value, plies) => (value.for_other(), plies + 1),
        }
    }

    /// How many replies to `square` lose.
    fn traps(&mut self, position: &Position, square: Square) -> usize {
        let child = after(position, square);
        let replies = children(&child).filter(|_| child.outcome().is_none());
        replies.filter(|reply| self.through(reply).0 == Value::Loss).count()
    }

    /// Checks that the value is proven, and that the move wins soonest, loses latest, or draws with
    /// the most replies that lose.
    pub fn check(&mut self, position: &Position) {
        let (choice, expected) = (choose(position, PLENTY), self.solve(position));
        let name = || format!("{} ({:?})", position.record(), position.fen());
        assert_eq!(choice.value, Some(expected.0), "{}", name());
        let kept = self.through(&after(position, choice.square));
        assert_eq!(kept, expected, "{} then {}", name(), choice.square);
        if expected.0 == Value::Draw {
            let mut draws: Vec<_> = position.legal_moves().collect();
            draws.retain(|&square| self.through(&after(position, square)).0 == Value::Draw);
            let most = draws.into_iter().map(|square| self.traps(position, square)).max();
            assert_eq!(Some(self.traps(position, choice.square)), most, "{}", name());
        }
    }
}

/// Every unfinished position of a board of depth 1.
pub fn reachable(variant: &str) -> Vec<Position> {
    let (mut all, mut seen) = (vec![position(variant)], HashSet::new());
    for index in 0.. {
        let Some(next) = all.get(index) else { break };
        let fresh =
            children(next).filter(|child| child.outcome().is_none() && seen.insert(marks(child)));
        let fresh: Vec<_> = fresh.collect();
        all.extend(fresh);
    }
    all
}

/// The unfinished positions of seeded games, last first.
pub fn backwards(variant: &str, depth: usize, seed: u64) -> impl Iterator<Item = Position> {
    let record = Generator::new(variant.parse().unwrap(), depth, seed).unwrap().next_game().clone();
    let mut position = position(&record.to_string());
    (0..record.moves().len()).rev().map(move |played| {
        position.rewind(played);
        position.clone()
    })
}

#[test]
fn every_three_by_three_position_is_solved() {
    for variant in ["3x3:", "free:"] {
        let (positions, mut minimax) = (reachable(variant), Minimax::default());
        assert_eq!(positions.len(), 4520);
        for position in &positions {
            minimax.check(position);
        }
    }
}

#[test]
fn every_four_by_three_position_is_solved() {
    let (positions, mut minimax) = (reachable("4x3k3:"), Minimax::default());
    assert_eq!(positions.len(), 79_563);
    for position in &positions {
        minimax.check(position);
    }
}

#[test]
fn flat_endgames_are_solved() {
    for (variant, seeds) in
        [("4x4", 30), ("5x5k4", 60), ("6x5k4", 150), ("7x2k4", 10), ("12x1k3", 10), ("6x6k5", 20)]
    {
        let mut solved = 0;
        for seed in 0..seeds {
            let mut minimax = Minimax::default();
            let small = backwards(variant, 1, seed)
                .take_while(|position| position.legal_moves().count() <= 9);
            for endgame in small {
                minimax.check(&endgame);
                solved += 1;
            }
        }
        assert!(solved > 0, "{variant} had no endgame");
    }
}

#[test]
fn nested_endgames_are_solved() {
    for (variant, depth, seeds) in [
        ("free", 2, 30),
        ("closed", 2, 30),
        ("ultimate", 2, 40),
        ("free", 3, 6),
        ("closed", 3, 12),
        ("ultimate", 3, 12),
    ] {
        let mut solved = 0;
        for seed in 0..seeds {
            let mut minimax = Minimax::default();
            // Without the sending rule, the legal moves are all the squares that are left.
            let is_small = |endgame: &Position| {
                let unsent = endgame.record().to_string().replace("ultimate", "closed");
                position(&unsent).legal_moves().count() <= if depth == 2 { 8 } else { 6 }
            };
            for endgame in backwards(variant, depth, seed).take_while(is_small) {
                minimax.check(&endgame);
                solved += 1;
            }
        }
        assert!(solved > 0, "{variant} at depth {depth} had no endgame");
    }
}

#[test]
fn empty_boards_have_their_known_values() {
    for variant in ["3x3:", "4x4:", "5x5k4:", "6x6k5:", "7x6k5:", "7x7k5:"] {
        assert_eq!(choose(&position(variant), PLENTY).value, Some(Value::Draw), "{variant}");
    }
    for variant in ["4x3k3:", "4x4k3:", "6x5k4:"] {
        assert_eq!(choose(&position(variant), PLENTY).value, Some(Value::Win), "{variant}");
    }
}

/// Boards of this size are beyond minimax, but each value must be the best of its children's.
#[test]
fn values_on_larger_boards_follow_from_those_of_the_moves() {
    for (variant, seed) in ["5x5k4", "6x4k4", "6x5k4"]
        .into_iter()
        .flat_map(|name| (0..4).map(move |seed| (name, seed)))
    {
        let positions: Vec<_> = backwards(variant, 1, seed)
            .filter(|position| position.record().moves().len() % 5 == 4)
            .collect();
        assert!(!positions.is_empty(), "{variant} with seed {seed}");
        for position in positions {
            let value = |child: Position| match child.outcome() {
                Some(outcome) => Value::of(outcome, position.turn()),
                None => choose(&child, PLENTY).value.unwrap().for_other(),
            };
            assert_eq!(choose(&position, PLENTY).value, children(&position).map(value).max());
        }
    }
}

#[test]
fn it_never_loses_three_by_three() {
    /// Plays every move against `strong`, and returns the number of games.
    fn explore(position: &Position, side: Player, strong: &mut Strong) -> usize {
        match position.outcome() {
            Some(outcome) => {
                assert_ne!(outcome, Outcome::Won(side.other()), "{}", position.record());
                1
            }
            None if position.turn() == side => explore(
                &after(
                    position,
                    strong
                        .reply(position, &Limits::new().nodes(100_000), None)
                        .unwrap()
                        .best
                        .square,
                ),
                side,
                strong,
            ),
            None => children(position).map(|child| explore(&child, side, strong)).sum(),
        }
    }
    for (seed, side) in (0..4).zip([Player::X, Player::O].repeat(2)) {
        let games = explore(&position("3x3:"), side, &mut Strong::new(seed));
        // The other side always gets two moves, with at least 8 and then 6 to choose from.
        assert!(games >= 8 * 6, "only {games} games were played");
    }
}

#[test]
fn with_no_budget_it_takes_a_win_in_one_and_stops_one() {
    let wins = |position: &Position| {
        children(position).any(|child| child.outcome() == Some(Outcome::Won(position.turn())))
    };
    // The move into `child` loses, at once by a tie-break or to the next move.
    let loses =
        |child: &Position| child.outcome() == Some(Outcome::Won(child.turn())) || wins(child);
    let stopped = Arc::new(AtomicBool::new(true));
    for (variant, depth, seeds) in [
        ("6x5k4", 1, 30),
        ("9x9", 1, 30),
        ("closed", 2, 30),
        ("ultimate", 2, 60),
        ("codingame", 2, 60),
        ("7x7k3-exact", 1, 30),
        ("ultimate", 3, 4),
    ] {
        let (mut taken, mut avoided) = (0, 0);
        for position in (0..seeds).flat_map(|seed| backwards(variant, depth, seed).take(6)) {
            let can_win = wins(&position);
            let can_go_wrong = !can_win && children(&position).any(|child| loses(&child));
            for limits in [
                Limits::new().nodes(0),
                Limits::new().time(Duration::ZERO),
                Limits::new().stop_when(stopped.clone()),
            ] {
                let reply = Strong::new(1).reply(&position, &limits, None).unwrap();
                let child = after(&position, reply.best.square);
                if can_win {
                    assert_eq!(child.outcome(), Some(Outcome::Won(position.turn())));
                    taken += 1;
                } else if loses(&child) {
                    assert!(children(&position).all(|other| loses(&other)), "{}", child.record());
                } else {
                    avoided += usize::from(can_go_wrong);
                }
            }
        }
        assert!(taken > 0 && avoided > 0, "{variant}: {taken} wins taken, {avoided} stopped");
    }
}

#[test]
fn it_proves_a_win_by_threats_on_a_large_board() {
    let choice = choose(&position("15x15: h8 a1 i8 o1 j9 a15 j10 o15"), 100_000);
    assert_eq!(choice.value, Some(Value::Win));
}

#[test]
fn it_beats_random_play_and_repeats_itself() {
    for (variant, depth) in [("15x15", 1), ("26x26k6", 1), ("free", 2), ("ultimate", 2)] {
        let play = || {
            let mut position = Position::new(variant.parse().unwrap(), depth).unwrap();
            let mut players: [Box<dyn Opponent>; 2] =
                [Box::new(Random::new(1)), Box::new(Strong::new(2))];
            while position.outcome().is_none() {
                position
                    .play(
                        players[0]
                            .reply(&position, &Limits::new().nodes(500), None)
                            .unwrap()
                            .best
                            .square,
                    )
                    .unwrap();
                players.reverse();
            }
            position
        };
        let game = play();
        assert_eq!(game.outcome(), Some(Outcome::Won(Player::O)), "{}", game.record());
        assert_eq!(game.record(), play().record());
    }
}

#[test]
fn its_openings_differ_with_the_seed() {
    for start in [Position::new(Variant::ULTIMATE, 2).unwrap(), position("15x15: h8")] {
        let first = |seed| {
            Strong::new(seed).reply(&start, &Limits::new().nodes(2000), None).unwrap().best.square
        };
        assert!((0..12).map(first).collect::<HashSet<_>>().len() > 1, "{}", start.variant());
    }
}

#[test]
fn what_it_remembers_of_one_game_does_not_leak_into_another() {
    let mut strong = Strong::new(1);
    for (variant, value) in [("4x4k3:", Value::Win), ("4x4:", Value::Draw), ("4x4k3:", Value::Win)]
    {
        assert_eq!(
            strong
                .reply(&position(variant), &Limits::new().nodes(PLENTY), None)
                .unwrap()
                .best
                .value,
            Some(value)
        );
    }
}

#[test]
fn symmetric_positions_have_equal_values() {
    let compared = Cell::new(0);
    proptest!(seeded(60), |(game in games(), symmetry in 1..8_u8)| {
        let [value, turned] = [game.clone(), game.turned(symmetry)].map(|game| {
            let mut position = Position::new(game.record().variant(), game.shape.depth()).unwrap();
            for &square in game.record().moves() {
                if position.play(square).is_ok() && position.outcome().is_some() {
                    position.rewind(position.record().moves().len().saturating_sub(4));
                    break;
                }
            }
            choose(&position, if position.depth() < 3 { 3000 } else { 100 }).value
        });
        let is_tiny = game.shape.squares().len() <= 9;
        if is_tiny || value.is_some() && turned.is_some() {
            prop_assert_eq!(value, turned);
            compared.set(compared.get() + usize::from(value.is_some()));
        }
    });
    assert!(compared.get() >= 25, "only {} pairs of values were compared", compared.get());
}

#[test]
fn a_principal_variation_is_legal_and_starts_with_the_move() {
    for (listing, seed) in Variant::LIST.iter().zip(0..) {
        let depth = if listing.variant.size().is_some() { 1 } else { 2 };
        let mut longest = 0;
        for mut position in backwards(listing.name, depth, seed).step_by(4) {
            let reply = Strong::new(1).reply(&position, &Limits::new().nodes(3000), None).unwrap();
            assert_eq!(reply.best.line[0], reply.best.square);
            assert!(reply.nodes <= 3000);
            longest = longest.max(reply.best.line.len());
            reply.best.line.into_iter().for_each(|next| position.play(next).unwrap());
        }
        assert!(longest > 1, "{}", listing.name);
    }
}
