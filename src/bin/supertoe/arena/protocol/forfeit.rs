//! How a program fails to give a move.

use std::fmt;

use supertoe::escape;
use supertoe::opponent::ReplyError;

/// The most characters of a line that an explanation shows.
const SHOWN_CHARACTERS: usize = 300;

/// Why a program loses a game that the board has not decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Timeout,
    Crash,
    Illegal,
    Unreadable,
}

impl Cause {
    pub const LIST: [Self; 4] = [Self::Timeout, Self::Crash, Self::Illegal, Self::Unreadable];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}

/// A forfeit, with what the program's author needs to find its cause.
#[derive(Debug)]
pub struct Forfeit {
    pub cause: Cause,
    pub reason: String,
    /// The last message to the program, and the last lines that came after it.
    pub sent: String,
    pub received: Vec<String>,
    pub stderr: Vec<String>,
}

/// The cause, then an indented line each for what was sent, what came back and stderr.
impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.cause.name(), shortened(&self.reason))?;
        let sent = self.sent.lines().collect::<Vec<_>>().join(" | ");
        for (heading, lines) in
            [("sent", &[sent][..]), ("received", &self.received), ("stderr", &self.stderr)]
        {
            write!(f, "\n  {heading:8}  ")?;
            let lines: Vec<_> = lines.iter().map(|line| shortened(line)).collect();
            f.write_str(if lines.is_empty() { "(nothing)" } else { "" })?;
            f.write_str(&lines.join("\n            "))?;
        }
        Ok(())
    }
}

/// `line` as harmless text, without its middle if it is long.
pub fn shortened(line: &str) -> String {
    let characters: Vec<_> = line.chars().collect();
    if characters.len() <= SHOWN_CHARACTERS {
        return escape::controls(line).into();
    }
    let half = SHOWN_CHARACTERS / 2;
    let parts = [&characters[..half], &[' ', '…', ' '], &characters[characters.len() - half..]];
    escape::controls(&String::from_iter(parts.concat())).into()
}

/// Why a player gave no move.
#[derive(Debug)]
pub enum NoMove {
    Forfeit(Box<Forfeit>),
    Interrupted,
    /// The player can't play at all, so the match must stop.
    Fatal(anyhow::Error),
}

impl From<ReplyError> for NoMove {
    fn from(error: ReplyError) -> Self {
        Self::Fatal(error.into())
    }
}
