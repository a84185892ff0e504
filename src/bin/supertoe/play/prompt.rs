//! Asks for a line: with editing on a terminal, and plainly elsewhere.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{env, thread};

use anyhow::Context;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use supertoe::records::{self, Block, Blocks};

use super::Halt;
use crate::terminal::console::Console;
use crate::terminal::failure::Failure;

/// How often a wait for plain input looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

/// The terminals on which the editor falls back to a read that Ctrl-C can't end.
const DUMB_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

enum Source {
    Editor(Box<DefaultEditor>),
    /// Lines that a thread reads from stdin.
    Plain(Receiver<io::Result<String>>),
}

pub struct Prompt {
    source: Source,
    console: Console,
    interrupted: Arc<AtomicBool>,
    is_terminal: bool,
}

impl Prompt {
    /// `interrupted` is set on Ctrl-C.
    pub fn new(console: Console, interrupted: Arc<AtomicBool>) -> anyhow::Result<Self> {
        let is_terminal = io::stdin().is_terminal();
        let is_dumb =
            env::var("TERM").is_ok_and(|name| DUMB_TERMINALS.contains(&&*name.to_lowercase()));
        let source = if is_terminal && io::stdout().is_terminal() && !is_dumb {
            // Without bracketed paste, each line that is pasted is an answer of its own.
            let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
            Source::Editor(Box::new(
                DefaultEditor::with_config(config).context("can't use the terminal")?,
            ))
        } else {
            let (lines, receiver) = mpsc::sync_channel(0);
            let read = move || send_lines(&lines).or_else(|error| lines.send(Err(error)));
            thread::Builder::new().spawn(read).context("can't read stdin")?;
            Source::Plain(receiver)
        };
        Ok(Self { source, console, interrupted, is_terminal })
    }

    /// Whether a person is there to answer questions.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Fails if Ctrl-C has been pressed.
    pub fn check_interrupt(&self) -> Result<(), Halt> {
        if self.interrupted.load(Ordering::Relaxed) {
            Err(Failure::Interrupted.into())
        } else {
            Ok(())
        }
    }

    /// Asks until `parse` accepts an answer, and gives its reason for each that it does not. The
    /// answer is trimmed and in lower case, and a reason must not repeat it unescaped.
    pub fn ask<T>(
        &mut self,
        question: &str,
        parse: impl Fn(&str) -> anyhow::Result<T>,
    ) -> Result<T, Halt> {
        loop {
            let answer = self.read(question)?.trim().to_ascii_lowercase();
            if ["quit", "q", "exit"].contains(&&*answer) {
                return Err(Halt::Quit);
            }
            match parse(&answer) {
                Ok(value) => return Ok(value),
                Err(reason) => self.console.tell(format_args!("{reason:#}")),
            }
        }
    }

    fn read(&mut self, question: &str) -> Result<String, Halt> {
        self.check_interrupt()?;
        let unreadable =
            |error: anyhow::Error| Failure::from(error.context("can't read stdin")).into();
        let lines = match &mut self.source {
            Source::Plain(lines) => lines,
            Source::Editor(editor) => {
                return match editor.readline(question) {
                    Ok(line) => Ok(line),
                    Err(ReadlineError::Eof) => Err(Halt::Quit),
                    Err(ReadlineError::Interrupted) => Err(Failure::Interrupted.into()),
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        Ok(char::REPLACEMENT_CHARACTER.into())
                    }
                    Err(error) => Err(unreadable(error.into())),
                };
            }
        };
        self.console.ask(question);
        let answer = loop {
            match lines.recv_timeout(POLL) {
                _ if self.interrupted.load(Ordering::Relaxed) => {
                    break Err(Failure::Interrupted.into());
                }
                Ok(line) => break line.map_err(|error| unreadable(error.into())),
                Err(RecvTimeoutError::Disconnected) => break Err(Halt::Quit),
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        // Only a terminal echoes the end of the line.
        if !self.is_terminal || answer.is_err() {
            self.console.tell("");
        }
        answer
    }
}

/// Sends each line of stdin without its comment, and passes over those that are only a comment.
fn send_lines(lines: &SyncSender<io::Result<String>>) -> io::Result<()> {
    let mut blocks = Blocks::new(records::decode(Box::new(io::stdin()))?, 8 << 10);
    let mut block = Block::default();
    while blocks.read(&mut block)? {
        for line in block.lines().filter(|line| !line.is_blank() || line.label().is_none()) {
            if lines.send(Ok(String::from_utf8_lossy(line.record()).into_owned())).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}
