//! Writes to a program's stdin without ever waiting for it.

use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

/// How many messages may wait.
const BACKLOG: usize = 64;

/// The program's stdin is closed once this is dropped and all that waits is written.
pub(super) struct Outbox {
    /// Each message that waits for the thread holds a reference too.
    stdin: Arc<ChildStdin>,
    waiting: SyncSender<(Arc<ChildStdin>, String)>,
}

impl Outbox {
    pub(super) fn new(stdin: ChildStdin) -> io::Result<Self> {
        let (waiting, messages) = mpsc::sync_channel::<(Arc<ChildStdin>, String)>(BACKLOG);
        let write = |(stdin, text): (Arc<ChildStdin>, String)| (&*stdin).write_all(text.as_bytes());
        thread::Builder::new().spawn(move || messages.iter().try_for_each(write))?;
        Ok(Self { stdin: Arc::new(stdin), waiting })
    }

    /// A program that has long stopped reading does not get the `text`.
    pub(super) fn send(&self, text: String) {
        // Waking the thread costs more than the write, so that is done only if the write might block.
        if Arc::strong_count(&self.stdin) == 1 && has_room(&self.stdin, text.len()) {
            let _ = (&*self.stdin).write_all(text.as_bytes());
        } else {
            let _ = self.waiting.try_send((Arc::clone(&self.stdin), text));
        }
    }
}

#[cfg(unix)]
fn has_room(stdin: &ChildStdin, bytes: usize) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// What a pipe that is ready takes on any system: the least `PIPE_BUF` of POSIX.
    const ROOM: usize = 512;

    let mut pipe = [PollFd::new(stdin, PollFlags::OUT)];
    bytes <= ROOM && poll(&mut pipe, Some(&Timespec::default())) == Ok(1)
}

#[cfg(not(unix))]
fn has_room(_: &ChildStdin, _: usize) -> bool {
    false
}
