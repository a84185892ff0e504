//! Games of self-play on flat boards, and what the network sees of their positions.

use super::learner::{Games, Visit};
use crate::rng::Rng;
use crate::rules::flat::{Rule, Rules};
use crate::rules::{Player, Size};
use crate::search::estimate::flat::alpha_beta::{self, Memory};
use crate::search::estimate::flat::board::Board;
use crate::search::estimate::flat::moves::DECISIVE;
use crate::search::estimate::flat::network::{Network, SCORE_ONE, offset};
use crate::search::estimate::flat::shape::STRIDE;
use crate::search::estimate::flat::shapes::Shapes;
use crate::search::limits::Budget;
use crate::search::moves::{Move, Root};
use crate::search::parameters::alpha_beta::Tuning;

/// The side of each board that is played on in turn, and whether freestyle gives way to exactly five
/// there, since one network plays both.
const BOARDS: [(u8, bool); 6] =
    [(15, false), (15, false), (15, false), (15, true), (20, false), (11, false)];

/// A game opens with up to this many marks, at random in a square of this side.
const OPENING_MARKS: u64 = 7;
const OPENING_SIDE: u64 = 7;

/// An opening is thrown away if one side's chances are this far from even.
const IMBALANCE: f32 = 0.3;

/// The chance of a random move later on, and among how many of the likeliest it is drawn.
const NOISE: f64 = 0.06;
const NOISE_MOVES: usize = 12;

/// A game is broken off after this many moves.
const MAX_PLIES: usize = 110;

pub(super) struct Sample {
    pub(super) turn: Player,
    /// Which of the [`BOARDS`] it is on.
    pub(super) board: usize,
    /// The mover's pattern on each square, and the other player's.
    pub(super) patterns: [Vec<u16>; 2],
    pub(super) is_threatened: bool,
    /// The two patterns and two offsets of each move, the best first. It is empty if all lose.
    pub(super) moves: Vec<[u16; 4]>,
}

pub(super) fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) fn play(
    networks: [&Network; 2],
    rule: Rule,
    games: u32,
    nodes: u64,
    rng: &mut Rng,
) -> Games<Sample> {
    let mut all = BOARDS.map(|board| shapes(board, rule));
    let mut played = Vec::new();
    while played.len() < games as usize {
        let which = played.len() % BOARDS.len();
        let mut board = Board::new(networks, &mut all[which]);
        open(&mut board, BOARDS[which].0.into(), rng);
        let memory = Memory::new(1 << 20, Tuning::TUNED);
        played.extend(SelfPlay { board, which, memory, nodes }.play(rng));
    }
    played
}

fn open(board: &mut Board<'_>, side: u64, rng: &mut Rng) {
    let [left, top] = [(); 2].map(|()| rng.below(side - OPENING_SIDE + 1));
    for _ in 0..=rng.below(OPENING_MARKS) {
        let square = ((top + rng.below(OPENING_SIDE)) * STRIDE as u64
            + left
            + rng.below(OPENING_SIDE)) as Move;
        if board.allows(square) {
            board.play(square);
        }
    }
}

fn shapes((side, exact): (u8, bool), rule: Rule) -> Shapes {
    Shapes::new(Rules {
        size: Size { width: side, height: side, line: 5 },
        rule: if exact && rule == Rule::Freestyle { Rule::Exact } else { rule },
    })
}

/// The patterns of each of the [`BOARDS`] while it is empty. They are the same for both players.
pub(super) fn empty_boards(rule: Rule) -> Vec<Vec<u16>> {
    let empty = |board| {
        let shapes = &mut shapes(board, rule);
        let [own, _] = patterns(&Board::new(Network::trained(rule), shapes), board.0);
        own
    };
    BOARDS.map(empty).into()
}

/// The mover's pattern on each square, and the other player's.
fn patterns(board: &Board<'_>, side: u8) -> [Vec<u16>; 2] {
    let (side, features) = (Move::from(side), board.move_features());
    let squares = (0..side * side).map(|index| index / side * STRIDE as Move + index % side);
    [0, 1].map(|player| squares.clone().map(|square| features(square)[player] as u16).collect())
}

struct SelfPlay<'a> {
    board: Board<'a>,
    /// Which of the [`BOARDS`] it is.
    which: usize,
    memory: Memory,
    nodes: u64,
}

impl SelfPlay<'_> {
    /// Plays until the threats decide the game, unless the opening is too one-sided.
    fn play(mut self, rng: &mut Rng) -> Option<Vec<Visit<Sample>>> {
        let mut visits = Vec::new();
        while visits.len() < MAX_PLIES && self.board.static_result().is_none() {
            let mut candidates = Vec::from_iter(self.board.forced_move().map(i32::from));
            let is_forced = !candidates.is_empty();
            if !is_forced {
                self.board.list_candidates(&mut candidates);
            }
            let mut moves: Vec<_> =
                candidates.iter().map(|mv| mv.cast_unsigned() as Move).collect();
            if moves.is_empty() {
                break;
            }
            let budget = &mut Budget::of_nodes(self.nodes);
            let found = alpha_beta::search(
                &mut self.board,
                Root::whole(&moves),
                &mut self.memory,
                budget,
                |_, _| {},
            );
            let score = logistic(found.score as f32 / f32::from(SCORE_ONE));
            if visits.is_empty() && (score - 0.5).abs() > IMBALANCE {
                return None;
            }
            moves.sort_by_cached_key(|&mv| (mv != found.line[0], -self.board.logits()(mv)));
            let taught = if found.score < -DECISIVE { &[] } else { &moves[..] };
            let sample = (!is_forced).then(|| self.sample(taught));
            let rank =
                if rng.chance(NOISE) { rng.below(moves.len().min(NOISE_MOVES) as u64) } else { 0 };
            visits.push(Visit { sample, score, is_cut: rank > 0 || found.score.abs() > DECISIVE });
            self.board.play(moves[rank as usize]);
        }
        Some(visits)
    }

    fn sample(&self, moves: &[Move]) -> Sample {
        let features = |&mv: &Move| {
            let [own, other, from_own, from_other] = self.board.move_features()(mv);
            [own, other, offset(from_own), offset(from_other)].map(|feature| feature as u16)
        };
        let moves = moves.iter().map(features).collect();
        let (turn, is_threatened) = (self.board.turn(), self.board.is_threatened());
        let patterns = patterns(&self.board, BOARDS[self.which].0);
        Sample { turn, board: self.which, patterns, is_threatened, moves }
    }
}
