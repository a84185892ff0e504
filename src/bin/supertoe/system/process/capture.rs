//! Keeps the start and the end of what comes through a pipe.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

/// The most bytes that are kept from each end.
const KEPT: usize = 16 << 10;

#[derive(Default)]
struct HeadAndTail {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    last_heard: Option<Instant>,
}

#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<HeadAndTail>>);

impl Capture {
    /// Reads `pipe` on a thread, so that its writer never has to wait. Drops `guard` when the pipe
    /// closes.
    pub fn start(
        pipe: Option<impl Read + Send + 'static>,
        guard: impl Send + 'static,
    ) -> io::Result<Self> {
        let capture = Self::default();
        let mut sink = capture.clone();
        thread::Builder::new().spawn(move || {
            let _ = pipe.map(|mut pipe| io::copy(&mut pipe, &mut sink));
            drop(guard);
        })?;
        Ok(capture)
    }

    pub fn last_heard(&self) -> Option<Instant> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).last_heard
    }

    /// What has come so far.
    pub fn take(self) -> Vec<u8> {
        let HeadAndTail { mut head, tail, .. } =
            std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        head.extend(tail);
        head
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let HeadAndTail { head, tail, last_heard } =
            &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *last_heard = Some(Instant::now());
        let (first, rest) = bytes.split_at(bytes.len().min(KEPT - head.len()));
        head.extend(first);
        tail.extend(rest);
        tail.drain(..tail.len().saturating_sub(KEPT));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_only_its_ends() {
        let mut capture = Capture::default();
        let mut flood = b"first".chain(io::repeat(b'.').take(1 << 20)).chain(&b"last"[..]);
        io::copy(&mut flood, &mut capture).unwrap();
        let kept = capture.take();
        assert!(kept.len() == 2 * KEPT && kept.starts_with(b"first") && kept.ends_with(b"last"));
    }
}
