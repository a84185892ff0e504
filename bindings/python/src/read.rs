//! `read`: the games of a file, as a stream.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use supertoe::message::{Finding, Findings};
use supertoe::records::{FileKind, Reader};
use supertoe::{BatchReferee, escape};

use crate::arguments::{self, Integer, Reading};
use crate::errors::{self, WORDING, warn};
use crate::game::PyGame;
use crate::waiting;

/// Iterates over the games of a list, a table, JSON Lines, SGF or psq, gzipped or not.
///
/// A malformed game raises `MalformedError`, and the iterator can then go on. With `malformed="warn"`
/// it is left out with a warning. The other keywords are the options of `supertoe batch`.
///
///     >>> _ = Path("games.csv").write_text("black,white,moves\nAnn,Bo,h8 i9\nBo,Ann,h8 z1\n")
///     >>> games = read("games.csv", variant="gomoku")
///     >>> next(games)
///     <Game on line 2: 15x15k5, 2 moves, result unfinished>
///     >>> next(games)
///     Traceback (most recent call last):
///       ...
///     supertoe.MalformedError: games.csv:3:11: move 2: `z1` is off the 15x15 board ...
#[pyfunction]
#[pyo3(signature = (
    path, *, variant=None, notation=None, encoding=None, depth=None, column=None, input_format=None,
    whole_files=false, malformed="raise",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    variant: Option<&str>,
    notation: Option<&str>,
    encoding: Option<&str>,
    depth: Option<Integer>,
    column: Option<&str>,
    input_format: Option<&str>,
    whole_files: bool,
    malformed: &str,
) -> PyResult<PyReader> {
    let parser = Reading::new(variant, notation, depth)?.parser()?;
    let malformed = arguments::one_of("malformed", malformed, &["raise", "warn"])?;
    let name = path.to_string_lossy().into_owned();
    let file = waiting::open(py, path).map_err(|error| unreadable(&name, error))?;
    let mut reader = Reader::new(file).for_parser(&parser);
    if let Some(label) = encoding {
        reader = reader.encoding(arguments::parsed("encoding", label)?);
    }
    if let Some(name) = column {
        reader = reader.column(name);
    }
    if let Some(kind) = input_format {
        reader = reader.kind(arguments::one_of("input_format", kind, FileKind::LIST)?);
    }
    if whole_files {
        reader = reader.whole();
    }
    Ok(PyReader {
        reader: Mutex::new(Some(reader)),
        referee: BatchReferee::new(parser),
        // Python keeps every warning that it has shown, so faults that warn count toward the limit.
        findings: Findings::new(name, WORDING).lenient(malformed == "warn"),
        queue: VecDeque::new(),
    })
}

/// The iterator that `read` returns. Its file is closed at the end, or when it is dropped.
#[pyclass(module = "supertoe", name = "Reader")]
pub struct PyReader {
    /// It is `None` after the file's end, or its failure. The mutex only makes it `Sync`.
    reader: Mutex<Option<Reader<'static>>>,
    referee: BatchReferee,
    findings: Findings,
    /// What has been read and not yet handed out. A warning comes before its game, so no game is lost
    /// where warnings are errors.
    queue: VecDeque<Item>,
}

enum Item {
    Game(PyGame),
    /// A message, with its line and column.
    Fault(String, (u64, usize)),
    Warning(String),
}

impl Item {
    fn of(finding: Finding<'_>) -> Self {
        match finding {
            Finding::Game(line, game) => Self::Game(PyGame::new(line, game)),
            Finding::Fault(line, error, message) => {
                Self::Fault(message, (line + error.line() as u64 - 1, error.column()))
            }
            Finding::Warning(message) => Self::Warning(message),
        }
    }
}

#[pymethods]
impl PyReader {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PyGame>> {
        loop {
            match self.queue.pop_front() {
                Some(Item::Game(game)) => return Ok(Some(game)),
                Some(Item::Fault(message, at)) => {
                    return Err(errors::malformed(py, &message, Some(at)));
                }
                Some(Item::Warning(message)) => warn(py, &message)?,
                None if self.read_block()? => {}
                None => return Ok(None),
            }
        }
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Reader of {}>", PyString::new(py, self.findings.file()).repr()?))
    }
}

impl PyReader {
    /// Reads on. Returns `false` if the file had ended before.
    fn read_block(&mut self) -> PyResult<bool> {
        let slot = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(mut reader) = slot.take() else { return Ok(false) };
        match reader.read() {
            Ok(Some(block)) => {
                for entry in block.entries() {
                    let keep = |finding: Finding<'_>| self.queue.push_back(Item::of(finding));
                    self.findings.add(block, entry, &entry.read(&mut self.referee), keep);
                }
            }
            Ok(None) => {
                self.queue.extend(self.findings.finish("`whole_files=True`").map(Item::Warning));
                return Ok(true);
            }
            Err(error) => return Err(unreadable(self.findings.file(), error)),
        }
        *slot = Some(reader);
        Ok(true)
    }
}

/// Python's own exception if the `error` holds one, or else an `OSError` as from `open`.
fn unreadable(file: &str, error: io::Error) -> PyErr {
    error.downcast().unwrap_or_else(|error| match error.raw_os_error() {
        // The code goes first on Unix, and last on Windows. It chooses the exception's class.
        Some(code) => {
            let cause = error.to_string().replace(&format!(" (os error {code})"), "");
            PyOSError::new_err((code, cause, file.to_owned(), code))
        }
        None => PyOSError::new_err(format!("can't read {}: {error}", escape::controls(file))),
    })
}
