//! The positions that games start from.

mod balanced;
mod random;
mod source;

pub use balanced::Schedule;
pub use source::Openings;
