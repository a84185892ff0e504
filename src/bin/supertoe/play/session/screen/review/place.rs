//! Where a person is in a review, and the ways to go elsewhere.

use anyhow::{Context, anyhow, bail};
use supertoe::analysis::Lessons;
use supertoe::opponent::Reply;
use supertoe::play::objection;
use supertoe::replay::{Frame, Study};
use supertoe::{Notation, Position, Square};

pub const NOT_ANALYSED: &str = "There is no analysis yet.";

pub struct Place {
    pub study: Study,
    /// How many frames of the study's replay have been taken.
    pub at: usize,
    /// The best moves in the position that is shown, if they were asked for.
    pub hint: Option<Reply>,
    pub notation: Notation,
}

impl Place {
    pub fn frame(&self) -> Option<Frame> {
        self.study.replay().frame(self.at.checked_sub(1)?)
    }

    /// The frame that is shown, the position after it, and its caption.
    pub fn shown(&self) -> (Option<Frame>, Position, String) {
        self.study.replay().after(self.at, self.notation)
    }

    /// The number of moves that have been played in the position that is shown.
    pub fn ply(&self) -> usize {
        self.frame().map_or(self.study.replay().moves().start() - 1, |frame| frame.ply)
    }

    /// The moves that are drawn in place of a mistake. A hint hides them.
    pub fn better(&self, lessons: Option<&Lessons>) -> Vec<Square> {
        let frame = self.frame().filter(|_| self.hint.is_none());
        frame.map(|frame| frame.better(lessons)).unwrap_or_default()
    }

    /// Goes to the position after so many frames, or to the last.
    pub fn go(&mut self, at: usize) {
        self.at = at.min(self.study.replay().frames().len());
        self.hint = None;
    }

    pub fn step(&mut self, steps: i32) {
        self.go(self.at.saturating_add_signed(steps as isize));
    }

    /// Goes to the first played move that `is_wanted`. Tells whether there is one.
    pub fn go_to(&mut self, is_wanted: impl Fn(&Frame) -> bool) -> bool {
        let is_found = |frame: Frame| frame.rejection.is_none() && is_wanted(&frame);
        let found = self.study.replay().frames().position(is_found);
        found.inspect(|index| self.go(index + 1)).is_some()
    }

    pub fn go_to_move(&mut self, ply: usize) -> anyhow::Result<()> {
        let (first, last) = self.study.replay().moves().clone().into_inner();
        if ply == first - 1 {
            self.go(0);
        } else if !self.go_to(|frame| frame.ply == ply) {
            bail!("There is no move {ply} here: the moves are {first} to {last}.");
        }
        Ok(())
    }

    /// Leaves any line, for the move of the game that it began after.
    pub fn come_back(&mut self) -> anyhow::Result<()> {
        let ply = self.ply();
        self.study.come_back().map_or(Ok(()), |branch| self.go_to_move(branch.min(ply)))
    }

    pub fn go_to_mistake(
        &mut self,
        is_later: bool,
        lessons: Option<&Lessons>,
    ) -> anyhow::Result<()> {
        let lessons = lessons.context(NOT_ANALYSED)?;
        let now = self.ply().min(self.study.branch().unwrap_or(usize::MAX));
        let moves = self.study.main().moves().clone();
        let mut plies = lessons.mistakes().map(|row| row.ply).filter(|ply| moves.contains(ply));
        let ply = if is_later {
            plies.find(|&ply| ply > now).context("No later mistake was found.")?
        } else {
            plies.rfind(|&ply| ply < now).context("No earlier mistake was found.")?
        };
        self.come_back()?;
        self.go_to_move(ply)
    }

    /// Tries a move: in place of the last if it is drawn as better than that, and otherwise next.
    pub fn choose(&mut self, square: Square, lessons: Option<&Lessons>) -> anyhow::Result<()> {
        let is_better = self.better(lessons).contains(&square);
        self.try_move(self.ply() - usize::from(is_better), square)
    }

    /// Tries a move on `square` after so many `played` moves.
    pub fn try_move(&mut self, played: usize, square: Square) -> anyhow::Result<()> {
        if let Err(reason) = self.study.play(played, square) {
            let position = self.study.replay().position(played);
            return Err(anyhow!(objection(self.notation, &position, square, reason)));
        }
        self.go_to_move(played + 1)
    }
}
