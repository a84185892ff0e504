//! Any bytes after the start of an SGF file.

#![no_main]

libfuzzer_sys::fuzz_target!(|rest: &[u8]| supertoe_fuzz::check_file("(;GM[4]SZ[9])\n", rest));
