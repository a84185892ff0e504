//! Checks that the shortcuts change no result.

use std::fmt::Debug;

use fearless_simd::Level;

use super::{flat_board, flat_moves, lines, nested_moves};
use crate::game::{Position, Record, Rejection, Report, judge};
use crate::notation::Parser;
use crate::rules::{STRIDE, Variant};

/// Checks that `text` is read and judged alike with the shortcuts and without, and that each
/// shortcut does the same with every set of instructions that this machine has, and with none.
///
/// # Panics
///
/// Panics if not.
pub fn assert_agreement(text: &[u8]) {
    // A parser that has seen the text knows its prefix.
    let mut parser = Parser::new(Variant::FREE);
    let _ = parser.parse(text);
    let [general, fast] = parser.read_both_ways(text);
    assert_eq!(fast, general);
    let record = general.ok().map(|(_, record)| record).filter(|record| !record.moves.is_empty());
    if let Some(record) = &record {
        assert_eq!(judge(record), move_by_move(record));
    }
    let portable = results(Level::fallback(), text, record.as_ref());
    for level in levels() {
        assert_eq!(results(level, text, record.as_ref()), portable, "{level:?}");
    }
}

/// The report of a position that is given one move at a time, which takes no shortcut.
fn move_by_move(record: &Record) -> Report {
    let mut position = Position::new(record.variant, record.depth).expect("the record was parsed");
    let mut rejected = Vec::new();
    for (number, &square) in (1..).zip(&record.moves) {
        if let Err(reason) = position.submit(square) {
            rejected.push(Rejection { number, square, player: position.turn(), reason });
        }
    }
    Report { rejected, ..position.report() }
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let older = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let older: [Option<Level>; 0] = [];
    [best, Level::baseline()].into_iter().chain(older.into_iter().flatten()).collect()
}

/// All that the shortcuts make of a text and of its record at one `level`.
fn results(level: Level, text: &[u8], record: Option<&Record>) -> impl PartialEq + Debug + use<> {
    let list = text.rsplit(|&byte| byte == b':').next().unwrap_or_default().trim_ascii_start();
    let size = record.and_then(|record| record.variant.size()).unwrap_or(super::THREE_BY_THREE);
    let (mut moves, mut endings, mut report) = (Vec::new(), Vec::new(), Report::default());
    let read = [
        nested_moves::read(level, list, *b", ", &mut moves),
        nested_moves::read(level, list, *b",", &mut moves),
        flat_moves::read(level, list, *b", ", size, &mut moves),
        flat_moves::read(level, list, *b",", size, &mut moves),
    ];
    lines::visit_endings(level, text, |offset| {
        endings.push(offset);
        true
    });
    let judged = record.and_then(|record| super::judge(|| level, record, &mut report));
    let marked = record.filter(|record| record.variant.size().is_some()).map(|record| {
        let (mut rows, mut stamps) = ([0; _], [0; STRIDE * STRIDE]);
        let is_legal = flat_board::mark_all(level, &record.moves, size, (&mut rows, &mut stamps));
        (is_legal, rows, flat_board::starting_rows(level, &rows, size))
    });
    (read, moves, endings, judged.map(|()| report), marked)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::game::{Generator, Stop};

    const GAMES: [(&str, usize); 16] = [
        ("free", 2),
        ("closed", 2),
        ("ultimate", 2),
        ("codingame", 2),
        ("ultimate-open", 2),
        ("free", 1),
        ("codingame", 1),
        ("3x3", 1),
        ("3x3k2", 1),
        ("7x6k4", 1),
        ("15x15", 1),
        ("15x15-exact", 1),
        ("renju", 1),
        ("20x11-caro", 1),
        ("26x26", 1),
        ("4x26k26", 1),
    ];

    fn game((name, depth): (&str, usize), seed: u64, stop: Stop) -> Record {
        Generator::new(name.parse().unwrap(), depth, seed).unwrap().stop(stop).next_game().clone()
    }

    /// Random games, perhaps judged by other rules, with a few moves and a few bytes changed.
    fn lines() -> impl Strategy<Value = Vec<u8>> {
        let stop = select(&[Stop::Result, Stop::Result, Stop::Random, Stop::Full][..]);
        let game = (select(&GAMES[..]), any::<u64>(), stop)
            .prop_map(|(it, seed, stop)| game(it, seed, stop));
        let other_rules = prop::option::weighted(0.3, select(&GAMES[..5]));
        let changes = prop::option::weighted(0.5, any::<[Index; 3]>());
        let joint = select(&[", ", ", ", ",", "; ", r#"",""#, r#"", ""#][..]);
        let byte = select(&b" \t\r\n\",;.:#0129aAmnNzZWCEs_`{@\x0e\x0c\x8e\xe1\xff"[..]);
        let edit = prop::option::weighted(0.4, (any::<Index>(), byte, 0..3));
        (game, other_rules, changes, joint, any::<bool>(), edit).prop_map(
            |(mut game, other_rules, changes, joint, is_lower, edit)| {
                if let Some((name, _)) = other_rules.filter(|_| game.variant.size().is_none()) {
                    game.variant = name.parse().unwrap();
                }
                let moves = &mut game.moves;
                if let Some([kind, from, to]) = changes {
                    let (from, to) = (from.index(moves.len()), to.index(moves.len()));
                    match kind.index(3) {
                        0 => moves.swap(from, to),
                        1 => moves.insert(to, moves[from]),
                        _ => drop(moves.remove(from)),
                    }
                }
                let line = game.to_string().replace(", ", joint);
                let mut line = if is_lower { line.to_lowercase() } else { line }.into_bytes();
                match edit.map(|(place, byte, kind)| (place.index(line.len()), byte, kind)) {
                    Some((place, byte, 0)) => line[place] = byte,
                    Some((place, byte, 1)) => line.insert(place, byte),
                    Some((place, ..)) => drop(line.remove(place)),
                    None => {}
                }
                line
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 10_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_shortcuts_agree_with_the_general_code_on_any_line(line in lines()) {
            assert_agreement(&line);
        }
    }

    /// A shortcut that took nothing would agree too.
    #[test]
    fn the_shortcuts_take_every_random_game_of_their_kind() {
        for (seed, &kind) in
            (0..200).flat_map(|seed| GAMES[..8].iter().map(move |kind| (seed, kind)))
        {
            let game = game(kind, seed, Stop::Result);
            assert!(
                crate::fast::judge(Level::new, &game, &mut Report::default()).is_some(),
                "{game}"
            );
        }
        let (mut moves, level) = (Vec::new(), Level::new());
        let list = "nw.SE, ".repeat(9);
        assert_eq!(nested_moves::read(level, list.as_bytes(), *b", ", &mut moves), list.len());
        let (list, size) = ("a1,O15,".repeat(200), game(GAMES[10], 0, Stop::Random).variant.size());
        assert!(flat_moves::read(level, list.as_bytes(), *b",", size.unwrap(), &mut moves) > 1300);
    }
}
