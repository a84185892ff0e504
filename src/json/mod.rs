//! Positions, replies and analyses as the command's JSON has them. Write them with `serde_json`, or
//! with [`escape::json_line`](crate::escape::json_line).
//!
//! ```
//! let position = supertoe::Position::new("2x1k2".parse()?, 1)?;
//! let json = serde_json::to_value(supertoe::json::position(&position, Default::default()))?;
//! assert_eq!(json["legal"], serde_json::json!(["a1", "b1"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "engine")]
mod engine;

use serde::Serialize;

use crate::game::Position;
use crate::notation::{MAX_WRITTEN_DEPTH, Notation};
use crate::report::result_name;
#[cfg(feature = "engine")]
pub use engine::{reply, rows};

#[derive(Serialize)]
struct PositionObject {
    variant: String,
    depth: usize,
    /// `None` if it would not read back.
    position: Option<String>,
    turn: &'static str,
    result: &'static str,
    sent_to: Option<String>,
    legal: Vec<String>,
}

/// A position with its legal moves, as `show` gives it, or `None` if it is deeper than 3.
#[must_use]
pub fn position(position: &Position, notation: Notation) -> Option<impl Serialize + use<>> {
    if position.depth() > MAX_WRITTEN_DEPTH {
        return None;
    }
    let legal = position.legal_moves().filter(|_| position.outcome().is_none());
    Some(PositionObject {
        variant: position.variant().to_string(),
        depth: position.depth(),
        position: position.exact_fen(),
        turn: position.turn().name(),
        result: result_name(position.outcome()),
        sent_to: position.sent_to().map(|board| board.to_string()),
        legal: legal.map(|square| notation.name(position.variant(), square)).collect(),
    })
}
