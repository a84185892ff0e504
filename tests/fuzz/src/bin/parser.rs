//! Any bytes as one record.

#![no_main]

use supertoe::{Parser, Variant};
use supertoe_fuzz::{check_error, check_record};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for listing in Variant::LIST {
        match Parser::new(listing.variant).parse(text) {
            Ok(record) => check_record(record),
            Err(error) => check_error(&error, text),
        }
    }
});
