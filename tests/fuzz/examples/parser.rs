//! Any bytes as one record, in each notation.

#![no_main]

use supertoe::{Notation, Parser, Variant};
use supertoe_fuzz::{check_error, check_record};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for listing in Variant::LIST {
        for &notation in Notation::LIST {
            match Parser::new(listing.variant).notation(notation, 2).unwrap().parse(text) {
                Ok(record) => check_record(record),
                Err(error) => check_error(&error, text),
            }
        }
    }
});
