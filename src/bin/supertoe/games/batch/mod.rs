//! `supertoe batch`, and the threads that judge its games.

mod collector;
mod command;
mod judge;
mod reorder;
mod shape;
mod workers;

pub use command::BatchArgs;
