//! Any text as a position.

#![no_main]

use supertoe::{Position, Variant, perft};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for listing in Variant::LIST {
        let Ok(position) = Position::from_fen(listing.variant, text) else { continue };
        let Some(written) = position.fen() else { continue };
        assert_eq!(Position::from_fen(listing.variant, &written).unwrap(), position);
        let moves = position.legal_moves().filter(|_| position.outcome().is_none());
        assert_eq!(perft(&position, 1), Some(moves.count() as u64));
    }
});
