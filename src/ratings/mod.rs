//! What games say about their players' strength, in logistic Elo.
//!
//! ```
//! use supertoe::ratings::{Score, Scoreboard};
//!
//! let mut scoreboard = Scoreboard::default();
//! scoreboard.add(["Ann", "Bo"], Score { wins: 70, draws: 10, losses: 20 });
//! let leader = &scoreboard.rank()[0];
//! assert_eq!((leader.name, leader.elo), ("Ann", Some((95.42, 39.32))));
//! ```

mod elo;
mod model;
mod pairs;
mod ranking;
mod sprt;

pub use elo::{elo, rounded, score_of};
pub use model::{Encounter, Rating, rate};
pub use pairs::{Interval, Pairs};
pub use ranking::{Score, Scoreboard, Standing};
pub use sprt::{Sprt, Verdict};
