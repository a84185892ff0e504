//! Files that are named on the command line, where `-` is stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use supertoe::escape;
use supertoe::records::Reader;

use super::terminal::streams;

/// The name that stands for stdin.
pub const STDIN: &str = "-";

/// Files of games with their names, each opened when its turn comes.
pub type Files = Box<dyn Iterator<Item = (String, io::Result<Reader<'static>>)> + Send>;

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path.as_os_str() == STDIN {
        Box::new(streams::stdin()?)
    } else {
        Box::new(File::open(path)?)
    })
}

/// The start of the message for a file that can't be read.
pub fn unreadable(file: &str) -> String {
    format!("can't read {}", spoken(file))
}

/// That whole message, safe to print.
pub fn describe_unreadable(file: &str, error: &io::Error) -> String {
    escape::controls(&format!("{}: {error}", unreadable(file))).into()
}

/// What to call a file in a sentence.
pub fn spoken(file: &str) -> &str {
    if file == STDIN { "stdin" } else { file }
}
