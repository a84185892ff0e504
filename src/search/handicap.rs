//! Play below full strength, with the mistakes that people make.
//!
//! Some moves come from a very short search. The others are made in haste: the player follows up
//! its own lines and looks no further. So it leaves an open three alone, or sends the opponent to a
//! board that it can win, and now and then it overlooks even a win in one against it.

use super::parameters::handicap::{PLAYOUTS_FOR_A_NODE, SHORT_LINE};
use super::{Searcher, flat, nested};
use crate::game::{Position, Value};
use crate::rules::{Rules, Square};
use crate::search::Limits;

/// How a level plays on one kind of board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handicap {
    /// The nodes of a move that is searched.
    pub(super) nodes: u64,
    /// The chance that a move is made in haste.
    pub(super) haste: f64,
    /// The chance that such a move takes no notice of a win in one for the other player.
    pub(super) blindness: f64,
    /// The chance that it passes over the move with the highest prior, and so on for the next.
    pub(super) spread: f64,
}

/// A handicap for each kind of board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    pub(super) nested: Handicap,
    pub(super) flat: Handicap,
    /// Games for a short line end within a few moves, which leaves fewer chances to go wrong.
    pub(super) short_line: Handicap,
}

/// What a player sees of a move without searching.
pub(super) struct Candidate {
    pub(super) square: Square,
    /// A win if it wins at once, a loss if it loses at once or to the reply, and else a draw.
    pub(super) at_once: Value,
    /// How much it seems to do.
    pub(super) prior: i64,
}

impl Searcher {
    /// The move of a player of this `level`, in a game that [`search`](Self::search) takes.
    pub(crate) fn play_at(&mut self, level: &Level, position: &Position) -> Square {
        let Handicap { nodes, haste, blindness, spread } = match position.variant().rules() {
            Rules::Flat(rules) if rules.size.line <= SHORT_LINE => level.short_line,
            Rules::Flat(_) => level.flat,
            Rules::Nested(rules) if nested::has_network(rules, position.depth()) => level.nested,
            Rules::Nested(_) => {
                Handicap { nodes: level.nested.nodes * PLAYOUTS_FOR_A_NODE, ..level.nested }
            }
        };
        if !self.rng.chance(haste) {
            return self.search(position, Limits::new().nodes(nodes)).0.principal_variation[0];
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
        (Rules::Flat(rules), _) => flat::candidates(rules, position),
        (Rules::Nested(rules), 1) => nested::candidates::<1>(rules, position),
        (Rules::Nested(rules), 2) => nested::candidates::<10>(rules, position),
        (Rules::Nested(rules), _) => nested::candidates::<91>(rules, position),
    }
}
