//! What the standard library does not tell about stdin and stdout.

pub use system::{Mode, stdin, stdin_is_redirected, stdout, stdout_is_pipe};

#[cfg(unix)]
mod system {
    use std::io::{self, Stdin, Stdout};
    use std::os::fd::AsFd;

    use rustix::fs::{FileType, OFlags, fcntl_getfl, fstat};
    use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};

    /// Fails if `stream` is open only the `wrong` way. The standard library would hide that, and
    /// act as if it had read nothing or written everything.
    fn checked<S: AsFd>(stream: S, wrong: OFlags) -> io::Result<S> {
        if fcntl_getfl(&stream)? & OFlags::RWMODE == wrong {
            return Err(rustix::io::Errno::BADF.into());
        }
        Ok(stream)
    }

    pub fn stdin() -> io::Result<Stdin> {
        checked(io::stdin(), OFlags::WRONLY)
    }

    pub fn stdout() -> io::Result<Stdout> {
        checked(io::stdout(), OFlags::RDONLY)
    }

    fn kind(stream: impl AsFd) -> Option<FileType> {
        fstat(stream).ok().map(|status| FileType::from_raw_mode(status.st_mode))
    }

    /// Whether stdin is a pipe or a file, and not a terminal or `/dev/null`.
    pub fn stdin_is_redirected() -> bool {
        kind(io::stdin()).is_some_and(|kind| kind != FileType::CharacterDevice)
    }

    pub fn stdout_is_pipe() -> bool {
        matches!(kind(io::stdout()), Some(FileType::Fifo | FileType::Socket))
    }

    /// The settings of the terminal on stdin, if there is one.
    #[derive(Clone)]
    pub struct Mode(Option<Termios>);

    impl Mode {
        pub fn current() -> Self {
            Self(tcgetattr(io::stdin()).ok())
        }

        pub fn restore(&self) {
            if let Some(settings) = &self.0 {
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, settings);
            }
        }
    }
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "it matches the one for Unix")]
mod system {
    use std::io::{self, Stdin, Stdout};

    pub fn stdin() -> io::Result<Stdin> {
        Ok(io::stdin())
    }

    pub fn stdout() -> io::Result<Stdout> {
        Ok(io::stdout())
    }

    pub fn stdin_is_redirected() -> bool {
        !io::IsTerminal::is_terminal(&io::stdin())
    }

    pub fn stdout_is_pipe() -> bool {
        false
    }

    /// Here the line editor takes Ctrl-C as a key, and restores the console itself.
    #[derive(Clone)]
    pub struct Mode;

    impl Mode {
        pub fn current() -> Self {
            Self
        }

        pub fn restore(&self) {}
    }
}
