//! What the numbers after a psq game say of its end.
//!
//! None names the winner. Gomocup's digit counts the players in an order that the file does not
//! show, but a game that stops on an undecided board is lost by the side that was to move.

use crate::game::{Report, Statement};
use crate::rules::{Outcome, Player};

/// Gomocup and Piskvork call a game drawn when this few squares are left empty.
const EMPTY_IN_A_DRAW: usize = 25;

/// The fewest marks in such a draw. On a small board, any game that was broken off would pass for one.
const MARKS_IN_A_DRAW: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(in crate::records) enum EndCode {
    /// Nobody was at fault.
    Regular,
    /// The side to move was.
    Forfeit,
    Timeout,
}

impl EndCode {
    /// What Gomocup means by the digit before the league's name.
    pub(super) fn of_league(digit: i64) -> Option<Self> {
        match digit {
            0 => Some(Self::Regular),
            1 | 2 => Some(Self::Forfeit),
            _ => None,
        }
    }

    /// What Piskvork means by the number after the two names of a tournament's game.
    pub(super) fn of_piskvork(number: i64) -> Option<Self> {
        match number {
            0 => Some(Self::Regular),
            -2 => Some(Self::Forfeit),
            15 => Some(Self::Timeout),
            _ => None,
        }
    }

    /// The result that it states for a game with this `report`, if the moves leave that open.
    pub(in crate::records) fn statement(self, report: &Report) -> Option<Statement> {
        let (mover, area) = (Player::after(report.played), report.variant.size()?.area());
        let is_full = report.played >= MARKS_IN_A_DRAW && area - report.played <= EMPTY_IN_A_DRAW;
        match self {
            _ if report.outcome.is_some() => None,
            Self::Regular => is_full.then_some(Statement::of(Outcome::Drawn)),
            Self::Forfeit => Some(Statement::forfeit(mover)),
            Self::Timeout => Some(Statement::timeout(mover)),
        }
    }
}
