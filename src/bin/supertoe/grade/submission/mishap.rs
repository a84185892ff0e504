//! Why a submission can't take the exam.

use std::io::{self, ErrorKind};

pub enum Mishap {
    Start(String),
    /// It could not be unpacked or built. There is a `log` if a build was run.
    Build {
        error: String,
        log: Option<BuildLog>,
    },
}

pub struct BuildLog {
    pub command: String,
    pub output: String,
}

impl Mishap {
    pub fn of_start(error: &io::Error) -> Self {
        let hint = match error.kind() {
            ErrorKind::NotFound | ErrorKind::Other => "",
            _ => "; if it needs an interpreter, put both in quotes, as in \"python3 game.py\"",
        };
        Self::Start(format!("{error}{hint}"))
    }

    pub fn error(&self) -> &str {
        let (Self::Start(error) | Self::Build { error, .. }) = self;
        error
    }

    pub fn log(&self) -> Option<&BuildLog> {
        if let Self::Build { log, .. } = self { log.as_ref() } else { None }
    }
}

impl From<anyhow::Error> for Mishap {
    fn from(error: anyhow::Error) -> Self {
        Self::Build { error: format!("{error:#}"), log: None }
    }
}
