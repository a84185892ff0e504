//! Text to records and back.

mod cursor;
mod error;
mod fault;
mod parser;
mod prefix;
mod standard;
mod text;

pub use error::{ParseError, ParseErrorKind};
pub(crate) use fault::Cause;
pub use parser::Parser;
pub use text::ParseSquareError;
