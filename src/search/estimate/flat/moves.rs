//! Which moves the alpha-beta search of a flat board considers, and what the policy thinks of them.

use super::board::Board;
use super::network::DIFFERENCES;
use super::pattern::Threat;
use super::shape::SQUARES;
use crate::search::flat::defences;
use crate::search::moves::Move;

/// The score of a win, less one for each mark that is on the board by then.
pub(super) const WIN: i32 = 30_000;

/// A score beyond this is a win or a loss.
pub(crate) const DECISIVE: i32 = WIN - 1000;

impl Board<'_> {
    /// The score of a win for the side to move in so many `plies`.
    pub(super) fn win_in(&self, plies: i32) -> i32 {
        WIN - i32::from(self.marks()) - plies
    }

    /// The score, if the threats on the board decide the game.
    #[inline]
    pub(crate) fn static_result(&self) -> Option<i32> {
        let (own, other) = (self.turn(), self.turn().other());
        let has = |threat| self.count(own, threat) > 0;
        let can_counter = || Threat::FOURS.iter().any(|&four| self.count(other, four) > 0);
        match self.count(other, Threat::Five) {
            _ if has(Threat::Five) => Some(self.win_in(1)),
            2.. => Some(-self.win_in(2)),
            1 => None,
            0 if has(Threat::OpenFour) => Some(self.win_in(3)),
            0 if (has(Threat::FourThree) || has(Threat::DoubleThree)) && !can_counter() => {
                Some(self.win_in(5))
            }
            0 => (usize::from(self.marks()) == self.rules().size.area()).then_some(0),
        }
    }

    /// The square on which the other player's four must be stopped.
    #[inline]
    pub(crate) fn forced_move(&self) -> Option<Move> {
        self.squares_of(self.turn().other(), Threat::Five).next()
    }

    /// Whether the other player is about to make an open four.
    #[inline]
    pub(crate) fn is_threatened(&self) -> bool {
        self.count(self.turn().other(), Threat::OpenFour) > 0
    }

    /// Appends each move that is worth a look, where no move is forced.
    #[inline]
    pub(crate) fn list_candidates(&self, moves: &mut Vec<i32>) {
        if !self.is_threatened() {
            return self.near_squares().for_each(|square| moves.push(square.into()));
        }
        let is_no_four = |&square: &Move| self.patterns(square)[0].threat() < Threat::Four as usize;
        let other = self.turn().other();
        let forks = self.squares_of(other, Threat::OpenFour);
        let defences = defences(forks.map(|square| (square, self.fives_after(square, other))));
        moves.extend(defences.into_iter().flatten().flatten().filter(is_no_four).map(i32::from));
        for four in Threat::FOURS {
            moves.extend(self.squares_of(self.turn(), four).map(i32::from));
        }
    }

    /// What the policy knows of a move: the numbers of the two patterns on its square, and its
    /// differences from the last two moves. Each pair is the mover's, then the other player's.
    #[inline]
    pub(crate) fn move_features(&self) -> impl Fn(Move) -> [usize; 4] {
        // A move that was not made is far from every square.
        let [last, own_last] = self.recent().map(|recent| recent.map_or(SQUARES, usize::from));
        move |square| {
            let ([own, other], square) = (self.patterns(square), usize::from(square) + DIFFERENCES);
            let from = |recent| (square - recent) % DIFFERENCES;
            [own.number(), other.number(), from(own_last), from(last)]
        }
    }

    /// The policy's logit for each move.
    #[inline]
    pub(crate) fn logits(&self) -> impl Fn(Move) -> i32 {
        let (policy, features) =
            (&self.network.policies[usize::from(self.is_threatened())], self.move_features());
        move |square| {
            let [own, other, from_own, from_other] = features(square);
            let by_patterns = policy.patterns[0][own] + policy.patterns[1][other];
            let by_place = policy.differences[0][from_own] + policy.differences[1][from_other];
            i32::from(by_patterns + by_place)
        }
    }
}
