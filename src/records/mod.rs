//! Files of games as people save them, read as a stream in bounded memory.
//!
//! A [`Reader`] tells a plain list, a table, JSON Lines, SGF and psq apart by their content,
//! gzipped or not. [`Reader::games`] is an iterator over a file's games, and a [`Format`] writes
//! games. For speed, a reader also cuts a file into [`Block`]s of whole games, which other threads
//! may parse:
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

mod block;
mod encoding;
mod export;
mod format;
mod game;
mod games;
mod heading;
mod json;
mod kind;
mod list;
mod psq;
mod reader;
mod row;
mod sgf;
mod sniff;
mod table;
mod unreadable;
mod whole;

pub use block::{Block, Entry};
pub use export::{Export, ExportError};
pub use format::Format;
pub use game::{Game, Warning, WarningKind};
pub use games::OwnedGame;
pub use reader::Reader;
