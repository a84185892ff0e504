//! Replays a nested game of depth 2 or 3, with each board in one word. It takes rejected moves too.

use std::array::from_fn;

use super::{MAX_MOVES, TimeSet, Times, start_report, take_turns};
use crate::game::Report;
use crate::rules::nested::{self, Playable, Rules, nine};
use crate::rules::{Outcome, Player, Reason, Square, bits};

/// From its lowest bit, a board's word has a set of [`nine`] for X's squares, one for O's and one
/// for the decided ones. Then comes a bit for a board that a win has closed.
const DECIDED: usize = 18;
const WON: u32 = 1 << 27;

/// The least word of a board that is won or drawn.
const CLOSED: u32 = (nine::FULL as u32) << DECIDED;

/// The boards of a game, each by the bits of the path to it, and the tables that change them. They are
/// in one place, so that the loop over the moves needs one register for all.
#[derive(Clone, Debug)]
pub(super) struct Boards {
    words: [u32; 256],
    /// The squares that won each board.
    winning: [u16; 256],
    pub(super) times: Times,
    /// By the last two steps of a path: what taking that square adds to its board, for each player.
    marks: [[u32; 256]; 2],
    /// By the same: what forbids that square.
    obstacles: [u32; 256],
    /// By a player's squares, [`WON`] if they have a line.
    wins: [u32; 512],
}

/// What a game with so many `INNER` levels has come to.
struct Score<const INNER: usize> {
    inner_wins: [[u32; INNER]; 2],
    /// The result, and the time of the move that gave it.
    decision: Option<(Outcome, usize)>,
}

/// The first so many steps of a path.
#[inline(always)]
fn prefix(path: usize, len: usize) -> usize {
    path % (1 << (4 * len)) % 256
}

#[inline(always)]
fn taken(word: u32, player: Player) -> u16 {
    (word >> (9 * player.index())) as u16 & nine::FULL
}

impl Boards {
    pub(super) fn new() -> Self {
        let square = |steps: usize| 1 << (steps / 16) >> 1;
        let marks = |shift| from_fn(|steps| square(steps) << DECIDED | square(steps) << shift);
        Self {
            words: [0; _],
            winning: [0; _],
            times: [0; _],
            marks: [marks(0), marks(9)],
            obstacles: from_fn(|steps| square(steps) << DECIDED | WON),
            wins: from_fn(|set| if nine::in_lines(set as u16) == 0 { 0 } else { WON }),
        }
    }

    /// Fills in the `report`, unless won boards stay playable or a move comes after the end.
    #[inline(never)]
    pub(super) fn judge<const INNER: usize, const SENDS: bool>(
        &mut self,
        rules: Rules,
        moves: &[Square],
        report: &mut Report,
    ) -> Option<()> {
        if rules.playable == Playable::Unfilled || moves.len() >= MAX_MOVES {
            return None;
        }
        self.words[..1 << (4 * INNER)].fill(0);
        let mut score = Score { inner_wins: [[0; INNER]; 2], decision: None };
        // The first move is sent to a board that does not exist, and is closed.
        let mut sent_to = 0xF;
        self.words[sent_to] = WON;
        take_turns(
            moves,
            &mut report.rejected,
            #[inline(always)]
            |square, player, time| {
                let path = square.path().to_bits() as usize % (16 << (4 * INNER));
                let (board, steps) = (prefix(path, INNER), path >> (4 * (INNER - 1)));
                if self.words[board] & self.obstacles[steps] != 0
                    || SENDS && board != sent_to && self.is_astray::<INNER>(path, sent_to)
                {
                    return Err(Self::reason(self.words[board] & self.obstacles[steps]));
                }
                sent_to = path >> 4;
                self.times[path] = time as u16;
                if self.take(board, player, steps) >= CLOSED
                    && self.settle(rules, path, player, &mut score)
                {
                    score.decision = Some((self.decide(rules, player), time));
                }
                Ok(())
            },
        );

        let end = score.decision.map_or(moves.len(), |(_, time)| time + 1);
        if end < moves.len() && rules.ends_with_result() {
            return None;
        }
        let outcome = score.decision.map(|(outcome, _)| outcome);
        start_report(report, outcome, moves.len() - report.rejected.len(), score.inner_wins);
        let rejected_late = report.rejected.iter().rev().take_while(|it| it.number as usize > end);
        report.late = moves.len() - end - rejected_late.count();
        if let Some(Outcome::Won(_)) = outcome {
            self.list_win::<INNER>(moves, report);
        }
        Some(())
    }

    /// Gives `player` the square of a `board` at the end of some `steps`. Returns the board's word.
    #[inline(always)]
    fn take(&mut self, board: usize, player: Player, steps: usize) -> u32 {
        let word = self.words[board] | self.marks[player.index()][steps];
        self.words[board] = word | self.wins[usize::from(taken(word, player))];
        self.words[board]
    }

    /// Whether a `path` leaves the way to the board that it is `sent_to`, while that way is open.
    #[inline(always)]
    fn is_astray<const INNER: usize>(&self, path: usize, sent_to: usize) -> bool {
        let mut open = (0..INNER)
            .map(|level| level + 1)
            .take_while(|&len| self.words[prefix(sent_to, len)] < CLOSED);
        open.any(|len| prefix(path, len) != prefix(sent_to, len))
    }

    /// Why a move is rejected that has met these `obstacles`, or none.
    #[cold]
    fn reason(obstacles: u32) -> Reason {
        match obstacles {
            0 => Reason::WrongBoard,
            WON => Reason::BoardWon,
            _ => Reason::Occupied,
        }
    }

    /// Carries the result of the innermost board on a `path` outwards, as far as it decides boards.
    /// Returns whether it decides them all.
    #[inline(always)]
    fn settle<const INNER: usize>(
        &mut self,
        rules: Rules,
        path: usize,
        player: Player,
        score: &mut Score<INNER>,
    ) -> bool {
        for level in (0..INNER).rev() {
            let (outer, board) = (prefix(path, level), prefix(path, level + 1));
            let steps = (path >> (4 * level)) % 16 * 16;
            let was_closed = self.words[outer] >= CLOSED;
            if self.words[board] < WON {
                self.words[outer] |= self.obstacles[steps] & !WON;
            } else {
                self.winning[board] = nine::in_lines(taken(self.words[board], player));
                self.take(outer, player, steps);
                score.inner_wins[player.index()][level] += 1;
                if level + 1 < INNER && rules.playable == Playable::Undecided {
                    (1..10).for_each(|step| self.words[(16 * step + board) % 256] |= WON);
                }
            }
            if was_closed || self.words[outer] < CLOSED {
                return false;
            }
        }
        true
    }

    /// The result of a game whose outermost board the `player` has won or filled.
    #[inline(never)]
    fn decide(&mut self, rules: Rules, player: Player) -> Outcome {
        let taken = [Player::X, Player::O].map(|player| taken(self.words[0], player));
        if self.words[0] >= WON {
            self.winning[0] = nine::in_lines(taken[player.index()]);
            return Outcome::Won(player);
        }
        let outcome = if rules.breaks_ties { nested::tie_break(taken) } else { Outcome::Drawn };
        if let Outcome::Won(winner) = outcome {
            self.winning[0] = taken[winner.index()];
        }
        outcome
    }

    /// Lists the winning boards and the winning moves, each in order of time.
    #[inline(never)]
    fn list_win<const INNER: usize>(&self, moves: &[Square], report: &mut Report) {
        let inside = |path: usize, len: usize| {
            bits::members(self.winning[path % 256])
                .map(move |step| path + ((step + 1) << (4 * len)))
        };
        let (mut large, mut small) = (TimeSet::default(), TimeSet::default());
        for board in inside(0, 0) {
            let mut last = 0;
            let mut add = |path: usize| {
                let time = self.times[path % self.times.len()];
                small.insert(time);
                last = last.max(time);
            };
            match INNER {
                1 => inside(board, 1).for_each(add),
                _ => inside(board, 1).for_each(|inner| inside(inner, 2).for_each(&mut add)),
            }
            large.insert(last);
        }
        large.list(moves, |square| square.path().prefix(1).into(), &mut report.large);
        small.list(moves, |square| square, &mut report.small);
    }
}
