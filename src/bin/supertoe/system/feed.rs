//! Hands out the input as numbered jobs.

use std::io;
use std::sync::Arc;

use supertoe::records::{Block, Reader};

use super::input::Files;

/// Which job something belongs to.
#[derive(Clone)]
pub struct Ticket {
    /// The job's place in the output, from 0.
    pub number: u64,
    /// The file's name. All jobs of one file share this `Arc`, which tells two files of one name
    /// apart.
    pub file: Arc<str>,
}

pub struct Feed {
    files: Files,
    read_size: usize,
    /// The file whose games are being handed out.
    open: Option<(Arc<str>, Reader<'static>)>,
    jobs: u64,
}

impl Feed {
    pub fn new(files: Files, read_size: usize) -> Self {
        Self { files, read_size, open: None, jobs: 0 }
    }

    /// Calls `take` with the next job: a block of games, or the error that ends a file. Returns
    /// `None` when the input is used up.
    pub fn next<T>(&mut self, take: impl FnOnce(Ticket, io::Result<&Block>) -> T) -> Option<T> {
        let number = self.jobs;
        self.jobs += 1;
        let (file, error) = loop {
            let Some((file, reader)) = &mut self.open else {
                match self.files.next()? {
                    (name, Ok(reader)) => {
                        self.open = Some((name.into(), reader.read_size(self.read_size)));
                    }
                    (name, Err(error)) => break (name.into(), error),
                }
                continue;
            };
            match reader.read() {
                Ok(Some(block)) => {
                    return Some(take(Ticket { number, file: Arc::clone(file) }, Ok(block)));
                }
                Ok(None) => self.open = None,
                Err(error) => break (Arc::clone(file), error),
            }
        };
        self.open = None;
        Some(take(Ticket { number, file }, Err(error)))
    }
}
