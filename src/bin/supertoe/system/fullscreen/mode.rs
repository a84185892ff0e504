//! Takes the terminal over, and puts it back however the program ends.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{mem, process};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};

use crate::system::signals::{self, Interrupt};
use crate::system::terminal::{Console, Exit, StdoutError, streams};

/// Whether the terminal shows the alternate screen. Any thread can put it back.
#[derive(Clone)]
pub struct Mode {
    console: Console,
    is_on: Arc<AtomicBool>,
    /// Once it is closed, it must stay off, although other threads may still run for a moment.
    is_closed: Arc<AtomicBool>,
    /// What is to stay in the scrollback.
    kept: Arc<Mutex<Vec<String>>>,
}

impl Mode {
    pub fn new(console: Console) -> Self {
        Self { console, is_on: Arc::default(), is_closed: Arc::default(), kept: Arc::default() }
    }

    /// Whether stdout is a terminal that can show a screen.
    pub fn is_possible() -> bool {
        io::stdout().is_terminal()
            && !streams::terminal_is_dumb()
            && terminal::size().is_ok_and(|(columns, rows)| columns > 0 && rows > 0)
    }

    /// Catches the signals that would end the program. If it is then stuck, the terminal is put
    /// back all the same, from the screen or from the line editor.
    pub fn catch_endings(&self) -> anyhow::Result<Interrupt> {
        let (mode, restore_settings) = (self.clone(), streams::save_terminal());
        Interrupt::catch(signals::ALL_ENDINGS, move || {
            let _ = mode.close();
            restore_settings();
            process::exit(Exit::Interrupted as i32);
        })
    }

    pub(super) fn has_colour(&self) -> bool {
        self.console.has_colour()
    }

    pub(super) fn is_on(&self) -> bool {
        self.is_on.load(Ordering::Relaxed)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    pub(super) fn enter(&self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.is_on.store(true, Ordering::Relaxed);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
        // An old Windows console has no brackets for a paste, which then comes as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }

    /// Each step is tried even if another fails, as all do on a terminal that is closed.
    pub(super) fn leave(&self) {
        if self.is_on.swap(false, Ordering::Relaxed) {
            let _ = execute!(io::stdout(), DisableBracketedPaste);
            let _ = execute!(io::stdout(), DisableMouseCapture);
            let _ = execute!(io::stdout(), SetAttribute(Attribute::Reset), LeaveAlternateScreen);
            let _ = terminal::disable_raw_mode();
        }
    }

    pub(super) fn keep(&self, text: String) {
        if let Ok(mut kept) = self.kept.lock() {
            kept.push(text);
        }
    }

    /// Puts the terminal back, and prints what was kept for the scrollback.
    pub fn close(&self) -> Result<(), StdoutError> {
        self.is_closed.store(true, Ordering::Relaxed);
        self.leave();
        let kept = self.kept.try_lock().map(|mut kept| mem::take(&mut *kept));
        kept.into_iter().flatten().try_for_each(|text| self.console.out(text))
    }
}
