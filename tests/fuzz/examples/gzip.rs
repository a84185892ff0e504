//! Any bytes after the header of a gzip archive.

#![no_main]

use std::io::Read;

use supertoe::records::Reader;

const HEADER: &[u8] = &[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3];

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    supertoe_fuzz::reports(Reader::new(HEADER.chain(rest)));
});
