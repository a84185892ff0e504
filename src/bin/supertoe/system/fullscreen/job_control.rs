//! Ctrl-Z and `fg`. Windows has neither.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
use {
    rustix::process::{Signal, getpgrp, getsid, kill_current_process_group},
    rustix::termios::tcgetpgrp,
    signal_hook::consts::{SIGCONT, SIGSTOP, SIGTSTP},
    signal_hook::{flag, low_level},
};

#[derive(Default)]
pub struct JobControl {
    must_stop: Arc<AtomicBool>,
    was_continued: Arc<AtomicBool>,
}

impl JobControl {
    /// Whether a signal has asked the process to stop since the last call.
    pub fn must_stop(&self) -> bool {
        self.must_stop.swap(false, Ordering::Relaxed)
    }

    /// Whether the process has been continued since the last call.
    pub fn was_continued(&self) -> bool {
        self.was_continued.swap(false, Ordering::Relaxed)
    }
}

#[cfg(unix)]
impl JobControl {
    pub fn new() -> io::Result<Self> {
        let control = Self::default();
        flag::register(SIGTSTP, Arc::clone(&control.must_stop))?;
        flag::register(SIGCONT, Arc::clone(&control.was_continued))?;
        Ok(control)
    }

    /// Calls `prepare`, and stops the job until a shell continues it. It does neither if the
    /// job leads its session, since then no shell is there to do so.
    pub fn stop(&self, prepare: impl FnOnce()) {
        if getsid(None).is_ok_and(|leader| leader != getpgrp()) {
            prepare();
            // A script that started this process belongs to the job, and must stop too.
            let _ = kill_current_process_group(Signal::TSTP);
            let _ = low_level::raise(SIGSTOP);
            self.must_stop();
        }
    }

    pub fn is_in_background() -> bool {
        tcgetpgrp(io::stdout()).is_ok_and(|group| group != getpgrp())
    }
}

#[cfg(not(unix))]
#[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "Unix needs both")]
impl JobControl {
    pub fn new() -> io::Result<Self> {
        Ok(Self::default())
    }

    pub fn stop(&self, _: impl FnOnce()) {}

    pub fn is_in_background() -> bool {
        false
    }
}
