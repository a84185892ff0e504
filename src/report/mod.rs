//! Reports as text, JSON and TSV.
//!
//! ```
//! use supertoe::report::{Format, Origin, Writer};
//!
//! let mut json = Vec::new();
//! let mut writer = Writer::new(Format::JSON, &mut json);
//! writer.game(Origin::new("league.txt", 7), &"CC, NW".parse::<supertoe::Record>()?.into())?;
//! writer.flush()?;
//!
//! assert!(json.starts_with(br#"{"file":"league.txt","line":7,"variant":"free","#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod append;
mod format;
mod json;
mod layout;
mod names;
mod text;
mod totals;
mod tsv;
mod writer;

pub use format::Format;
pub use layout::{Origin, result_name};
pub use totals::Totals;
pub use writer::Writer;
