//! The colours of SVG pictures. Each has one meaning.

use crate::rules::{Outcome, Player};

/// A colour, with the name under which a web page can change it.
#[derive(Clone, Copy)]
pub(super) struct Colour {
    pub(super) name: &'static str,
    pub(super) hex: &'static str,
}

const fn colour(name: &'static str, hex: &'static str) -> Colour {
    Colour { name, hex }
}

pub(super) const PAPER: Colour = colour("paper", "#fff");
pub(super) const PANEL: Colour = colour("panel", "#f6f8fa");
pub(super) const GRID: Colour = colour("grid", "#afb8c1");
pub(super) const FAINT: Colour = colour("faint", "#57606a");
pub(super) const INK: Colour = colour("ink", "#24292f");
const DRAWN: Colour = colour("drawn", "#d0d7de");
pub(super) const WINNING: Colour = colour("winning", "#fff1a8");
pub(super) const PLAYABLE: Colour = colour("playable", "#d3f3d9");
pub(super) const REJECTED: Colour = colour("rejected", "#e16f24");
pub(super) const CANDIDATE: Colour = colour("candidate", "#8250df");

/// A player's colour, and a tint of it.
pub(super) const fn of(player: Player) -> (Colour, Colour) {
    match player {
        Player::X => (colour("x", "#cf222e"), colour("x-tint", "#ffd8d3")),
        Player::O => (colour("o", "#0969da"), colour("o-tint", "#cde6ff")),
    }
}

/// The colour and the tint of a board with this `outcome`.
pub(super) const fn of_outcome(outcome: Outcome) -> (Colour, Colour) {
    match outcome {
        Outcome::Won(player) => of(player),
        Outcome::Drawn => (FAINT, DRAWN),
    }
}
