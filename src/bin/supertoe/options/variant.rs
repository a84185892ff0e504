//! `--variant`, with its help and completions from the list of variants.

use clap::builder::TypedValueParser;
use supertoe::Variant;

use super::Suggesting;

pub fn help() -> String {
    let mut help =
        format!("The variant of records without a prefix [default: {}]", Variant::default());
    for listing in Variant::LIST {
        help.extend(["\n  ", listing.name, ": ", listing.summary]);
    }
    help
}

/// Takes any variant, and offers the listed ones to a shell.
pub fn parser() -> impl TypedValueParser<Value = Variant> {
    Suggesting::new(
        |name: &str| name.parse::<Variant>(),
        Variant::LIST.iter().map(|listing| listing.name),
    )
}
