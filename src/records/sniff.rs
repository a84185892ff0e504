//! Tells the kind of a file from its start.

use std::sync::Arc;

use super::binary::Binary;
use super::kind::Kind;
use super::list::List;
use super::whole::Whole;

/// The most text that is looked at.
const MAX_HEAD: usize = 64 << 10;

/// What the caller takes a file for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Expectation {
    #[default]
    Anything,
    /// Anything, but a plain list is one game.
    Whole,
    List,
}

/// The kind of the file that starts with `head`, or `None` if that takes more of it to tell.
pub(super) fn kind(head: &[u8], ended: bool, expectation: Expectation) -> Option<Arc<dyn Kind>> {
    if expectation == Expectation::List {
        return Some(Arc::new(List));
    }
    if !ended && head.len() < MAX_HEAD && memchr::memchr2(b'\n', b'\r', head).is_none() {
        return None;
    }
    Some(match Binary::recognize(&head[..head.len().min(MAX_HEAD)]) {
        Some(binary) => Arc::new(binary),
        None if expectation == Expectation::Whole => Arc::new(Whole),
        None => Arc::new(List),
    })
}
