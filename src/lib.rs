//! A referee for nested ("super") tic-tac-toe of any depth, and for K in a row on flat boards.
//!
//! Parse a [`Record`], then [`judge`] it:
//!
//! ```
//! use supertoe::{Outcome, Player, Reason, Record, judge};
//!
//! let record: Record = "NW, NW, CC, CW, NE, SW".parse()?;
//! let report = judge(&record);
//!
//! assert_eq!(report.outcome, Some(Outcome::Won(Player::X)));
//! assert_eq!(format!("{:?}", report.large), "[NW, CW, SW]");
//! assert_eq!(report.rejected[0].reason, Reason::Occupied);
//! # Ok::<(), supertoe::ParseError>(())
//! ```
//!
//! A [`Parser`] and a [`Referee`] do the same for many records without allocating, and a
//! [`Position`] takes one move at a time, from a person or an [`opponent`]. A [`Generator`] makes
//! random games. The library does no input or output.

mod board;
mod dice;
mod generator;
mod notation;
pub mod opponent;
mod position;
mod referee;

pub use board::{Outcome, Player, Reason, Size, Square, Variant, VariantError};
pub use generator::{Generator, Stop};
pub use notation::{ParseError, Parser, Record};
pub use position::Position;
pub use referee::{Referee, Rejection, Report, judge};
