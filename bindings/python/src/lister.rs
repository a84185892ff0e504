//! Python's lists of actions, made quickly.

use pyo3::prelude::*;
use pyo3::types::PyList;

/// A list shorter than this is always filled anew.
const SHORT: usize = 32;

/// Makes one list of actions after another.
///
/// Python copies a list several times faster than its stable interface lets one be filled, and on a
/// flat board each list is mostly the last one less a square. So that one is kept, where Python's code
/// can't change it.
#[derive(Default)]
pub struct Lister(Option<(Vec<u16>, Py<PyList>)>);

impl Lister {
    /// A new list of these `actions`.
    #[inline]
    pub fn list<'py>(&mut self, py: Python<'py>, actions: &[u16]) -> PyResult<Bound<'py, PyList>> {
        if actions.len() < SHORT {
            return PyList::new(py, actions);
        }
        let kept = if let Some((known, list)) = &mut self.0
            && let Some(index) = removed(known, actions)
        {
            list.bind(py).del_item(index)?;
            known.remove(index);
            list
        } else {
            &self.0.insert((actions.into(), PyList::new(py, actions)?.unbind())).1
        };
        Ok(kept.bind(py).get_slice(0, actions.len()))
    }
}

/// The index of the one action that `after` lacks of `before`, if that is all the difference.
fn removed(before: &[u16], after: &[u16]) -> Option<usize> {
    if before.len() != after.len() + 1 {
        return None;
    }
    let index = before.iter().zip(after).take_while(|(before, after)| before == after).count();
    (before[index + 1..] == after[index..]).then_some(index)
}
