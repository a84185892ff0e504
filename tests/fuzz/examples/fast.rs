//! The shortcuts agree with the general code: on any bytes, and on the games that any bytes choose.

#![no_main]

use supertoe::{Position, Variant, assert_agreement};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert_agreement(bytes);
    // Random text is seldom a long game, so each byte also picks a move, nearly always a legal one.
    let Some((&first, choices)) = bytes.split_first() else { return };
    let variant = Variant::LIST[usize::from(first) % Variant::LIST.len()].variant;
    let (mut position, mut moves) = (Position::from(variant), Vec::new());
    let all: Vec<_> = position.legal_moves().collect();
    for choice in choices.iter().take(128).map(|&choice| usize::from(choice)) {
        let start = all.iter().cycle().skip(choice % all.len());
        let legal = start.take(all.len()).find(|&&square| position.check(square).is_ok());
        let square =
            *legal.filter(|_| choice < 250).unwrap_or(&all[choice * moves.len() % all.len()]);
        let _ = position.play(square);
        moves.push(square.to_string());
    }
    assert_agreement(format!("{variant}: {}", moves.join(", ")).as_bytes());
});
