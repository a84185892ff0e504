//! Draws on the alternate screen, and reads its events.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::anyhow;
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use ratatui::backend::CrosstermBackend;
use ratatui::style::Color;
use ratatui::{Frame, Terminal};
use signal_hook::consts::SIGINT;

use super::job_control::JobControl;
use super::mode::Mode;
use crate::system::signals::{self, Interrupt, POLL};
use crate::system::terminal::Failure;

/// What a screen runs on: the terminal, or in tests a script.
pub trait Device {
    fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> Result<(), Failure>;

    /// The next event, or `None` if none comes for a moment. The screen must be drawn after each.
    fn event(&mut self) -> Result<Option<Event>, Failure>;

    /// Has `text` printed once the screen is closed, so that it stays in the scrollback.
    fn keep(&mut self, text: String);
}

pub struct Fullscreen {
    mode: Mode,
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    has_colour: bool,
    events: Receiver<io::Result<Event>>,
    job_control: JobControl,
    interrupt: Interrupt,
}

impl Fullscreen {
    /// Runs `show` on the alternate screen, and puts the terminal back.
    pub fn run(
        mode: &Mode,
        interrupt: &Interrupt,
        show: impl FnOnce(Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let opened = Self::open(mode.clone(), interrupt.clone()).map_err(unusable);
        let shown = opened.and_then(show);
        Failure::first(shown, mode.close().map_err(Failure::from))
    }

    fn open(mode: Mode, interrupt: Interrupt) -> io::Result<Self> {
        let (rescued, watched, (sender, events)) = (mode.clone(), mode.clone(), mpsc::channel());
        signals::on_panic(move || drop(rescued.close()));
        // Whether there is colour is settled already, and `--color always` outranks `NO_COLOR`.
        crossterm::style::force_color_output(true);
        let (job_control, has_colour) = (JobControl::new()?, mode.has_colour());
        mode.enter()?;
        let read = move || read_events(&watched, &sender).or_else(|error| sender.send(Err(error)));
        thread::Builder::new().spawn(read)?;
        Ok(Self { mode, terminal: blank_terminal()?, has_colour, events, job_control, interrupt })
    }

    /// Takes the terminal over anew, whatever has been done to it. Gives an event that has the
    /// screen drawn.
    fn reset(&mut self) -> io::Result<Event> {
        self.mode.leave();
        self.mode.enter()?;
        self.terminal = blank_terminal()?;
        Ok(Event::FocusGained)
    }

    fn next_event(&mut self) -> io::Result<Option<Event>> {
        if self.job_control.must_stop() {
            self.job_control.stop(|| self.mode.leave());
            return Ok(None);
        }
        let has_terminal = !JobControl::is_in_background() && !self.mode.is_closed();
        if has_terminal && (self.job_control.was_continued() || !self.mode.is_on()) {
            return self.reset().map(Some);
        }
        let event = self.events.recv_timeout(POLL).ok().transpose()?;
        match event.as_ref().and_then(control_key) {
            Some('z') => self.job_control.stop(|| self.mode.leave()),
            Some('l') => return self.reset().map(Some),
            _ => return Ok(event),
        }
        Ok(None)
    }
}

impl Device for Fullscreen {
    fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> Result<(), Failure> {
        if !self.mode.is_on() {
            return Ok(());
        }
        let drawn = self.terminal.draw(|frame| {
            render(frame);
            if !self.has_colour {
                frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
            }
        });
        drawn.map(drop).map_err(unusable)
    }

    fn event(&mut self) -> Result<Option<Event>, Failure> {
        self.interrupt.check()?;
        // Under `nohup`, no signal tells that the terminal was closed.
        if !io::stdout().is_terminal() {
            return Err(Failure::Interrupted);
        }
        self.next_event().map_err(unusable)
    }

    fn keep(&mut self, text: String) {
        self.mode.keep(text);
    }
}

fn blank_terminal() -> io::Result<Terminal<CrosstermBackend<BufWriter<Stdout>>>> {
    Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))
}

/// The failure for an `error` of the terminal. One that was closed counts as an interrupt.
fn unusable(error: io::Error) -> Failure {
    if io::stdout().is_terminal() {
        anyhow!(error).context("can't use the terminal").into()
    } else {
        Failure::Interrupted
    }
}

/// The character of a key that was pressed with Ctrl.
fn control_key(event: &Event) -> Option<char> {
    let key = event.as_key_press_event().filter(|key| key.modifiers == KeyModifiers::CONTROL)?;
    if let KeyCode::Char(character) = key.code { Some(character) } else { None }
}

/// Sends on the terminal's events. This takes a thread, since a read can block, and since Ctrl-C
/// must work while the rest of the program is stuck.
fn read_events(mode: &Mode, events: &Sender<io::Result<Event>>) -> io::Result<()> {
    loop {
        if !mode.is_on() {
            thread::sleep(POLL);
        } else if event::poll(POLL)? {
            let event = event::read()?;
            // Ctrl-\ has the same code as Ctrl-4.
            if matches!(control_key(&event), Some('c' | '4' | '\\')) {
                signal_hook::low_level::raise(SIGINT)?;
            } else if events.send(Ok(event)).is_err() {
                return Ok(());
            }
        }
    }
}
