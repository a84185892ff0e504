//! The part of an engine that all protocols share: it reads commands while it searches.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use supertoe::Position;
use supertoe::opponent::{Limits, Opponent, Refusal, Reply, ReplyError};

use super::time_management::{Allowance, TimeManager};
use crate::system::lines::{Lines, trimmed};
use crate::system::terminal::Failure;

/// The time for a move when nobody names one.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// How long a search may go on once the input has ended. A short script that is piped in then
/// still gets its answers.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(200);

/// The memory that the process needs beside the search's tables.
pub const BASE_MEMORY: usize = 10 << 20;

/// Where an engine's words go.
pub trait Output {
    /// Sends a line to the manager.
    fn send(&self, line: &str) -> Result<(), Failure>;

    /// Reports an error that the protocol has no message for.
    fn error(&self, error: &anyhow::Error);
}

enum Event {
    Line(String),
    EndOfInput,
    Progress(Reply),
    Answer(Result<Reply, ReplyError>),
}

/// What to do about a line that comes during a search.
#[derive(Clone, Copy)]
pub enum Reaction {
    /// Keep it until the search is over.
    Defer,
    /// Answer it with this, and search on.
    Answer(&'static str),
    /// End the search.
    Stop,
    /// Keep it, and end the search soon, as at the end of the input.
    Leave,
}

/// Writes the lines for a reply that was found after so much time.
pub type Inform<'a> = &'a dyn Fn(&Reply, Duration) -> Vec<String>;

/// The limits that a manager sets for a search.
#[derive(Clone, Copy, Default)]
pub struct Request {
    pub time: Allowance,
    pub nodes: Option<u64>,
    /// Whether to keep the answer until told to stop.
    pub is_infinite: bool,
}

pub struct Engine {
    opponent: Box<dyn Opponent + Send>,
    /// The value of `--time`.
    time: Option<Duration>,
    time_manager: TimeManager,
    /// The most bytes that the process may take.
    pub memory: Option<usize>,
    /// How many moves to rate, if more than one.
    pub candidates: Option<usize>,
    pub output: Box<dyn Output>,
    events: Receiver<Event>,
    sender: SyncSender<Event>,
    /// Lines that have been read, and not yet acted on.
    deferred: VecDeque<String>,
    has_input: bool,
}

impl Engine {
    pub fn start(
        opponent: Box<dyn Opponent + Send>,
        time: Option<Duration>,
        input: impl Read + Send + 'static,
        output: Box<dyn Output>,
    ) -> anyhow::Result<Self> {
        let (sender, events) = mpsc::sync_channel(256);
        let lines = sender.clone();
        let read = move || {
            let commands = Lines::new(input).filter_map(|line| trimmed(&line).map(String::from));
            let mut events = commands.map(Event::Line).chain([Event::EndOfInput]);
            events.try_for_each(|event| lines.send(event)).is_ok()
        };
        thread::Builder::new().spawn(read).context("can't read stdin")?;
        Ok(Self {
            opponent,
            time,
            time_manager: TimeManager::default(),
            memory: None,
            candidates: None,
            output,
            events,
            sender,
            deferred: VecDeque::new(),
            has_input: true,
        })
    }

    pub fn send(&self, line: &str) -> Result<(), Failure> {
        self.output.send(line)
    }

    /// The next line of input, unless that has ended.
    pub fn read(&mut self) -> Option<String> {
        self.peek();
        self.deferred.pop_front()
    }

    /// The line that [`read`](Self::read) will give.
    pub fn peek(&mut self) -> Option<&str> {
        if self.deferred.is_empty() && self.has_input {
            match self.events.recv() {
                Ok(Event::Line(line)) => self.deferred.push_back(line),
                _ => self.has_input = false,
            }
        }
        self.deferred.front().map(String::as_str)
    }

    /// Uses `time` in place of `--time`, if that option was not given.
    pub fn default_time(&mut self, time: Duration) {
        self.time.get_or_insert(time);
    }

    pub fn accepts(&self, position: &Position) -> Result<(), Refusal> {
        self.opponent.accepts(position)
    }

    /// Searches on another thread, and attends to the input meanwhile. There is no `inform` if the
    /// protocol has no lines for the search's progress.
    pub fn think(
        &mut self,
        position: &Position,
        request: Request,
        mut react: impl FnMut(&str) -> Reaction,
        inform: Option<Inform<'_>>,
    ) -> Result<Result<Reply, ReplyError>, Failure> {
        let (start, stop) = (Instant::now(), Arc::new(AtomicBool::new(false)));
        let limits = self.limits(position, request).stop_when(Arc::clone(&stop));
        let Self { opponent, output, events, sender, deferred, has_input, .. } = self;
        let mut backlog = std::mem::take(deferred);
        // A search by nodes reports only its result, since scripts compare its output.
        let is_watched = inform.is_some() && request.nodes.is_none();
        let search = || {
            let mut report = |reply| {
                let _ = sender.send(Event::Progress(reply));
                ControlFlow::Continue(())
            };
            let answer = opponent.reply(position, &limits, is_watched.then_some(&mut report));
            if let Ok(reply) = &answer {
                let _ = report(reply.clone());
            }
            let _ = sender.send(Event::Answer(answer));
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, search).context("can't start a search")?;
            let mut deadline = (!*has_input).then(|| start + SHUTDOWN_GRACE);
            let (mut answer, mut written) = (None, Ok(()));
            loop {
                let is_stopped = stop.load(Ordering::Relaxed);
                let is_due = !request.is_infinite || is_stopped;
                if let Some(answer) = answer.take_if(|_| is_due) {
                    deferred.append(&mut backlog);
                    return written.map(|()| answer);
                }
                let event = match (backlog.pop_front(), deadline.filter(|_| !is_stopped)) {
                    (Some(line), _) => Some(Event::Line(line)),
                    (None, Some(deadline)) => {
                        events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                    }
                    (None, None) => Some(events.recv().map_err(|error| anyhow!(error))?),
                };
                let mut leave = || _ = deadline.get_or_insert(Instant::now() + SHUTDOWN_GRACE);
                let mut said = Vec::new();
                match event {
                    None => stop.store(true, Ordering::Relaxed),
                    Some(Event::Answer(given)) => answer = Some(given),
                    Some(Event::Progress(reply)) => {
                        let lines = inform.map(|inform| inform(&reply, start.elapsed()));
                        said = lines.unwrap_or_default();
                    }
                    Some(Event::EndOfInput) => {
                        *has_input = false;
                        leave();
                    }
                    Some(Event::Line(line)) => match react(&line) {
                        Reaction::Defer => deferred.push_back(line),
                        Reaction::Answer(text) => said.push(text.into()),
                        Reaction::Stop => stop.store(true, Ordering::Relaxed),
                        Reaction::Leave => {
                            deferred.push_back(line);
                            leave();
                        }
                    },
                }
                if let Err(failure) = said.iter().try_for_each(|line| output.send(line)) {
                    written = Err(failure);
                    stop.store(true, Ordering::Relaxed);
                }
            }
        })
    }

    /// `--time` is the time for a move where the manager names no limit, and caps any that it
    /// names but `infinite`.
    fn limits(&mut self, position: &Position, request: Request) -> Limits {
        let mut limits = Limits::new();
        (limits.nodes, limits.candidates) = (request.nodes, self.candidates);
        limits.memory = self.memory.map(|bytes| bytes.saturating_sub(BASE_MEMORY));
        limits.time = match (self.time_manager.allot(request.time, position), request.nodes) {
            _ if request.is_infinite => Some(Duration::MAX),
            (Some(time), _) => Some(time.min(self.time.unwrap_or(time))),
            (None, Some(_)) => self.time,
            (None, None) => Some(self.time.unwrap_or(DEFAULT_TIME)),
        };
        limits
    }
}
