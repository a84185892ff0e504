//! Files that are named on the command line, where `-` is stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use supertoe::records::{Block, Reader};

use super::terminal::streams;

/// The name that stands for stdin.
pub const STDIN: &str = "-";

/// About the size of a block, which should fit the cache.
pub const BLOCK_SIZE: usize = 128 << 10;

/// Files of games with their names, each opened when its turn comes.
pub type Files = Box<dyn Iterator<Item = (String, io::Result<Reader<'static>>)> + Send>;

/// Calls `visit` with each block of the `files`, of about `size` bytes, or with the error that ends one.
/// All calls for a file share the `Arc` of its name, which tells two files of one name apart.
pub fn each_block<X>(
    files: Files,
    size: usize,
    mut visit: impl FnMut(Arc<str>, io::Result<&Block>) -> Result<(), X>,
) -> Result<(), X> {
    for (name, reader) in files {
        let name = Arc::from(name);
        let mut reader = reader.map(|reader| reader.read_size(size));
        while let Ok(open) = &mut reader {
            match open.read() {
                Ok(Some(block)) => visit(Arc::clone(&name), Ok(block))?,
                Ok(None) => break,
                Err(error) => reader = Err(error),
            }
        }
        reader.map_or_else(|error| visit(name, Err(error)), |_| Ok(()))?;
    }
    Ok(())
}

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

/// What to call a file in a sentence.
pub fn spoken(file: &str) -> &str {
    if file == STDIN { "stdin" } else { file }
}
