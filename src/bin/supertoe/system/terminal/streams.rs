//! What the standard library does not tell about stdin and stdout.

#![cfg_attr(not(unix), expect(clippy::unnecessary_wraps, reason = "they can fail on Unix"))]

use std::env;
use std::io::{self, Stdin, Stdout};
use std::time::Duration;

#[cfg(unix)]
use rustix::fs::{FileType, OFlags, fcntl_getfl, fstat};
#[cfg(unix)]
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

/// Fails if `stream` is open only the `wrong` way. The standard library would hide that, and act as
/// if it had read nothing or written everything.
#[cfg(unix)]
fn check(stream: impl std::os::fd::AsFd, wrong: OFlags) -> io::Result<()> {
    let is_wrong = fcntl_getfl(stream)? & OFlags::RWMODE == wrong;
    if is_wrong { Err(rustix::io::Errno::BADF.into()) } else { Ok(()) }
}

#[cfg(unix)]
fn kind(stream: impl std::os::fd::AsFd) -> Option<FileType> {
    fstat(stream).ok().map(|status| FileType::from_raw_mode(status.st_mode))
}

pub fn stdin() -> io::Result<Stdin> {
    #[cfg(unix)]
    check(io::stdin(), OFlags::WRONLY)?;
    Ok(io::stdin())
}

pub fn stdout() -> io::Result<Stdout> {
    #[cfg(unix)]
    check(io::stdout(), OFlags::RDONLY)?;
    Ok(io::stdout())
}

/// Whether stdin is a pipe or a file, and not a terminal or `/dev/null`.
pub fn stdin_is_redirected() -> bool {
    #[cfg(unix)]
    return kind(io::stdin()).is_some_and(|kind| kind != FileType::CharacterDevice);
    #[cfg(not(unix))]
    !io::IsTerminal::is_terminal(&io::stdin())
}

/// Whether stdin is redirected, and has input now or within the time of `patience`.
#[cfg(unix)]
pub fn stdin_has_input(patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let (stdin, timeout) = (io::stdin(), patience.try_into().ok());
    stdin_is_redirected()
        && poll(&mut [PollFd::new(&stdin, PollFlags::IN)], timeout.as_ref()).is_ok()
        && rustix::io::ioctl_fionread(&stdin).is_ok_and(|waiting| waiting > 0)
}

/// The standard library can't look into a pipe, so a thread fills stdin's buffer.
#[cfg(not(unix))]
pub fn stdin_has_input(patience: Duration) -> bool {
    let (sender, answer) = std::sync::mpsc::channel();
    let look = move || {
        sender.send(io::BufRead::fill_buf(&mut io::stdin().lock()).is_ok_and(|it| !it.is_empty()))
    };
    stdin_is_redirected()
        && std::thread::Builder::new().spawn(look).is_ok()
        && answer.recv_timeout(patience) == Ok(true)
}

pub fn stdout_is_pipe() -> bool {
    #[cfg(unix)]
    return matches!(kind(io::stdout()), Some(FileType::Fifo | FileType::Socket));
    #[cfg(not(unix))]
    false
}

/// Whether `TERM` names a terminal that can't move its cursor.
pub fn terminal_is_dumb() -> bool {
    env::var("TERM").is_ok_and(|name| ["dumb", "cons25", "emacs"].contains(&&*name.to_lowercase()))
}

/// Notes the terminal's settings, and returns a function that restores them. On Windows that has
/// nothing to do, since the line editor restores the console itself.
pub fn save_terminal() -> impl FnOnce() + Send {
    #[cfg(unix)]
    let saved = tcgetattr(io::stdin());
    move || {
        #[cfg(unix)]
        let _ = saved.and_then(|saved| tcsetattr(io::stdin(), OptionalActions::Now, &saved));
    }
}
