//! A picture made of characters, each with the role that decides its colour.

use super::view::{Access, Look};
use crate::rules::{Outcome, Player};

/// What a character is part of. Colour only ever repeats what the characters say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Words, and the names of boards.
    Plain,
    /// Lines, coordinates and empty squares.
    Faint,
    /// A player's mark.
    Mark(Player),
    /// A square that may be played next.
    Playable,
    /// The brackets around a square, and a square that is forbidden.
    Accent,
}

/// The signs that the key explains, in its order.
const KEY: [(char, &str); 7] = [
    ('(', "( ) last move"),
    ('[', "[ ] winning"),
    ('{', "{ } last and winning"),
    ('=', "= drawn"),
    ('+', "+ playable"),
    ('!', "! forbidden"),
    ('<', "< > the foul's lines"),
];

#[derive(Debug, Default)]
pub(super) struct Canvas(Vec<Vec<(char, Ink)>>);

impl Canvas {
    /// The lines from the top, each as runs of text in one ink.
    pub(super) fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = (String, Ink)>> {
        self.0.iter().map(|line| {
            let len = line.iter().rposition(|&(sign, _)| sign != ' ').map_or(0, |last| last + 1);
            let runs = line[..len].chunk_by(|left, right| left.1 == right.1);
            runs.map(|run| (run.iter().map(|&(sign, _)| sign).collect(), run[0].1))
        })
    }

    pub(super) fn put(&mut self, x: usize, y: usize, sign: char, ink: Ink) {
        self.0.resize(self.0.len().max(y + 1), Vec::new());
        let line = &mut self.0[y];
        line.resize(line.len().max(x + 1), (' ', Ink::Plain));
        line[x] = (sign, ink);
    }

    pub(super) fn write(&mut self, x: usize, y: usize, text: &str, ink: Ink) {
        (x..).zip(text.chars()).for_each(|(x, sign)| self.put(x, y, sign, ink));
    }

    pub(super) fn add_line(&mut self, text: &str, ink: Ink) {
        self.write(0, self.0.len(), text, ink);
    }

    /// Draws a square's sign at `x`, with its brackets on either side.
    pub(super) fn square(&mut self, x: usize, y: usize, look: Look) {
        let (sign, ink) = match look.outcome {
            Some(Outcome::Won(player @ Player::X)) => ('X', Ink::Mark(player)),
            Some(Outcome::Won(player @ Player::O)) => ('O', Ink::Mark(player)),
            Some(Outcome::Drawn) => ('=', Ink::Plain),
            None if look.access == Some(Access::Playable) => ('+', Ink::Playable),
            None if look.access == Some(Access::Forbidden) => ('!', Ink::Accent),
            None => ('·', Ink::Faint),
        };
        self.put(x, y, sign, ink);
        let (open, close) = match (look.is_last, look.is_winning) {
            _ if look.is_in_foul => ('<', '>'),
            (false, false) => return,
            (false, true) => ('[', ']'),
            (true, false) => ('(', ')'),
            (true, true) => ('{', '}'),
        };
        // Where squares are too close for a bracket each, neighbours that won share a pair, and
        // the last move keeps its own.
        match (self.0[y][x - 1].0, open) {
            (']', '[') => self.put(x - 1, y, ' ', Ink::Plain),
            (')' | '}', _) => {}
            _ => self.put(x - 1, y, open, Ink::Accent),
        }
        self.put(x + 1, y, close, Ink::Accent);
    }

    /// Adds a line that explains the signs in use, if any need it.
    pub(super) fn add_key(&mut self, last_moves: usize) {
        let is_used = |wanted| self.0.iter().flatten().any(|&(sign, _)| sign == wanted);
        let key: Vec<_> =
            KEY.iter().filter(|(sign, _)| is_used(*sign)).map(|entry| entry.1).collect();
        let key = key.join("   ");
        self.add_line(&if last_moves > 1 { key.replace("move", "moves") } else { key }, Ink::Faint);
    }
}
