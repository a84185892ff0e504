//! The screen that steps through a game, with its mistakes marked and the better moves drawn.

use anyhow::{Context, bail, ensure};
use supertoe::analysis::Lessons;
use supertoe::picture::Picture;
use supertoe::play::Action;
use supertoe::replay::{Frame, Replay};
use supertoe::{Notation, Player, Position, caption};

use super::analyst::Analyst;
use super::board::Board;
use super::cursor;
use super::input::Input;
use super::moves::{ListedMove, MoveList};
use super::scene::{Keys, Scene};
use super::window::Window;
use crate::system::fullscreen::Device;
use crate::system::terminal::{Failure, Painted};

const ROUND_KEYS: Keys = Keys(
    "← → step, ↑ ↓ mistakes, Enter goes on. Or type:",
    &["retry", "play", "next", "help", "quit"],
);
const REPLAY_KEYS: Keys =
    Keys("← → step, ↑ ↓ mistakes. Or type:", &["retry", "play", "help", "quit"]);

const HELP: &str = "\
  ← →        the move before, or the next; with Shift, three moves
  ↑ ↓        the mistake before, or the next
  Home End   the start, or the end
  a click    the move in the list, or the one that marked the square

Or type, and then press Enter:
  12         go to move 12
  analyze    go to the turning point
  retry      take back the move that is shown, and play on; also `undo`
  play       play on from the position that is shown
  save FILE  add the game to a file
  next       go on with the match
  quit       stop

?? marks a proven blunder, ? a likely mistake, and rej a rejected move.
A is the move that was better, and B and C the next best for the same player.
Words are proven. Percentages are estimates of the mover's chances.

Enter or Esc goes back.";

const NOT_ANALYSED: &str = "There is no analysis yet.";

/// Why the person has stopped stepping.
pub enum Departure {
    Done,
    /// They want to play on after this many moves.
    PlayOn(usize),
    Save(String),
}

pub struct Review<'a> {
    pub replay: &'a Replay<'a>,
    /// How many of its frames have been taken.
    at: usize,
    notation: Notation,
    /// The computer's side, if it played.
    computer: Option<Player>,
    /// Whether the game is a round of a match, to which Enter goes back.
    is_round: bool,
}

impl<'a> Review<'a> {
    /// The review of a record, at its start.
    pub fn of_record(replay: &'a Replay<'a>) -> Self {
        Self { replay, at: 0, notation: Notation::STANDARD, computer: None, is_round: false }
    }

    /// The review of a round that was just played, at its end.
    pub fn of_round(replay: &'a Replay<'a>, notation: Notation, computer: Option<Player>) -> Self {
        Self { replay, at: replay.frames().len(), notation, computer, is_round: true }
    }

    pub fn browse(
        &mut self,
        window: &mut Window<impl Device>,
        analyst: &mut Analyst<'_>,
    ) -> Result<Departure, Failure> {
        window.is_stale = true;
        loop {
            window.is_stale |= analyst.has_news();
            let (was, lessons) = (self.at, analyst.lessons());
            let answer = if let Some(line) = window.line()? {
                self.obey(&line, window, lessons)
            } else {
                if window.is_stale {
                    self.draw(window, analyst)?;
                }
                window.input()?.map_or(Ok(None), |input| self.follow(input, lessons))
            };
            if self.at != was || answer.is_err() {
                window.message.clear();
            }
            match answer {
                Ok(Some(departure)) => return Ok(departure),
                Ok(None) => {}
                Err(objection) => window.say(&format!("{objection:#}")),
            }
        }
    }

    fn frame(&self) -> Option<Frame> {
        self.replay.frame(self.at.checked_sub(1)?)
    }

    /// The number of moves that have been played in the position that is shown.
    fn ply(&self) -> usize {
        self.frame().map_or(self.replay.moves().start() - 1, |frame| frame.ply)
    }

    /// Goes to the first played move that `is_wanted`. Tells whether there is one.
    fn go_to(&mut self, is_wanted: impl Fn(&Frame) -> bool) -> bool {
        let found =
            self.replay.frames().position(|frame| frame.rejection.is_none() && is_wanted(&frame));
        found.inspect(|index| self.at = index + 1).is_some()
    }

    fn go_to_move(&mut self, ply: usize) -> anyhow::Result<()> {
        let (first, last) = self.replay.moves().clone().into_inner();
        if ply == first - 1 {
            self.at = 0;
        } else if !self.go_to(|frame| frame.ply == ply) {
            bail!("There is no move {ply} here: the moves are {first} to {last}.");
        }
        Ok(())
    }

    fn follow(
        &mut self,
        input: Input,
        lessons: Option<&Lessons>,
    ) -> anyhow::Result<Option<Departure>> {
        let (at, last) = (self.at, self.replay.frames().len());
        let by = |steps: i32| at.saturating_add_signed(steps as isize).min(last);
        match input {
            Input::Enter if self.is_round => return Ok(Some(Departure::Done)),
            Input::Escape => return Ok(Some(Departure::Done)),
            Input::Enter => self.at = by(1),
            Input::Arrow(steps, 0) | Input::Wheel(steps) => self.at = by(steps),
            Input::Arrow(_, down) => self.go_to_mistake(down > 0, lessons)?,
            Input::Home => self.at = 0,
            Input::End => self.at = last,
            Input::Select(index) => self.at = (index + 1).min(last),
            Input::Click(square) => drop(self.go_to(|frame| frame.square == square)),
            Input::Hover(_) | Input::Resize | Input::Command(_) => {}
        }
        Ok(None)
    }

    fn go_to_mistake(&mut self, is_forward: bool, lessons: Option<&Lessons>) -> anyhow::Result<()> {
        let (lessons, now) = (lessons.context(NOT_ANALYSED)?, self.ply());
        let mut plies =
            lessons.mistakes().map(|row| row.ply).filter(|ply| self.replay.moves().contains(ply));
        if is_forward {
            self.go_to_move(plies.find(|&ply| ply > now).context("No later mistake was found.")?)
        } else {
            self.go_to_move(plies.rfind(|&ply| ply < now).context("No earlier mistake was found.")?)
        }
    }

    fn obey(
        &mut self,
        line: &str,
        window: &mut Window<impl Device>,
        lessons: Option<&Lessons>,
    ) -> anyhow::Result<Option<Departure>> {
        if let Some(path) = Action::file_to_save(line) {
            return Ok(Some(Departure::Save(path?)));
        }
        match &*line.to_ascii_lowercase() {
            "next" | "n" | "no" => return Ok(Some(Departure::Done)),
            "play" => return self.play_on(self.ply()),
            "retry" | "undo" => return self.play_on(self.before_own_move()),
            "help" | "?" => window.overlay = Some(HELP.into()),
            "y" | "yes" | "r" | "replay" | "all" => self.at = 0,
            "a" | "analyze" | "analyse" => {
                let ply = lessons.context(NOT_ANALYSED)?.turning_ply;
                self.go_to_move(ply.context("No turning point was found.")?)?;
            }
            // A range, which the dialogue would replay, goes to its first move.
            typed => {
                let number = typed.split([' ', '-', '–']).next().and_then(|it| it.parse().ok());
                self.go_to_move(
                    number.context("Type a move's number, `retry`, `play` or `help`.")?,
                )?;
            }
        }
        Ok(None)
    }

    /// The number of moves before the one that is shown or, if that is the computer's, before the
    /// one that it answers.
    fn before_own_move(&self) -> usize {
        let Some(Frame { ply, rejection: None, .. }) = self.frame() else { return self.ply() };
        ply.saturating_sub(
            if Some(self.replay.game().record().turn_after(ply - 1)) == self.computer {
                2
            } else {
                1
            },
        )
    }

    fn play_on(&self, ply: usize) -> anyhow::Result<Option<Departure>> {
        let is_open = self.replay.position(ply).outcome().is_none();
        ensure!(is_open, "The game is over here. Step back first, or type `retry`.");
        Ok(Some(Departure::PlayOn(ply)))
    }

    /// The position that is shown, with what its last step did.
    fn shown(&self) -> (Position, Option<String>) {
        let Some(frame) = self.frame() else { return (self.replay.start(), None) };
        let mut position = self.replay.before(frame);
        let caption = frame.play(self.notation, &mut position);
        (position, Some(caption))
    }

    fn picture<'p>(&self, position: &'p Position) -> Picture<'p> {
        let picture = match self.replay.frame(self.at.saturating_sub(1)) {
            Some(frame) if self.replay.board().is_none() => {
                cursor::picture_around(position, frame.square)
            }
            _ => self.replay.picture(position),
        };
        match self.frame() {
            Some(Frame { square, rejection: Some(_), .. }) => picture.tried(square),
            _ => picture,
        }
    }

    /// What is shown, as lines for the scrollback.
    pub fn snapshot(&self) -> String {
        let (position, caption) = self.shown();
        let picture = Painted(self.picture(&position)).to_string();
        let lines = [caption, Some(picture), self.replay.stated_ending(self.ply())];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn draw(&self, window: &mut Window<impl Device>, analyst: &Analyst<'_>) -> Result<(), Failure> {
        let ((position, caption), lessons) = (self.shown(), analyst.lessons());
        let name = |square| self.notation.name(position.variant(), square);
        let judged = self.frame().filter(|it| it.rejection.is_none()).map(|it| it.ply).zip(lessons);
        let better: Vec<_> = judged.iter().flat_map(|&(ply, it)| it.alternatives(ply)).collect();
        let verdict = judged.and_then(|(ply, lessons)| lessons.verdict(ply, self.notation));
        // The analysis as a whole is told at either end of the game, and its progress everywhere.
        let is_at_end = [0, self.replay.frames().len()].contains(&self.at) && better.is_empty();
        let summary = (is_at_end || lessons.is_none())
            .then(|| analyst.summary(self.replay.moves(), self.notation));
        let verdict = verdict.filter(|_| !is_at_end);
        let named =
            self.frame().map(|frame| frame.square).into_iter().chain(better.iter().copied());
        let hidden = caption::out_of_view(self.replay.board(), named);
        let message =
            [Some(window.message.clone()), verdict, hidden, summary].into_iter().flatten();

        let picture = self.picture(&position).alternatives(better.iter().copied());
        let get = |index: usize| {
            let Frame { ply, square, rejection, .. } =
                self.replay.frame(index).expect("the list has this move");
            let played = rejection.is_none().then_some(ply);
            let mark = played.zip(lessons).map_or("", |(ply, lessons)| lessons.mark(ply));
            ListedMove {
                ply: played,
                player: position.record().turn_after(played.map_or(ply, |ply| ply - 1)),
                name: name(square),
                mark,
            }
        };
        let len = self.replay.frames().len();
        let standing = self.replay.stated_ending(self.ply()).unwrap_or_else(|| picture.title());
        window.draw(&Scene {
            board: Board::new(&picture, &position, self.notation),
            wanted: better.iter().rev().copied().chain(self.frame().map(|it| it.square)).collect(),
            moves: MoveList { len, get: &get, selected: self.at.checked_sub(1), focus: self.at },
            status: caption.map(|caption| caption + " ").unwrap_or_default() + &standing,
            message: message.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"),
            question: "> ".into(),
            keys: if self.is_round { ROUND_KEYS } else { REPLAY_KEYS },
        })
    }
}
