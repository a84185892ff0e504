//! A file of all that was said to and by programs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use supertoe::escape;

struct Shared {
    file: File,
    start: Instant,
    error: OnceLock<io::Error>,
}

/// Writes each line with the time and who it is about. The default writes nothing.
#[derive(Clone, Default)]
pub struct Log {
    shared: Option<Arc<Shared>>,
    subject: String,
}

impl Log {
    /// A log that is added to the end of the file at `path`.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        let shared = Shared { file, start: Instant::now(), error: OnceLock::new() };
        Ok(Self { shared: Some(shared.into()), subject: String::new() })
    }

    /// The same log, for lines about `subject`.
    pub fn about(&self, subject: String) -> Self {
        Self { shared: self.shared.clone(), subject }
    }

    /// Adds a line. The `sign` tells which way it went.
    pub fn write(&self, sign: char, text: &str) {
        let Some(shared) = &self.shared else { return };
        let (seconds, text) = (shared.start.elapsed().as_secs_f64(), escape::controls(text));
        // One write for each line keeps the lines of several threads apart.
        let line = format!("{seconds:.3} {} {sign} {text}\n", self.subject);
        if let Err(error) = (&shared.file).write_all(line.as_bytes()) {
            let _ = shared.error.set(error);
        }
    }

    /// The first failure to write.
    pub fn error(&self) -> Option<&io::Error> {
        self.shared.as_ref()?.error.get()
    }
}
