//! Any bytes as a file: of whatever kind they look like, as one game, and as a plain list.

#![no_main]

use supertoe::records::Reader;
use supertoe_fuzz::reports;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    reports(Reader::new(file));
    reports(Reader::new(file).whole());
    let [slowly, at_once] =
        [3, 4096].map(|size| reports(Reader::new(file).plain().read_size(size)));
    assert_eq!(slowly, at_once);
});
