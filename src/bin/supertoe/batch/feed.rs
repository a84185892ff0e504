//! Hands out the input as numbered jobs.

use std::io;
use std::sync::Arc;

use supertoe::records::{self, Block, Blocks, Stream, Whole};

/// The files to judge, by name, each opened when its turn comes.
pub type Files = Box<dyn Iterator<Item = (String, io::Result<Stream>)> + Send>;

pub struct Job {
    /// The job's place in the output, from 0.
    pub ticket: u64,
    /// Every job of one file has the same allocation.
    pub file: Arc<str>,
    pub content: io::Result<Content>,
}

pub enum Content {
    /// One record a line, in the block that was passed in.
    Lines,
    Whole(Whole),
}

pub struct Feed {
    files: Files,
    whole_files: bool,
    block_size: usize,
    /// The file whose lines are being handed out.
    open: Option<(Arc<str>, Blocks<Stream>)>,
    tickets: u64,
}

impl Feed {
    pub fn new(files: Files, whole_files: bool, block_size: usize) -> Self {
        Self { files, whole_files, block_size, open: None, tickets: 0 }
    }

    /// The next job, or `None` when the input is used up.
    pub fn next(&mut self, block: &mut Block) -> Option<Job> {
        let (file, content) = self.read(block)?;
        self.tickets += 1;
        Some(Job { ticket: self.tickets - 1, file, content })
    }

    fn read(&mut self, block: &mut Block) -> Option<(Arc<str>, io::Result<Content>)> {
        loop {
            if let Some((file, mut blocks)) = self.open.take() {
                match blocks.read(block) {
                    Ok(true) => {
                        self.open = Some((Arc::clone(&file), blocks));
                        return Some((file, Ok(Content::Lines)));
                    }
                    Ok(false) => {}
                    Err(error) => return Some((file, Err(error))),
                }
            }
            let (name, stream) = self.files.next()?;
            match stream.and_then(records::decode) {
                Ok(stream) if !self.whole_files => {
                    self.open = Some((name.into(), Blocks::new(stream, self.block_size)));
                }
                stream => {
                    return Some((name.into(), stream.and_then(Whole::read).map(Content::Whole)));
                }
            }
        }
    }
}
