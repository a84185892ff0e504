//! A flat position that keeps count of how near each window is to being won.
//!
//! A window is live for a player while the other has no mark in it, and *misses* the marks that
//! the player has yet to make there.

use super::layout::{Hashes, Layout};
use crate::rules::flat::Rules;
use crate::rules::{MAX_SIDE, Player};
use crate::search::Move;
use crate::search::parameters::flat::window_weight;

/// A figure for each number of missing marks.
type ByMissing<T> = [T; MAX_SIDE as usize + 1];

/// A sum over the live windows that hold a square: their weights, and above those a byte each for
/// the number that miss one, two and three marks. Packed so, it takes one addition to update.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Potential(u64);

impl Potential {
    const OF_WINDOW: ByMissing<u64> = {
        let mut table = [0; _];
        let mut missing = 1;
        while missing < table.len() {
            let counted = if missing <= 3 { 1 << (24 + 8 * missing) } else { 0 };
            table[missing] = counted | window_weight(missing) as u64;
            missing += 1;
        }
        table
    };

    pub(super) fn weight(self) -> u32 {
        self.0 as u32
    }

    /// The number of windows that miss this many marks, from 1 to 3.
    pub(super) fn missing(self, marks: usize) -> u8 {
        (self.0 >> (24 + 8 * marks)) as u8
    }
}

pub(super) struct Windows {
    pub(super) layout: Layout,
    played: Vec<Move>,
    is_empty: Vec<bool>,
    /// For each window, the marks of each player.
    marks: Vec<[u8; 2]>,
    /// For each player and square.
    potential: [Vec<Potential>; 2],
    /// For each player, the number of live windows.
    live: [ByMissing<u32>; 2],
    hashes: Hashes,
    /// For each square, its nearness to the centre with some noise. It orders equally good moves.
    pub(super) centrality: Vec<u8>,
}

impl Windows {
    pub(super) fn new(rules: Rules) -> Self {
        let size = rules.size;
        let (layout, line) = (Layout::new(rules), usize::from(size.line));
        let potential =
            |windows: &Vec<u16>| Potential(windows.len() as u64 * Potential::OF_WINDOW[line]);
        let potential: Vec<_> = layout.windows_at.iter().map(potential).collect();
        let mut counts = [0; _];
        counts[line] = layout.window_count() as u32;
        Self {
            played: Vec::new(),
            is_empty: vec![true; size.area()],
            marks: vec![[0; 2]; layout.window_count()],
            potential: [potential.clone(), potential],
            live: [counts; 2],
            hashes: [0; 8],
            centrality: vec![0; size.area()],
            layout,
        }
    }

    pub(super) fn mover(&self) -> Player {
        Player::after(self.played.len())
    }

    pub(super) fn played(&self) -> &[Move] {
        &self.played
    }

    pub(super) fn empty_count(&self) -> usize {
        self.is_empty.len() - self.played.len()
    }

    /// The same for all positions that a symmetry turns into each other.
    pub(super) fn hash(&self) -> u64 {
        self.hashes.into_iter().fold(u64::MAX, u64::min)
    }

    /// The number of `player`'s live windows, by the marks that they miss.
    pub(super) fn live(&self, player: Player) -> &[u32] {
        &self.live[player.index()][..=self.layout.size.line.into()]
    }

    /// Each empty square, with the potential there of `player` and of the other player.
    pub(super) fn empties(
        &self,
        player: Player,
    ) -> impl Iterator<Item = (Move, Potential, Potential)> {
        let potential =
            self.potential[player.index()].iter().zip(&self.potential[player.other().index()]);
        let squares = (0..).zip(&self.is_empty).zip(potential);
        squares.filter_map(|((square, &is_empty), (&own, &other))| {
            is_empty.then_some((square, own, other))
        })
    }

    /// For each live window that misses only `square` and one more, that other square.
    pub(super) fn partners(&self, square: Move, player: Player) -> impl Iterator<Item = Move> {
        let windows = self.layout.windows_at[usize::from(square)].iter().filter(move |&&window| {
            let marks = self.marks[usize::from(window)];
            marks[player.other().index()] == 0 && marks[player.index()] + 2 == self.layout.size.line
        });
        let squares = windows.flat_map(|&window| self.layout.squares_in(window)).copied();
        squares.filter(move |&other| other != square && self.is_empty[usize::from(other)])
    }

    pub(super) fn mark(&mut self, square: Move) {
        self.update::<true>(square, self.mover());
        self.played.push(square);
    }

    pub(super) fn unmark(&mut self) {
        if let Some(square) = self.played.pop() {
            self.update::<false>(square, self.mover());
        }
    }

    /// Makes a mark if `ADD`, and otherwise takes it back.
    fn update<const ADD: bool>(&mut self, square: Move, player: Player) {
        let (square, own, other) = (usize::from(square), player.index(), player.other().index());
        let line = usize::from(self.layout.size.line);
        let signed = |change: u64| if ADD { change } else { change.wrapping_neg() };
        self.is_empty[square] = !ADD;
        for (hash, key) in self.hashes.iter_mut().zip(self.layout.keys[square][own]) {
            *hash ^= key;
        }
        for &window in &self.layout.windows_at[square] {
            let marks = &mut self.marks[usize::from(window)];
            marks[own] -= u8::from(!ADD);
            let without = marks.map(usize::from);
            marks[own] += u8::from(ADD);

            // The mark takes the window from missing `from` to missing `to`, or kills it.
            let mut shift = |side: usize, from: usize, to: Option<usize>| {
                let counts = &mut self.live[side];
                counts[from] = counts[from].wrapping_sub(signed(1) as u32);
                let mut change = Potential::OF_WINDOW[from].wrapping_neg();
                if let Some(to) = to {
                    counts[to] = counts[to].wrapping_add(signed(1) as u32);
                    change = change.wrapping_add(Potential::OF_WINDOW[to]);
                }
                let potential = &mut self.potential[side][..];
                for &square in self.layout.squares_in(window) {
                    let sum = &mut potential[usize::from(square)].0;
                    *sum = sum.wrapping_add(signed(change));
                }
            };
            if without[other] == 0 {
                shift(own, line - without[own], Some(line - without[own] - 1));
            }
            if without[own] == 0 {
                shift(other, line - without[other], None);
            }
        }
    }
}
