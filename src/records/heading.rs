//! A table's header with the rows above it, as the only entry of a block.

use super::draft::Draft;
use super::kind::{self, Extent, Kind};
use super::{SkipReason, Skipped, Warning};
use crate::fast::FastParser;
use crate::notation::Parser;

#[derive(Debug)]
pub(super) struct Heading(pub(super) Option<Warning>);

impl Kind for Heading {
    fn name(&self) -> &'static str {
        "a header"
    }

    fn extent(&self) -> Extent {
        Extent::Free
    }

    fn skip(&self, _: &[u8]) -> Option<Skipped> {
        Some(Skipped { reason: SkipReason::Header, warning: self.0 })
    }

    fn parse<'a>(&self, entry: &'a [u8], _: &mut FastParser) -> Draft<'a> {
        no_game(entry)
    }

    fn find_move(&self, _: &[u8], _: &Parser, _: usize) -> Option<usize> {
        None
    }
}

/// What a `header` is when it is taken for a game.
pub(super) fn no_game<'a>(header: &[u8]) -> Draft<'a> {
    Draft::of_fault(header, kind::fault("a header is no game", 0..0))
}
