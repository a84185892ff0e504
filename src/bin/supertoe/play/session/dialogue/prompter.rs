//! Asks questions, with line editing on a terminal and plainly elsewhere.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;

use anyhow::Context;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use supertoe::records::{FileKind, Reader};

use crate::play::session::view::is_quit;
use crate::system::signals::{Interrupt, POLL};
use crate::system::terminal::{Console, Failure, StdoutError, streams};

enum Source {
    Editor(Box<DefaultEditor>),
    /// Lines that a thread reads from stdin, since no signal can end a plain read.
    Plain(Receiver<io::Result<String>>),
}

impl Source {
    fn open(is_terminal: bool) -> anyhow::Result<Self> {
        if is_terminal && let Some(editor) = open_editor()? {
            return Ok(Self::Editor(Box::new(editor)));
        }
        let (lines, receiver) = mpsc::sync_channel(0);
        let read = move || send_lines(&lines).or_else(|error| lines.send(Err(error)));
        thread::Builder::new().spawn(read).context("can't read stdin")?;
        Ok(Self::Plain(receiver))
    }
}

pub struct Prompter {
    /// It is opened for the first question, so that without one the screen gets all that is typed.
    source: Option<Source>,
    pub(super) console: Console,
    pub(super) interrupt: Interrupt,
    is_terminal: bool,
}

impl Prompter {
    pub fn new(console: Console, interrupt: Interrupt) -> Self {
        Self { source: None, console, interrupt, is_terminal: io::stdin().is_terminal() }
    }

    /// Shows the game, on stdout.
    pub fn out(&self, text: impl Display) -> Result<(), StdoutError> {
        self.console.out(text)
    }

    /// Says something about a question or an answer, on stderr.
    pub fn err(&self, text: impl Display) {
        self.console.err(text);
    }

    /// Whether a person is there to answer questions.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Asks until `parse` accepts an answer, and gives its reason for each that it does not. The
    /// answer is trimmed and in lower case, and a reason must not repeat it unescaped.
    pub fn ask<T>(
        &mut self,
        question: &str,
        parse: impl Fn(&str) -> anyhow::Result<T>,
    ) -> Result<T, Failure> {
        self.ask_verbatim(question, |answer| parse(&answer.to_ascii_lowercase()))
    }

    /// As [`ask`](Self::ask), but the answer keeps its capitals.
    pub fn ask_verbatim<T>(
        &mut self,
        question: &str,
        parse: impl Fn(&str) -> anyhow::Result<T>,
    ) -> Result<T, Failure> {
        loop {
            let line = self.read(question)?;
            let answer = line.trim();
            if is_quit(answer) {
                return Err(Failure::Quit);
            }
            match parse(answer) {
                Ok(value) => return Ok(value),
                Err(reason) => self.console.err(format_args!("{reason:#}")),
            }
        }
    }

    fn read(&mut self, question: &str) -> Result<String, Failure> {
        self.interrupt.check()?;
        let source = self.source.take().map_or_else(|| Source::open(self.is_terminal), Ok)?;
        let lines = match self.source.insert(source) {
            Source::Editor(editor) => return edit(editor, question),
            Source::Plain(lines) => lines,
        };
        self.console.prompt(question);
        let answer = loop {
            match lines.recv_timeout(POLL) {
                _ if self.interrupt.is_set() => break Err(Failure::Interrupted),
                Ok(line) => break line.map_err(unreadable),
                Err(RecvTimeoutError::Disconnected) => break Err(Failure::Quit),
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        // Only a terminal echoes the line feed after an answer, so otherwise it is written here.
        if !self.is_terminal || answer.is_err() {
            self.console.err("");
        }
        answer
    }
}

fn unreadable(error: impl Into<anyhow::Error>) -> Failure {
    error.into().context("can't read stdin").into()
}

/// The line editor, if it can work on this terminal.
fn open_editor() -> anyhow::Result<Option<DefaultEditor>> {
    if streams::terminal_is_dumb() {
        return Ok(None);
    }
    // Without bracketed paste, each line that is pasted is an answer of its own.
    let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
    let mut editor = DefaultEditor::with_config(config).context("can't use the terminal")?;
    // The editor shows no question unless its own test finds that stdout is a terminal. In Git Bash
    // that test can fail where the standard library's passes.
    Ok(editor.dimensions().map(|_| editor))
}

fn edit(editor: &mut DefaultEditor, question: &str) -> Result<String, Failure> {
    match editor.readline(question) {
        Ok(line) => Ok(line),
        Err(ReadlineError::Eof) => Err(Failure::Quit),
        Err(ReadlineError::Interrupted) => Err(Failure::Interrupted),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(char::REPLACEMENT_CHARACTER.into())
        }
        Err(error) => Err(unreadable(error)),
    }
}

/// Sends each line of stdin without its comment, and passes over those that are only a comment.
fn send_lines(answers: &SyncSender<io::Result<String>>) -> io::Result<()> {
    let mut reader = Reader::new(streams::stdin()?).kind(FileKind::List);
    while let Some(block) = reader.read()? {
        for entry in block.entries() {
            let line = String::from_utf8_lossy(entry.text());
            let answer = match line.split_once('#') {
                Some(_) if entry.is_blank() => continue,
                Some((answer, _)) => answer,
                None => &line,
            };
            if answers.send(Ok(answer.into())).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}
