//! `--save`, and what it tells the person.

use std::path::Path;

use anyhow::Context;
use supertoe::{Record, escape};

use crate::archive;

fn unwritable(path: &Path) -> String {
    format!("can't save to {}", path.display())
}

pub fn check(path: &Path) -> anyhow::Result<()> {
    archive::check(path).with_context(|| unwritable(path))
}

/// Saves a round. Returns the words that say so, with the command that replays it.
pub fn append(path: &Path, record: &Record) -> anyhow::Result<String> {
    let line = archive::append(path, &record.to_string()).with_context(|| unwritable(path))?;
    let Some(line) = line else { return Ok("Saved.".into()) };
    // Without `./`, such a name would be taken for an option or for stdin.
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into_owned() };
    let file = quoted(&escape::controls(&name));
    Ok(format!("Saved. To see it again:\nsupertoe replay --file {file} --line {line}"))
}

/// `name` as one word for the shell.
fn quoted(name: &str) -> String {
    if cfg!(windows) {
        format!("\"{name}\"")
    } else {
        shlex::try_quote(name).map_or_else(|_| name.into(), String::from)
    }
}
