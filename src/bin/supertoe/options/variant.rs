//! `--variant`, with its help and completions from the list of variants.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use supertoe::Variant;

pub fn help() -> String {
    let mut help =
        format!("The variant of records without a prefix [default: {}]", Variant::default());
    for listing in Variant::LIST {
        help.extend(["\n  ", listing.name, ": ", listing.summary]);
    }
    help
}

/// Takes any variant, and offers the listed ones to a shell.
#[derive(Clone)]
pub struct Parser;

impl TypedValueParser for Parser {
    type Value = Variant;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Variant, clap::Error> {
        StringValueParser::new().try_map(|name| name.parse()).parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Variant::LIST.iter().map(|listing| PossibleValue::new(listing.name))))
    }
}
