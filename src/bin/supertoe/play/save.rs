//! `--save`, and what it tells the person.

use std::path::Path;

use supertoe::Record;

use crate::archive::Archive;
use crate::terminal::console::Console;
use crate::terminal::prose::shell_word;
use crate::terminal::signals;

pub struct Saver<'a> {
    path: &'a Path,
    archive: Archive,
}

impl<'a> Saver<'a> {
    pub fn open(path: &'a Path) -> anyhow::Result<Self> {
        signals::survive_file_size_limit()?;
        Ok(Self { path, archive: Archive::open(path)? })
    }

    /// Saves a round. Returns the words that say so, with the command that replays it.
    pub fn append(&mut self, record: &Record, console: Console) -> anyhow::Result<String> {
        // Without `./`, such a name would be taken for an option or for stdin.
        let name = self.path.to_string_lossy();
        let file =
            shell_word(&if name.starts_with('-') { format!("./{name}") } else { name.into() });
        let record = record.to_string();
        let on_wait =
            || console.note(format_args!("waiting for the lock on {file}, to save\n{record}"));
        let line = self.archive.append(&record, on_wait)?.line();
        Ok(line.map_or("Saved.".into(), |line| {
            format!("Saved. To see it again:\nsupertoe replay --file {file} --line {line}")
        }))
    }
}
