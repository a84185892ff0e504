//! Games as numbers, for programs that learn to play.
//!
//! An *action* is `row * width + column` on the whole [`Grid`](crate::Grid), from 0 at the top left.
//! An *observation* is three planes of that grid, of 0 and 1: the marks of the side to move, the other
//! side's, and the legal squares.
//!
//! ```
//! use supertoe::env::{Env, VectorEnv};
//!
//! let start = Env::new(supertoe::Variant::ULTIMATE.into())?;
//! let mut games = VectorEnv::new(start, 100, 1);
//! let actions = games.random_actions();
//! let rewards = games.step(&actions)?;
//!
//! assert_eq!(rewards, [None; 100], "no game ends with its first move");
//! assert!(games.games().iter().all(|game| game.legal_actions().len() <= 9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod single;
mod vector;

pub use single::{ActionError, Env, TooDeep};
pub use vector::{StepError, VectorEnv};
