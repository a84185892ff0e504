//! `judge`: the main job.

use pyo3::prelude::*;
use supertoe::message;
use supertoe::report::{Format, Writer};

use crate::arguments::{Integer, Reading};
use crate::errors::{ARGUMENT, warn};
use crate::{loads, record};

/// Replays a record, and reports who won what and which moves were rejected.
///
/// `variant` is that of a record without a prefix, `notation` says how its moves are written, and
/// `depth` is that of a nested board where the moves can't show it. A malformed record raises
/// `MalformedError`.
///
///     >>> report = judge("CC, CC, NW, NC, NE, SC")
///     >>> print(report)
///     CC, NC, SC
///     CC, NC, SC
///     1, 0
///     >>> report.result, report.rejected
///     ('x', [{'index': 2, 'move': 'CC', 'player': 'o', 'reason': 'occupied'}])
#[pyfunction]
#[pyo3(signature = (record, *, variant=None, notation=None, depth=None))]
pub fn judge<'py>(
    record: &Bound<'py, PyAny>,
    variant: Option<&str>,
    notation: Option<&str>,
    depth: Option<Integer>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = record.py();
    let game = record::game(record, Reading::new(variant, notation, depth)?)?;
    message::contradiction(ARGUMENT, &game).map_or(Ok(()), |note| warn(py, &note))?;

    let mut json = Vec::new();
    let mut writer = Writer::new(Format::JSON, &mut json);
    writer.single(ARGUMENT, &game).and_then(|()| writer.flush())?;
    // It is filled as by `pickle`, since a dataclass's `__init__` is Python's code.
    let class = py.import("supertoe._report")?.getattr("Report")?;
    let report = class.call_method1("__new__", (&class,))?;
    let fields = report.getattr("__dict__")?;
    fields.call_method1("update", (loads(py, &json)?,))?;
    fields.set_item("_lines", game.report().three_lines().trim_end())?;
    Ok(report)
}
