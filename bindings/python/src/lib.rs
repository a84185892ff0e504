//! `supertoe._native`, which the Python package re-exports. It turns Python's values into the
//! library's, calls that, and turns back what comes.
//!
//! The doc comments of what Python sees are its docstrings, so their examples are in Python.
//! `_native.pyi` has the types.

mod arguments;
mod arrays;
mod errors;
mod findings;
mod game;
mod judge;
mod lister;
mod position;
mod read;
mod record;
mod search;
mod vector;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        game::PyGame,
        judge::judge,
        position::PyPosition,
        read::{PyReader, read},
        search::{analyze, best},
        vector::PyVectorEnv,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python has this name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

/// Python's value of some JSON.
fn from_json<'py>(py: Python<'py>, json: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json,))
}
