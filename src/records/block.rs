//! Some consecutive entries of a file.

use std::ops::Range;
use std::sync::Arc;

use super::Entry;
use super::kind::Kind;
use super::list::{self, List};

/// Some consecutive entries of a file.
#[derive(Clone, Debug)]
pub struct Block {
    pub(super) kind: Arc<dyn Kind>,
    /// The entries, and perhaps other text around them.
    pub(super) text: Vec<u8>,
    pub(super) spans: Vec<Span>,
    /// Whether it is of a plain list and has no comment, so that none need be looked for in each
    /// line.
    pub(super) is_bare: bool,
}

/// Where an entry is in a block's text, and in its file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) line: u64,
    /// The characters before it on its line.
    pub(super) indent: usize,
}

impl Block {
    /// The entries in order.
    #[must_use]
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = Entry<'_>> {
        self.spans.iter().map(|&Span { start, end, line, indent }| {
            let text = &self.text[start as usize..end as usize];
            Entry { kind: &*self.kind, text, line, indent, is_bare: self.is_bare }
        })
    }

    /// Whether it is of a plain list, where the lines could also be the parts of one game.
    #[must_use]
    pub fn is_plain(&self) -> bool {
        self.kind.name() == list::NAME
    }

    /// How many bytes of the file the entries take.
    #[must_use]
    pub fn size(&self) -> usize {
        self.range().len()
    }

    /// Becomes a copy of just the entries of `source`, in the memory that it already has.
    pub fn copy_from(&mut self, source: &Self) {
        let range = source.range();
        let moved = |&span: &Span| {
            let [start, end] = [span.start, span.end].map(|offset| offset - range.start as u32);
            Span { start, end, ..span }
        };
        (self.kind, self.is_bare) = (Arc::clone(&source.kind), source.is_bare);
        self.spans.splice(.., source.spans.iter().map(moved));
        source.text[range].clone_into(&mut self.text);
    }

    pub(super) fn range(&self) -> Range<usize> {
        let ends = self.spans.first().zip(self.spans.last());
        ends.map_or(0..0, |(first, last)| first.start as usize..last.end as usize)
    }
}

/// A block without entries.
impl Default for Block {
    fn default() -> Self {
        Self { kind: Arc::new(List), text: Vec::new(), spans: Vec::new(), is_bare: false }
    }
}
