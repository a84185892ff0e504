//! Waits that let other threads run, and that Ctrl-C ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use supertoe::opponent::Limits;

/// How often Python's signal handlers get to run.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs a `search` on a thread of its own. If a signal's handler raises, as that of Ctrl-C does, the
/// search is stopped through its limits.
pub fn search<T: Send>(
    py: Python<'_>,
    limits: Limits,
    search: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    let stop = Arc::<AtomicBool>::default();
    let limits = limits.stop_when(Arc::clone(&stop));
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel();
            let searcher = thread::Builder::new().spawn_scoped(scope, || {
                let _running = running;
                search(&limits)
            })?;
            until(&ended).inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            Ok(searcher.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
        })
    })
}

/// Opens a file, which for a named pipe waits for a writer. An error may hold Python's exception.
pub fn open(py: Python<'_>, path: PathBuf) -> io::Result<impl Read + Send + use<>> {
    py.detach(|| {
        let (running, ended) = mpsc::channel();
        let opener = thread::Builder::new().spawn(|| {
            let _running = running;
            File::open(path)
        })?;
        until(&ended)?;
        opener.join().unwrap_or_else(|payload| panic::resume_unwind(payload)).map(Interruptible)
    })
}

/// A file whose reads, which a signal interrupts and a reader then repeats, fail if its handler raises.
struct Interruptible(File);

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            py.check_signals()?;
            py.detach(|| self.0.read(buffer))
        })
    }
}

/// Runs signal handlers until a thread has `ended`, which closes the channel.
fn until(ended: &Receiver<()>) -> PyResult<()> {
    while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        #[expect(clippy::redundant_closure_for_method_calls, reason = "the method is not general")]
        Python::try_attach(|py| py.check_signals()).transpose()?;
    }
    Ok(())
}
