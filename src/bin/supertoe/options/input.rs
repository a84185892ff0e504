//! Files that are named on the command line, where `-` is stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::terminal::streams;

/// The name that stands for stdin.
pub const STDIN: &str = "-";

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

/// A file's name as a sentence has it.
pub fn spoken(file: &str) -> &str {
    if file == STDIN { "stdin" } else { file }
}
