//! `read`: the games of a file, as a stream.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use supertoe::records::{FileKind, Reader};
use supertoe::{BatchReferee, escape};

use crate::arguments::{self, Integer, Reading};
use crate::errors::{malformed, warn};
use crate::findings::{Finding, Findings};
use crate::game::PyGame;

/// Iterates over the games of a list, a table, JSON Lines, SGF or psq, gzipped or not.
///
/// A malformed game raises `MalformedError`, and the iterator can then go on. The keywords are the
/// options of `supertoe batch`.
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
    whole_files=false,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read(
    path: &Bound<'_, PyAny>,
    variant: Option<&str>,
    notation: Option<&str>,
    encoding: Option<&str>,
    depth: Option<Integer>,
    column: Option<&str>,
    input_format: Option<&str>,
    whole_files: bool,
) -> PyResult<PyReader> {
    let py = path.py();
    let parser = Reading::new(variant, notation, depth)?.parser()?;
    let name = py.import("os")?.call_method1("fsdecode", (path,))?.cast_into::<PyString>()?;
    let file = File(py.import("io")?.call_method1("FileIO", (&name,))?.unbind());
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
        found: Findings::new(name.to_string_lossy().into()),
    })
}

/// A file that Python has opened. So its errors are Python's own, other threads run while it waits,
/// and Ctrl-C ends the wait.
struct File(Py<PyAny>);

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            py.check_signals()?;
            let bytes = self.0.bind(py).call_method1("read", (buffer.len(),))?;
            bytes.cast::<PyBytes>().map_err(PyErr::from)?.as_bytes().read(buffer)
        })
    }
}

impl Drop for File {
    fn drop(&mut self) {
        Python::try_attach(|py| {
            // The file may be dropped while an exception is on its way up.
            let pending = PyErr::take(py);
            let _ = self.0.call_method0(py, "close");
            pending.inspect(|error| error.clone_ref(py).restore(py));
        });
    }
}

/// The iterator that `read` returns. Its file is closed at the end, or when it is dropped.
#[pyclass(module = "supertoe", name = "Reader")]
pub struct PyReader {
    /// It is `None` after the file's end, or its failure. The mutex only makes it `Sync`.
    reader: Mutex<Option<Reader<'static>>>,
    referee: BatchReferee,
    found: Findings,
}

#[pymethods]
impl PyReader {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PyGame>> {
        loop {
            match self.found.queue.pop_front() {
                Some(Finding::Game(game)) => return Ok(Some(game)),
                Some(Finding::Fault(message, at)) => return Err(malformed(py, &message, Some(at))),
                Some(Finding::Warning(message)) => warn(py, &message)?,
                None if self.read_block()? => {}
                None => return Ok(None),
            }
        }
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Reader of {}>", PyString::new(py, &self.found.file).repr()?))
    }
}

impl PyReader {
    /// Reads on. Returns `false` if the file had ended before.
    fn read_block(&mut self) -> PyResult<bool> {
        let slot = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(mut reader) = slot.take() else { return Ok(false) };
        match reader.read() {
            Ok(Some(block)) => self.found.add(block, &mut self.referee),
            Ok(None) => {
                self.found.finish();
                return Ok(true);
            }
            Err(error) => return Err(unreadable(&self.found.file, error)),
        }
        *slot = Some(reader);
        Ok(true)
    }
}

/// Python's own exception if the `error` holds one, or else an `OSError` that names the `file`.
fn unreadable(file: &str, error: io::Error) -> PyErr {
    error.downcast().unwrap_or_else(|error| {
        PyOSError::new_err(format!("can't read {}: {error}", escape::controls(file)))
    })
}
