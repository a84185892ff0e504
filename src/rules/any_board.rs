//! The board that a variant is played on.

use std::ops::{Deref, DerefMut};

use super::flat::FlatBoard;
use super::nested::NestedBoard;
use super::{Board, Rules, Variant};

/// A board of whichever kind a variant needs.
#[derive(Clone, Debug)]
pub(crate) enum AnyBoard {
    Nested(Box<NestedBoard>),
    Flat(Box<FlatBoard>),
}

impl AnyBoard {
    /// The empty board of `variant`, which must allow `depth`.
    pub(crate) fn new(variant: Variant, depth: usize) -> Self {
        match variant.rules() {
            Rules::Nested(rules) => Self::Nested(Box::new(NestedBoard::new(rules, depth))),
            Rules::Flat(rules) => Self::Flat(Box::new(FlatBoard::new(rules))),
        }
    }

    /// Becomes what [`new`](Self::new) would return, keeping its memory where it can.
    pub(crate) fn reset(&mut self, variant: Variant, depth: usize) {
        match (&mut *self, variant.rules()) {
            (Self::Nested(board), Rules::Nested(rules)) => board.reset(rules, depth),
            (Self::Flat(board), Rules::Flat(rules)) => board.reset(rules),
            _ => *self = Self::new(variant, depth),
        }
    }
}

impl Deref for AnyBoard {
    type Target = dyn Board;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Nested(board) => &**board,
            Self::Flat(board) => &**board,
        }
    }
}

impl DerefMut for AnyBoard {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Nested(board) => &mut **board,
            Self::Flat(board) => &mut **board,
        }
    }
}
