//! A nested position as the prover needs it.

use std::cmp::Reverse;

use super::prover::{Generated, Goal, Provable, UNLIMITED, Verdict};
use crate::game::Value;
use crate::rng::splitmix64;
use crate::rules::nested::nine;
use crate::rules::{Outcome, Player, bits};
use crate::search::moves::Move;
use crate::search::nested::{Packed, child, parent, split};

/// More marks than any board needs. Three of these still fit a byte.
const IMPOSSIBLE: u8 = 80;

#[derive(Clone, Copy)]
struct Frame<const BOARDS: usize> {
    packed: Packed<BOARDS>,
    /// For each player and board, the fewest marks that could win it.
    needs: [[u8; BOARDS]; 2],
}

impl<const BOARDS: usize> Frame<BOARDS> {
    /// Works out how many marks each player needs to win `board`, from the boards inside it.
    fn assess(&mut self, board: usize) {
        let Self { packed, needs } = self;
        for (taken, needs) in packed.taken.iter().zip(needs) {
            let squares: [u8; 9] = std::array::from_fn(|step| {
                if taken[board] >> step & 1 != 0 {
                    0
                } else if packed.open[board] >> step & 1 == 0 {
                    IMPOSSIBLE
                } else {
                    needs.get(child(board, step)).copied().unwrap_or(1)
                }
            });
            let lines = nine::LINES.map(|line| line.map(|step| squares[step]).iter().sum::<u8>());
            needs[board] = lines.into_iter().fold(IMPOSSIBLE, u8::min);
        }
    }

    /// A lower bound on the moves that `attacker` needs to win by a line, if that is possible.
    fn moves_to_line(&self, attacker: Player) -> Option<u16> {
        let (attacks, need) = (self.packed.turn == attacker, self.needs[attacker.index()][0]);
        let moves_left = u16::midpoint(self.packed.playable[0], attacks.into());
        (need != IMPOSSIBLE && u16::from(need) <= moves_left).then_some(need.into())
    }

    /// The same bound for a win by the tie-break. It can be 0, as the other player's marks also
    /// count.
    fn moves_to_tie_break(&self, attacker: Player) -> Option<u16> {
        let Self { packed, needs } = self;
        let open = || bits::members(packed.open[0]).map(|step| child(0, step));
        let [own, other] =
            [attacker, attacker.other()].map(|side| packed.taken[side.index()][0].count_ones());
        let is_winnable = |&board: &usize| needs[attacker.index()][board] != IMPOSSIBLE;
        if !packed.breaks_ties || own + open().filter(is_winnable).count() as u32 <= other {
            return None;
        }
        // Every open board must be won or filled first.
        let marks = open().map(|board| {
            let to_win = needs[0][board].min(needs[1][board]);
            u16::from(to_win).min(packed.open[board].count_ones() as u16)
        });
        Some(u16::midpoint(marks.sum(), (packed.turn == attacker).into()))
    }
}

/// A position, and those before it on the line that is being searched.
pub(crate) struct Endgame<const BOARDS: usize> {
    now: Frame<BOARDS>,
    earlier: Vec<Frame<BOARDS>>,
}

impl<const BOARDS: usize> Endgame<BOARDS> {
    pub(crate) fn new(packed: Packed<BOARDS>) -> Self {
        let mut now = Frame { packed, needs: [[0; BOARDS]; 2] };
        (0..BOARDS).rev().for_each(|board| now.assess(board));
        Self { now, earlier: Vec::new() }
    }
}

impl<const BOARDS: usize> Provable for Endgame<BOARDS> {
    fn turn(&self) -> Player {
        self.now.packed.turn
    }

    fn is_over(&self) -> bool {
        self.now.packed.outcome.is_some()
    }

    /// The marks in boards that are decided and take no more moves are left out.
    fn key(&self) -> u64 {
        let Packed { taken: [x, o], open, playable, target, turn, .. } = &self.now.packed;
        let is_innermost = |board| board >= Packed::<BOARDS>::INNERMOST;
        let matters =
            |&board: &usize| open[board] != 0 || is_innermost(board) && playable[board] > 0;
        let boards = (0..BOARDS).filter(matters).map(|board| {
            [x[board], o[board], open[board]]
                .into_iter()
                .fold(board as u64, |all, set| all << 16 | u64::from(set))
        });
        // Only the outermost board has a number as small as this, and its low 16 bits are never 0.
        let to_move = ((2 * target + turn.index()) << 16) as u64;
        boards.chain([to_move]).map(splitmix64).fold(0, u64::wrapping_add)
    }

    fn play(&mut self, mv: Move) {
        self.earlier.push(self.now);
        self.now.packed.play(mv);
        let outwards = std::iter::successors(Some(split(mv)), |&(board, _)| parent(board));
        outwards.for_each(|(board, _)| self.now.assess(board));
    }

    fn undo(&mut self) {
        self.now = self.earlier.pop().unwrap_or(self.now);
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        let (packed, first) = (&self.now.packed, moves.len());
        moves.extend(packed.legal_moves());
        // Near a tie-break, a win in one can end on either player's move. The solver takes the
        // first of equally long results, so the quicker wins and the slower losses must come first.
        let is_near = packed.breaks_ties && packed.open[0].count_ones() <= 3;
        let at_once = |mv| if is_near { packed.value_at_once(mv) } else { Value::Draw };
        moves[first..].sort_by_cached_key(|&mv| Reverse((at_once(mv), packed.prior(mv))));
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        moves
    }

    fn static_bound(&self, goal: Goal) -> Option<Verdict> {
        let (frame, packed, attacker) = (&self.now, &self.now.packed, goal.attacker);
        if let Some(outcome) = packed.outcome {
            let has_won = outcome == Outcome::Won(attacker);
            return Some(if has_won { Verdict::Wins(0) } else { Verdict::NoWin(UNLIMITED) });
        }
        let attacks = packed.turn == attacker;
        // A win at once is dealt with below. Any other line takes the attacker at least one move
        // more.
        let by_line = frame.moves_to_line(attacker).map(|need| need.max(1 + u16::from(attacks)));
        let Some(fewest) = by_line.into_iter().chain(frame.moves_to_tie_break(attacker)).min()
        else {
            return Some(Verdict::NoWin(UNLIMITED));
        };
        if packed.winning_move().is_some() {
            Some(if attacks { goal.shortest_is(1) } else { Verdict::NoWin(UNLIMITED) })
        } else if fewest == 0 && packed.legal_moves().all(|mv| packed.is_won_after(mv, attacker)) {
            Some(Verdict::Wins(0))
        } else {
            (fewest.max(1) > goal.within).then(|| Verdict::NoWin(fewest.max(1) - 1))
        }
    }

    fn generate_moves(&self, _: Goal, moves: &mut Vec<Move>) -> Generated {
        self.list_moves(moves);
        Generated::COMPLETE
    }
}
