//! How JSON has values and chances.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::game::Value;

pub(crate) fn value_name(value: Option<Value>) -> &'static str {
    value.map_or("unknown", Value::name)
}

/// A number that is always written with three decimals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chances(pub(crate) f64);

impl Serialize for Chances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = RawValue::from_string(format!("{:.3}", self.0));
        number.map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}
