//! Play below full strength, with the mistakes that people make.
//!
//! Some moves come from a very short search. The others are made in haste: the player follows up
//! its own lines and looks no further. So it leaves an open three alone, or sends the opponent to a
//! board that it can win, and now and then it overlooks even a win in one against it.

use super::estimate::nested::Network;
use super::flat::Windows;
use super::limits::Limits;
use super::nested::Packed;
use super::parameters::handicap::{
    HASTY_WEIGHTS, Handicap, Level, PLAYOUTS_FOR_A_NODE, SHORT_LINE,
};
use super::searcher::Searcher;
use crate::game::{Position, Value};
use crate::rules::{Rules, Square, flat, nested};

/// What a player sees of a move without searching.
struct Candidate {
    square: Square,
    /// A win if it wins at once, a loss if it loses at once or to the reply, and else a draw.
    at_once: Value,
    /// How much it seems to do.
    prior: i64,
}

impl Searcher {
    /// The move of a player of this `level`, in a game that [`search`](Self::search) takes.
    pub(crate) fn play_at(&mut self, level: &Level, position: &Position) -> Square {
        let Handicap { nodes, haste, blindness, spread } = match position.variant().rules() {
            Rules::Flat(rules) if rules.size.line <= SHORT_LINE => level.short_line,
            Rules::Flat(_) => level.flat,
            Rules::Nested(rules) if Network::trained(rules, position.depth()).is_some() => {
                level.nested
            }
            Rules::Nested(_) => {
                Handicap { nodes: level.nested.nodes * PLAYOUTS_FOR_A_NODE, ..level.nested }
            }
        };
        if !self.rng.chance(haste) {
            return self.search(position, Limits::new().nodes(nodes)).best().line()[0];
        }
        let (rng, mut moves) = (&mut self.rng, candidates(position));
        let worst_seen = if rng.chance(blindness) { Value::Draw } else { Value::Loss };
        let seen = |candidate: &Candidate| candidate.at_once.max(worst_seen);
        let best = moves.iter().map(seen).max();
        moves.retain(|candidate| Some(seen(candidate)) == best);
        moves.sort_by_cached_key(|candidate| (-candidate.prior, rng.below(u64::MAX)));
        let rank = (0..usize::MAX).take_while(|_| rng.chance(spread)).count();
        moves[rank % moves.len()].square
    }
}

fn candidates(position: &Position) -> Vec<Candidate> {
    match (position.variant().rules(), position.depth()) {
        (Rules::Flat(rules), _) => flat_candidates(rules, position),
        (Rules::Nested(rules), 1) => nested_candidates::<1>(rules, position),
        (Rules::Nested(rules), 2) => nested_candidates::<10>(rules, position),
        (Rules::Nested(rules), _) => nested_candidates::<91>(rules, position),
    }
}

/// Every move, with the weight of the windows that it builds on or blocks.
fn flat_candidates(rules: flat::Rules, position: &Position) -> Vec<Candidate> {
    let (board, turn) = (Windows::of(rules, position), position.turn());
    let blocks: Option<Vec<_>> = board.blocks(turn.other()).map(Iterator::collect);
    let allowed = board.empties(turn).filter(|&(index, ..)| board.allows(index, turn));
    let candidates = allowed.map(|(index, own, other)| Candidate {
        square: rules.size.point(index.into()).into(),
        at_once: match &blocks {
            _ if own.missing(1) > 0 => Value::Win,
            Some(blocks) if !blocks.contains(&index) => Value::Loss,
            _ => Value::Draw,
        },
        prior: HASTY_WEIGHTS[0] * i64::from(own.weight())
            + HASTY_WEIGHTS[1] * i64::from(other.quiet_weight()),
    });
    candidates.collect()
}

/// Every move, with what it gains in its own board, wherever it sends the opponent.
fn nested_candidates<const BOARDS: usize>(
    rules: nested::Rules,
    position: &Position,
) -> Vec<Candidate> {
    let packed = Packed::<BOARDS>::of(rules, position);
    let candidate = |mv| Candidate {
        square: Packed::<BOARDS>::square(mv),
        at_once: packed.value_at_once(mv),
        prior: packed.local_gain(mv).into(),
    };
    packed.legal_moves().map(candidate).collect()
}
