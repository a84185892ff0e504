//! `supertoe convert`, and how it selects games.

mod command;
mod converter;
mod selection;
mod symmetry;

pub use command::ConvertArgs;
