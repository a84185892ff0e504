//! What a program made of a question: its answer, and how it ended.

use super::answer::{Answer, Faults};
use super::crash;
use super::evidence::{Evidence, Harm};
use super::game::TestGame;
use crate::system::process::Ending;

/// What .NET, Python and Java say if a program waits for a key or a line, and stdin is empty.
const WAITING: [&str; 3] = ["ReadKey", "EOF when reading a line", "No line found"];

#[derive(Debug)]
pub struct Response {
    pub stdout: String,
    pub stderr: String,
    pub is_utf16: bool,
    pub ending: Ending,
}

impl Response {
    /// The answer in its output. A run that ran out of time has none, unless it got to line 3.
    pub fn answer(&self, game: &TestGame) -> Answer {
        let output = if self.answers_on_stderr() { &self.stderr } else { &self.stdout };
        let answer = Answer::find(output, &game.expected, game.record.moves());
        if self.has_timed_out() && answer.counts.is_empty() { Answer::default() } else { answer }
    }

    /// Whether stderr has the three lines and nothing else, and stdout is blank.
    pub fn answers_on_stderr(&self) -> bool {
        self.stdout.trim().is_empty() && Answer::read_exactly(&self.stderr, 2).is_some()
    }

    pub fn faults(&self, game: &TestGame) -> Faults {
        self.answer(game).faults(&game.expected)
    }

    /// Turns these `faults` of its answer to `game` into evidence against the program.
    pub fn blame(&self, game: &TestGame, faults: Faults) -> Evidence {
        let answer = self.answer(game);
        match self.breakdown().filter(|_| answer.is_empty()) {
            Some(breakdown) => {
                Evidence::against(Harm::Breakdown, format!("{breakdown} and gives no answer"))
            }
            None => Evidence::against(Harm::WrongAnswer, answer.describe(&game.expected, faults)),
        }
    }

    /// Whether it has stopped for a key or a line.
    pub fn waits(&self) -> bool {
        WAITING.iter().any(|sign| self.stderr.contains(sign))
    }

    /// The `evidence` from how it ended, with the cause if that is known.
    pub fn explain(&self, evidence: Evidence) -> Evidence {
        if self.waits() {
            evidence.when("(it waits for a key or a line, and gets neither)")
        } else {
            evidence
        }
    }

    pub fn has_timed_out(&self) -> bool {
        self.ending == Ending::TimedOut
    }

    /// Whether it ends as `other` does: with the same exit code, and the same uncaught error if any.
    pub fn ends_like(&self, other: &Self) -> bool {
        self.bad_ending() == other.bad_ending()
            && crash::headlines(&self.stderr).eq(crash::headlines(&other.stderr))
    }

    fn has_crashed(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if crash::is_crash(status))
            || [&self.stdout, &self.stderr].iter().any(|output| crash::has_stack_trace(output))
    }

    /// How it crashed or hung, if it did. Unlike a non-zero exit code, that is always a fault.
    pub fn breakdown(&self) -> Option<String> {
        self.bad_ending().filter(|_| self.has_crashed() || self.has_timed_out())
    }

    /// What was wrong with its end, if it was not a plain exit with 0.
    pub fn bad_ending(&self) -> Option<String> {
        let Ending::Exited(status) = self.ending else {
            return Some("does not end in time".into());
        };
        let how = crash::describe(status);
        match (self.has_crashed(), status.success()) {
            (true, true) => Some("prints a stack trace".into()),
            (true, false) => Some(format!("crashes ({how})")),
            (false, false) => Some(format!("ends with {how}")),
            (false, true) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is found when `layout` is filled in with the README's game and its three lines.
    fn faults(layout: &str) -> (Faults, bool) {
        let game = TestGame::example();
        let [large, small, counts] = game.expected.items().map(|items| items.join(", "));
        let output = layout.replace("{1}", &large).replace("{2}", &small).replace("{3}", &counts);
        let output = output.replace("{game}", &game.record.to_string());
        let found = Answer::find(&output, &game.expected, game.record.moves());
        (found.faults(&game.expected), Answer::read_exactly(&output, 2).is_some())
    }

    #[test]
    fn spaces_and_line_endings_never_matter() {
        for layout in ["{1}\n{2}\n{3}\n", " {1} \r\n\t{2}\r\n{3}", "N W,CW , SW\n{2}\n1 . 3,0.1\n"]
        {
            assert_eq!(faults(layout), (Faults::empty(), true), "{layout:?}");
        }
    }

    #[test]
    fn right_answers_are_found_in_any_layout() {
        for layout in [
            "{1}\n{2}\n{3}\n\n",
            "{2}\n{1}\n{3}\n",
            "{1},\n{2},\n{3}",
            "Game 1 of 1: {game}\nWinning Large Cells: {1}\n\nWinning Small Cells: {2}.\nLine 3: {3}\nBye",
            "1. {1}\n2. {2}\nX: 1.3\nO: 0.1",
            "X plays NW.CC in NW\n\x1b[32m[{1}]\x1b[0m {2} ({3})",
        ] {
            assert_eq!(faults(layout), (Faults::empty(), false), "{layout:?}");
        }
    }

    #[test]
    fn each_kind_of_difference_is_told_apart() {
        for (layout, fault) in [
            ("CW, NW, SW\n{2}\n{3}", Faults::BOARDS_ORDER),
            ("{1}, CE\n{2}\n{3}", Faults::BOARDS_STRAY),
            ("NW, CW, CE\n{2}\n{3}", Faults::BOARDS_STRAY),
            ("{1}\n{2}, NW.CC\n{3}", Faults::MARKS_STRAY),
            ("{1}\n{2}\n3, 1", Faults::COUNTS),
            ("{1}\n{2}\n1.3, 0.0", Faults::TALLY),
            ("{1}\n{2}\n0.3, 0.1", Faults::WINNER),
            ("Boards: NW, CW\n{2}\n{3}", Faults::BOARDS_LACKING),
            ("{1}\n{2}", Faults::COUNTS),
            ("{game}\nNobody won\n{3}", Faults::LACKING),
        ] {
            assert_eq!(faults(layout).0, fault, "{layout:?}");
        }
    }
}
