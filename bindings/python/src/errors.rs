//! Exceptions and warnings, with the command's messages.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use supertoe::message::{self, Wording};
use supertoe::report::Origin;
use supertoe::{ParseError, Reason};

/// How the library's advice names Python's arguments.
pub const WORDING: Wording = Wording {
    option: |name, value| format!("`{}`", keyword(name, value)),
    several_games: "`supertoe.read` reads one game a line",
    one_of_several: None,
};

/// The same for a function that has no keywords for reading moves, but takes a `Position`.
pub const WORDING_OF_POSITION: Wording = Wording {
    option: |name, value| format!("`Position(…, {})`", keyword(name, value)),
    ..WORDING
};

/// Where a record that is given as a string comes from.
pub const ARGUMENT: Origin<'_> = Origin::new("", 1);

/// A `ValueError`.
pub fn invalid(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// A `MalformedError` with its line and column, if it has a place.
pub fn malformed(py: Python<'_>, message: &str, place: Option<(u64, usize)>) -> PyErr {
    let (line, column) = place.unzip();
    raise(py, "MalformedError", message, |error| {
        error.setattr("line", line)?;
        error.setattr("column", column)
    })
}

/// The `MalformedError` for an `error` in a string.
pub fn malformed_argument(py: Python<'_>, error: &ParseError, hint: Option<String>) -> PyErr {
    let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
    let message = message::headline(ARGUMENT, error) + &hint;
    malformed(py, &message, Some((error.line() as u64, error.column())))
}

/// An `IllegalMoveError`.
pub fn illegal(py: Python<'_>, message: impl Display, reason: Reason) -> PyErr {
    raise(py, "IllegalMoveError", &message.to_string(), |error| {
        error.setattr("reason", reason.name())
    })
}

/// Gives a `RecordWarning` to the caller, which fails if warnings are errors.
pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message, class(py, "RecordWarning")?)).map(drop)
}

fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("supertoe._errors")?.getattr(name)
}

/// An exception of the class with this `name`, which `fill` gives its attributes.
fn raise(
    py: Python<'_>,
    name: &str,
    message: &str,
    fill: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<()>,
) -> PyErr {
    let exception = class(py, name).and_then(|class| class.call1((message,)));
    let filled = exception.and_then(|exception| fill(&exception).map(|()| exception));
    filled.map_or_else(|error| error, PyErr::from_value)
}

/// An option of the command with its `value`, as a keyword argument.
fn keyword(option: &str, value: &str) -> String {
    let is_placeholder = value.chars().all(char::is_uppercase);
    let quote = if is_placeholder { "" } else { "\"" };
    format!("{}={quote}{value}{quote}", option.replace('-', "_"))
}
