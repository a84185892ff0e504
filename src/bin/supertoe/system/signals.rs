//! Ctrl-C and its like, for commands that have something to finish first.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{panic, thread};

use anyhow::Context;
#[cfg(unix)]
use rustix::process::{Signal, getpid, kill_process};
#[cfg(unix)]
use signal_hook::consts::{SIGALRM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::terminal::{Exit, Failure};

/// How often a wait looks for an interrupt.
pub const POLL: Duration = Duration::from_millis(20);

/// How long a command may still take after a second signal. Closing a window sends two at once, and
/// so does `timeout`.
const GRACE: Duration = Duration::from_millis(400);

/// Ctrl-C alone.
pub const CTRL_C: &[c_int] = &[SIGINT];

/// Ctrl-C, a request to end, the closing of the window, and Ctrl-\.
#[cfg(unix)]
pub const ENDINGS: &[c_int] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT];
#[cfg(not(unix))]
pub const ENDINGS: &[c_int] = &[SIGINT, SIGTERM];

/// Those, and the other signals with which one program ends another.
#[cfg(unix)]
pub const ALL_ENDINGS: &[c_int] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2];
#[cfg(not(unix))]
pub const ALL_ENDINGS: &[c_int] = ENDINGS;

/// Whether the user has asked the command to stop.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Catches those of `signals` that are not being ignored, as SIGHUP is under `nohup`. If the
    /// command is still running a moment after the second, it is stuck, and `give_up` is called to
    /// end it.
    pub fn catch<Never>(
        signals: &[c_int],
        give_up: impl FnOnce() -> Never + Send + 'static,
    ) -> anyhow::Result<Self> {
        let (interrupt, fresh) = (Self::default(), Arc::<AtomicBool>::default());
        for &signal in signals.iter().filter(|&&signal| !is_ignored(signal)) {
            for flag in [&interrupt.0, &fresh] {
                flag::register(signal, Arc::clone(flag)).context("can't catch Ctrl-C")?;
            }
        }
        let watch = move || {
            let wait = || {
                while !fresh.swap(false, Ordering::Relaxed) {
                    thread::sleep(POLL);
                }
            };
            wait();
            // Only SIGINT makes the line editor stop reading, so the first signal is sent again as
            // SIGINT. The repeat does not count as a second signal.
            #[cfg(unix)]
            let _ = kill_process(getpid(), Signal::INT);
            thread::sleep(POLL);
            fresh.store(false, Ordering::Relaxed);
            wait();
            thread::sleep(GRACE);
            give_up();
        };
        // Where no thread can start, the first signal still works.
        let _ = thread::Builder::new().spawn(watch);
        Ok(interrupt)
    }

    /// Catches Ctrl-C if the command `has_work_to_save`. Otherwise only the command itself sets this.
    pub fn catch_ctrl_c_if(has_work_to_save: bool) -> anyhow::Result<Self> {
        if has_work_to_save { Self::catch(CTRL_C, die_of_ctrl_c) } else { Ok(Self::default()) }
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Stops all work that watches it, as a signal would.
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Fails if it is set.
    pub fn check(&self) -> Result<(), Failure> {
        if self.is_set() { Err(Failure::Interrupted) } else { Ok(()) }
    }

    /// The flag itself, for a search to watch.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

/// Whether this process ignores `signal`. If so, a child does too, and lives through it. Asking
/// `sigaction` would take unsafe code.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SIGQUIT would leave a crash report. A shell has its background jobs ignore both or neither.
    let script = format!("kill -{} $$", if signal == SIGQUIT { SIGINT } else { signal });
    let shell = std::process::Command::new("/bin/sh").args(["-c", &script]).status();
    shell.is_ok_and(|status| status.success())
}

/// Windows itself keeps an ignored Ctrl-C from the handlers.
#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// Ends the process as an uncaught Ctrl-C does, which makes a shell stop its loop too.
pub fn die_of_ctrl_c() -> ! {
    // On Windows, raising the signal would exit with 3.
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    std::process::exit(Exit::Interrupted as i32);
}

/// Has a panic on any thread call `rescue` before its message is printed. The last to be added runs
/// first.
pub fn on_panic(rescue: impl Fn() + Send + Sync + 'static) {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |information| {
        rescue();
        earlier(information);
    }));
}

/// Makes a write past `ulimit -f` fail like any other. By default it ends the process in mid-line.
#[cfg_attr(not(unix), expect(clippy::unnecessary_wraps, reason = "it can fail on Unix"))]
pub fn survive_file_size_limit() -> anyhow::Result<()> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).context("can't catch SIGXFSZ")?;
    Ok(())
}
