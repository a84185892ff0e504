//! `--save` and `save FILE`, and what they tell the person.

use std::path::Path;

use supertoe::{Position, escape};

use super::Halt;
use crate::archive::Archive;
use crate::terminal::console::Console;
use crate::terminal::prose::shell_word;
use crate::terminal::signals;

/// What a saved game is good for: a few words, and the command that does it.
type Sequel = (&'static str, &'static str);

pub const REPLAY: Sequel = ("To see it again", "replay");
const RESUME: Sequel = ("To go on with it later", "play");

pub struct Saver<'a> {
    path: &'a Path,
    archive: Archive,
}

impl<'a> Saver<'a> {
    pub fn open(path: &'a Path) -> anyhow::Result<Self> {
        signals::survive_file_size_limit()?;
        Ok(Self { path, archive: Archive::open(path)? })
    }

    /// Saves a record. Returns the words that say so, with the command for its sequel.
    pub fn append(
        &mut self,
        record: &str,
        (purpose, command): Sequel,
        console: Console,
    ) -> anyhow::Result<String> {
        // Without `./`, such a name would be taken for an option or for stdin.
        let name = self.path.to_string_lossy();
        let file =
            shell_word(&if name.starts_with('-') { format!("./{name}") } else { name.into() });
        let on_wait =
            || console.note(format_args!("waiting for the lock on {file}, to save\n{record}"));
        let line = self.archive.append(record, on_wait)?.line();
        Ok(line.map_or("Saved.".into(), |line| {
            format!("Saved. {purpose}:\nsupertoe {command} --file {file} --line {line}")
        }))
    }
}

/// Saves `game` as it stands. If that fails, the person is told why, and the match goes on.
pub fn on_request(path: &Path, game: &Position, console: Console) -> Result<(), Halt> {
    let (record, sequel) = (game.record(), if game.outcome().is_some() { REPLAY } else { RESUME });
    if record.moves().is_empty() {
        console.tell("There is no move to save yet.");
        return Ok(());
    }
    match Saver::open(path).and_then(|mut saver| saver.append(&record.to_string(), sequel, console))
    {
        Ok(receipt) => console.say(receipt)?,
        Err(error) => console.error(escape::controls(&format!("{error:#}"))),
    }
    Ok(())
}
