//! Files of records as people save them: encodings, line endings and comments.
//!
//! ```
//! use supertoe::records::{Block, Blocks, decode};
//!
//! let file = decode(Box::new(&b"\xEF\xBB\xBFCC, NW # first\r\n"[..]))?;
//! let (mut blocks, mut block) = (Blocks::new(file, 4096), Block::default());
//! assert!(blocks.read(&mut block)?);
//!
//! let line = block.lines().next().unwrap();
//! assert_eq!((line.record(), line.label().unwrap()), (&b"CC, NW "[..], "first".into()));
//! # Ok::<(), std::io::Error>(())
//! ```

#![allow(missing_docs, clippy::must_use_candidate, clippy::missing_errors_doc)]

mod blocks;
mod encoding;
mod line;
mod whole;

pub use blocks::{Block, Blocks, Lines};
pub use encoding::{Stream, decode};
pub use line::{CellError, Line};
pub use whole::Whole;
