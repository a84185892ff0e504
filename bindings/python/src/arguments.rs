//! The arguments that functions share, checked and turned into the library's values.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt};
use supertoe::message::Wording;
use supertoe::{GameOptions, Notation, Parser, Reason, Variant, escape};

use crate::errors::{WORDING, WORDING_OF_POSITION, illegal, invalid};

/// An integer as Python gives it. It is wide, so that one out of range gets a message of ours.
pub type Integer = i128;

/// The argument with this `name`, as a number from `least` up.
pub fn integer(name: &str, value: Integer, least: u64) -> PyResult<u64> {
    let number = u64::try_from(value).ok().filter(|&number| number >= least);
    number.ok_or_else(|| {
        invalid(format!("{name}={value} is out of range: it is from {least} to 2**64 - 1"))
    })
}

/// The same, as a count of things in memory.
pub fn count(name: &str, value: Integer, least: u64) -> PyResult<usize> {
    integer(name, value, least).map(|number| usize::try_from(number).unwrap_or(usize::MAX))
}

/// A depth, whose range the library checks.
pub fn depth(value: Integer) -> usize {
    usize::try_from(value).unwrap_or(0)
}

/// An action, which may be off the board: any integer but a `bool`.
#[inline]
pub fn action(given: &Bound<'_, PyAny>) -> PyResult<i64> {
    let is_integer = given.is_exact_instance_of::<PyInt>()
        || !given.is_instance_of::<PyBool>()
            && given.hasattr(pyo3::intern!(given.py(), "__index__"))?;
    if !is_integer {
        let kind = given.get_type().name()?;
        return Err(PyTypeError::new_err(format!("an action is an integer, not {kind}")));
    }
    given.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(given.py()) {
            illegal(given.py(), "the action is not on this board", Reason::OffBoard)
        } else {
            error
        }
    })
}

/// The `seed`, or a random one.
pub fn seed(seed: Option<Integer>) -> PyResult<u64> {
    seed.map_or_else(|| Ok(RandomState::new().hash_one(())), |seed| integer("seed", seed, 0))
}

/// Parses the argument with this `name`.
pub fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| unknown(name, text, error))
}

/// The one of the `choices` that the argument with this `name` names.
pub fn one_of<T: Copy + Display>(name: &str, text: &str, choices: &[T]) -> PyResult<T> {
    let names: Vec<_> = choices.iter().map(T::to_string).collect();
    let index = names.iter().position(|choice| choice == text);
    let chosen = index.map(|index| choices[index]);
    chosen.ok_or_else(|| unknown(name, text, format!("it is one of {}", names.join(", "))))
}

fn unknown(name: &str, text: &str, cause: impl Display) -> PyErr {
    invalid(format!("invalid {name} `{}`: {cause}", escape::controls(text)))
}

/// How to read moves.
#[derive(Clone, Copy)]
pub struct Reading {
    pub variant: Option<Variant>,
    pub notation: Option<Notation>,
    pub depth: Option<usize>,
    pub wording: &'static Wording,
}

/// That of a function without these keywords.
impl Default for Reading {
    fn default() -> Self {
        Self { variant: None, notation: None, depth: None, wording: &WORDING_OF_POSITION }
    }
}

impl Reading {
    pub fn new(
        variant: Option<&str>,
        notation: Option<&str>,
        depth: Option<Integer>,
    ) -> PyResult<Self> {
        Ok(Self {
            variant: variant.map(|name| parsed("variant", name)).transpose()?,
            notation: notation.map(|name| one_of("notation", name, Notation::LIST)).transpose()?,
            depth: depth.map(self::depth),
            wording: &WORDING,
        })
    }

    /// The library's options for a game that may start from a `position`.
    pub fn options(self, position: Option<&str>) -> GameOptions<'_> {
        let Self { variant, notation, depth, .. } = self;
        GameOptions { variant: variant.unwrap_or_default(), notation, depth, position }
    }

    pub fn parser(self) -> PyResult<Parser> {
        self.options(None).parser().map_err(invalid)
    }
}
