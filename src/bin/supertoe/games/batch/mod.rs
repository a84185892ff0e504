//! `supertoe batch`.

mod command;
mod judge;

pub use command::BatchArgs;
