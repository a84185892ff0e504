//! Observations as NumPy's arrays, and actions from them.

use numpy::ndarray::{Array, Dimension, IntoDimension};
use numpy::{
    IntoPyArray, PyArray, PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;
use supertoe::env::Env;

use crate::arguments;
use crate::errors::invalid;

/// Imports NumPy. Without this, the `numpy` crate panics if the first import fails or is interrupted.
pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

/// The height and the width of a game's grid.
pub fn shape(game: &Env) -> (usize, usize) {
    let grid = game.position().record().grid();
    (grid.height() as usize, grid.width() as usize)
}

/// The observations of the `games`, in a new array of this `shape`.
pub fn observations<'py, D: Dimension>(
    py: Python<'py>,
    games: &[Env],
    shape: impl IntoDimension<Dim = D>,
) -> PyResult<Bound<'py, PyArray<i8, D>>> {
    numpy(py)?;
    let shape = shape.into_dimension();
    let mut values = Vec::new();
    let reserved = values.try_reserve_exact(shape.size());
    reserved.map_err(|_| PyMemoryError::new_err("there is no memory for the observations"))?;
    for plane in games.iter().flat_map(Env::observation) {
        values.extend_from_slice(plane);
    }
    Ok(Array::from_shape_vec(shape, values).map_err(invalid)?.into_pyarray(py))
}

/// An action for each of `count` games, from any array or sequence of integers.
pub fn actions(given: &Bound<'_, PyAny>, count: usize) -> PyResult<Vec<i64>> {
    let array = numpy(given.py())?.call_method1("asanyarray", (given,))?;
    if array.cast::<PyUntypedArray>()?.shape() != [count] {
        let shape = array.getattr("shape")?;
        return Err(invalid(format!("the actions have shape {shape}, and must have ({count},)")));
    }
    // The usual array is copied whole. A subclass may have a mask, and a list a `bool`.
    if let Ok(plain) = given.cast::<PyArray1<i64>>()
        && given.is_exact_instance_of::<PyUntypedArray>()
        && let Ok(actions) = plain.to_vec()
    {
        return Ok(actions);
    }
    let items =
        if given.is_instance_of::<PyList>() { given } else { &array.call_method0("tolist")? };
    items.try_iter()?.map(|item| arguments::action(&item?)).collect()
}
