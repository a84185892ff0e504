//! Games of self-play on flat boards, and what the network sees of their positions.

use super::learner::{Games, Visit};
use crate::rng::Rng;
use crate::rules::flat::{Rule, Rules};
use crate::rules::{Player, Size};
use crate::search::estimate::flat::alpha_beta;
use crate::search::estimate::flat::board::Board;
use crate::search::estimate::flat::entry::ScoreBound;
use crate::search::estimate::flat::moves::DECISIVE;
use crate::search::estimate::flat::network::{Network, SCORE_ONE, offset};
use crate::search::estimate::flat::pattern::PATTERNS;
use crate::search::estimate::flat::shape::{STRIDE, Shapes};
use crate::search::limits::Budget;
use crate::search::moves::Move;
use crate::search::transposition::TranspositionTable;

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
    /// For the mover and the other player, by how much each pattern's count differs from the empty
    /// board's.
    pub(super) counts: [Vec<(u16, i16)>; 2],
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
    let rules = |(side, exact)| Rules {
        size: Size { width: side, height: side, line: 5 },
        rule: if exact && rule == Rule::Freestyle { Rule::Exact } else { rule },
    };
    let mut all = BOARDS.map(|board| (Shapes::new(rules(board)), u64::from(board.0)));
    let mut played = Vec::new();
    while played.len() < games as usize {
        let (shapes, side) = &mut all[played.len() % BOARDS.len()];
        let mut board = Board::new(networks, shapes);
        let baseline = count_patterns(&board);
        open(&mut board, *side, rng);
        let table = TranspositionTable::new(1 << 20);
        played.extend(SelfPlay { board, baseline, table, nodes }.play(rng));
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

/// How often the mover and the other player have each pattern.
fn count_patterns(board: &Board<'_>) -> [Vec<i16>; 2] {
    let mut counts = [vec![0; PATTERNS], vec![0; PATTERNS]];
    for square in board.empty_squares() {
        for (counts, pattern) in counts.iter_mut().zip(board.move_features()(square)) {
            // A taken square has the first pattern too, so that one is not counted.
            counts[pattern] += i16::from(pattern > 0);
        }
    }
    counts
}

struct SelfPlay<'a> {
    board: Board<'a>,
    baseline: [Vec<i16>; 2],
    table: TranspositionTable<ScoreBound>,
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
            let found =
                alpha_beta::search(&mut self.board, &moves, &mut self.table, budget, |_, _| {});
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
        let counts = count_patterns(&self.board);
        let changes = |side: usize| {
            let changes =
                counts[side].iter().zip(&self.baseline[side]).map(|(now, at_first)| now - at_first);
            (0..).zip(changes).filter(|&(_, change)| change != 0).collect()
        };
        let features = |&mv: &Move| {
            let [own, other, from_own, from_other] = self.board.move_features()(mv);
            [own, other, offset(from_own), offset(from_other)].map(|feature| feature as u16)
        };
        let moves = moves.iter().map(features).collect();
        let (turn, is_threatened) = (self.board.turn(), self.board.is_threatened());
        Sample { turn, counts: [0, 1].map(changes), is_threatened, moves }
    }
}
