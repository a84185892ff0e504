//! What a game can lose on its way from one file to another.

use std::collections::BTreeSet;
use std::fmt;

/// A kind of thing that a file held, and that will not read back from another.
///
/// `Display` gives a plural noun for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The variant, which the reader will have to be told.
    Variant,
    /// The depth, likewise.
    Depth,
    /// Moves that were rejected.
    RejectedMoves,
    /// The names of the players.
    Players,
    /// A stated result.
    Result,
    /// The way in which the game ended.
    Ending,
    /// The label, or a title beside it.
    Label,
    /// Comments on the game or on its moves.
    Comments,
    /// The times of moves, or the clocks.
    Times,
    /// Moves that were not on the main line.
    Variations,
    /// Any other property, column or member.
    Other,
}

/// All that a game has lost.
pub type Losses = BTreeSet<Loss>;

/// Those of some `losses` that are marked as real.
pub(super) fn those(losses: impl IntoIterator<Item = (Loss, bool)>) -> Losses {
    let mut set = Losses::new();
    set.extend(losses.into_iter().filter_map(|(loss, is_real)| is_real.then_some(loss)));
    set
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Variant => "variants",
            Self::Depth => "depths",
            Self::RejectedMoves => "rejected moves",
            Self::Players => "players' names",
            Self::Result => "stated results",
            Self::Ending => "endings",
            Self::Label => "labels",
            Self::Comments => "comments",
            Self::Times => "times",
            Self::Variations => "variations",
            Self::Other => "other details",
        })
    }
}
