//! A progress bar on stderr that only long runs show.

use std::io::{self, IsTerminal, Read};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::streams;

/// How long a run goes before it shows a bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// What a bar counts.
#[derive(Clone, Copy)]
pub enum Unit {
    Bytes,
    Games,
    Positions,
    /// Checks, with the name of the program that takes them.
    Checks,
    /// Games, with the score so far.
    ScoredGames,
}

/// A command makes the bar, and its work moves it on. The default one never shows.
#[derive(Clone, Default)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar for a run that prints when it is done. It shows only if stderr is a terminal.
    pub fn new(unit: Unit, total: Option<u64>) -> Self {
        let template = match (unit, total) {
            (Unit::Bytes, Some(_)) => "{wide_bar} {bytes} of {total_bytes}, {eta} left",
            (Unit::Bytes, None) => "{bytes} read, {bytes_per_sec}",
            (Unit::Games, None) => "{human_pos} games in {elapsed}",
            (Unit::Games, _) => "{wide_bar} {human_pos} of {human_len} games, {eta} left",
            (Unit::Positions, _) => "{wide_bar} {pos} of {len} positions",
            (Unit::ScoredGames, _) => "{msg} {wide_bar} {pos} of {len} games, {eta} left",
            (Unit::Checks, _) => "{bar:20} {pos} of {len} checks in {elapsed}, now {wide_msg}",
        };
        Self(io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style)
        }))
    }

    /// The bar for a run that prints as it goes. It is hidden if the output goes to the terminal
    /// too, or to a program that may have a bar of its own.
    pub fn beside_output(self) -> Self {
        Self(self.0.filter(|_| !io::stdout().is_terminal() && !streams::stdout_is_pipe()))
    }

    /// The bar for steps that are each known to be slow. Its clock runs between them.
    pub fn shown_at_once(self) -> Self {
        if let Some(bar) = &self.0 {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(PATIENCE);
        }
        self
    }

    /// The bar for a run that goes on where another stopped.
    pub fn after(self, done: u64) -> Self {
        Self(self.0.map(|bar| bar.with_position(done)).inspect(ProgressBar::reset_eta))
    }

    /// Whether the bar can show at all.
    pub fn can_show(&self) -> bool {
        self.0.is_some()
    }

    pub fn set_total(&self, total: u64) {
        self.0.iter().for_each(|bar| bar.set_length(total));
    }

    /// A stream that moves the bar as it is read.
    pub fn meter<R: Read>(&self, stream: R) -> impl Read + use<R> {
        Metered(stream, self.clone())
    }

    pub fn advance(&self, amount: u64) {
        if let Some(bar) = &self.0 {
            if bar.is_hidden() && bar.elapsed() >= PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(amount);
        }
    }

    /// Sets the words before the bar.
    pub fn describe(&self, words: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.set_message(words());
        }
    }

    /// Takes the bar off the screen while `write` writes to it.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}

struct Metered<R>(R, Progress);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| self.1.advance(len as u64))
    }
}
