//! Files of games as people save them, read as a stream in bounded memory.
//!
//! A [`Reader`] cuts a file into [`Block`]s of whole games, which other threads may then parse.
//!
//! ```
//! use supertoe::records::Reader;
//! use supertoe::{Parser, Variant};
//!
//! let mut reader = Reader::new(&b"\xEF\xBB\xBFCC, NW # first\r\n3x3: 5\r\n"[..]);
//! let (mut parser, mut games) = (Parser::new(Variant::FREE), Vec::new());
//! while let Some(block) = reader.read()? {
//!     for entry in block.entries() {
//!         let game = entry.parse(&mut parser);
//!         games.push(format!("{}: {} {:?}", entry.line(), game.record?, game.label));
//!     }
//! }
//! assert_eq!(games, [r#"1: free: CC, NW Some("first")"#, "2: 3x3k3: b2 None"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binary;
mod block;
mod encoding;
mod game;
mod kind;
mod list;
mod reader;
mod sniff;
mod whole;

pub use block::{Block, Entry};
pub use game::{Game, Warning};
pub use reader::Reader;
