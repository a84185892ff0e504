//! Any bytes after the start of JSON Lines.

#![no_main]

libfuzzer_sys::fuzz_target!(|rest: &[u8]| supertoe_fuzz::check_file("{\"moves\":\"CC\"}\n", rest));
