//! Files as people save them: encodings, line endings and comments.

mod blocks;
mod encoding;
mod line;
mod whole;

pub use blocks::{Block, Blocks, Lines};
pub use encoding::{Stream, decode};
pub use line::{CellError, Line};
pub use whole::Whole;
