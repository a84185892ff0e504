//! Games on the rules: records of them, positions in them, and the referee.

mod generator;
mod position;
mod record;
mod referee;
mod value;

pub use generator::{Generator, Stop};
pub use position::{Position, SetUpError};
pub use record::{Record, RecordError};
pub use referee::{Referee, Rejection, Report, judge};
pub use value::Value;
