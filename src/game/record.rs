//! A variant and a list of moves.

use std::hash::{Hash, Hasher};

use crate::rules::{AnyBoard, Grid, Square, Variant};

/// A variant and a list of moves that are well formed for it, whether legal or not.
///
/// Records are equal if their variants and moves are, and every record parses back from what it
/// prints.
///
/// ```
/// use supertoe::Record;
///
/// let record: Record = "3X3: 5 1 9".parse()?;
/// assert_eq!(record.to_string(), "3x3k3: b2, a3, c1");
///
/// let empty = Record::new(record.variant(), [])?;
/// assert_eq!(empty.to_string().parse(), Ok(empty));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Record {
    pub(crate) variant: Variant,
    pub(crate) depth: usize,
    pub(crate) moves: Vec<Square>,
}

/// A move is no innermost square of its record's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {square}, is not a square of this game")]
#[non_exhaustive]
pub struct RecordError {
    /// The move's number, from 1.
    pub number: usize,
    /// The move.
    pub square: Square,
}

impl Record {
    /// The record of `moves`. On nested boards, the first move sets the depth.
    ///
    /// ```
    /// use supertoe::{Record, Variant};
    ///
    /// let record = Record::new(Variant::ULTIMATE, ["CC.NW".parse()?, "NW.SE".parse()?])?;
    /// assert_eq!(record.to_string(), "ultimate: CC.NW, NW.SE");
    /// assert!(Record::new(Variant::ULTIMATE, ["h8".parse()?]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails at the first move that is off the board or has another depth.
    pub fn new(
        variant: Variant,
        moves: impl IntoIterator<Item = Square>,
    ) -> Result<Self, RecordError> {
        let moves: Vec<_> = moves.into_iter().collect();
        let steps = moves.first().map(|first| first.steps().count());
        let depth = steps.filter(|&steps| variant.check_depth(steps).is_ok()).unwrap_or(1);
        let board = AnyBoard::new(variant, depth);
        match moves.iter().position(|&square| !board.fits(square)) {
            Some(index) => Err(RecordError { number: index + 1, square: moves[index] }),
            None => Ok(Self { variant, depth, moves }),
        }
    }

    pub(crate) fn empty(variant: Variant, depth: usize) -> Self {
        Self { variant, depth, moves: Vec::new() }
    }

    /// Becomes an empty record, and keeps its memory.
    #[inline]
    pub(crate) fn clear(&mut self, variant: Variant) {
        self.moves.clear();
        self.variant = variant;
        self.depth = 1;
    }

    /// The variant that the record names, or else the one that it was parsed with.
    #[must_use]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number of steps in every move: 1 on a flat board, or if nothing has set it.
    #[must_use]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The columns and rows of its board.
    #[must_use]
    pub fn grid(&self) -> Grid {
        Grid::new(self.variant, self.depth)
    }

    /// The moves in order.
    #[must_use]
    pub fn moves(&self) -> &[Square] {
        &self.moves
    }
}

/// The depth is left out: the moves imply it, and a record without moves does not print it.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        (self.variant, &self.moves) == (other.variant, &other.moves)
    }
}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.variant, &self.moves).hash(state);
    }
}
