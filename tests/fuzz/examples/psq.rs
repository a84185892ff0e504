//! Any bytes after the start of a psq game.

#![no_main]

libfuzzer_sys::fuzz_target!(|rest: &[u8]| supertoe_fuzz::check_file(
    "Piskvorky 9x9, 1:1, 0\n",
    rest
));
