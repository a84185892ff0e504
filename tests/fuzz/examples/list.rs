//! Any bytes as a file: of whatever kind they look like, as one game, and as each kind.

#![no_main]

use supertoe::records::{FileKind, Reader};
use supertoe_fuzz::{audit, reports};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    reports(Reader::new(file));
    reports(Reader::new(file).whole());
    let [slowly, at_once] =
        [3, 4096].map(|size| reports(Reader::new(file).kind(FileKind::List).read_size(size)));
    assert_eq!(slowly, at_once);
    audit(file, |reader| reader);
    audit(file, |reader| reader.whole());
    for &kind in FileKind::LIST {
        audit(file, |reader| reader.kind(kind));
    }
});
