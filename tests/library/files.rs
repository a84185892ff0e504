//! Whatever is written reads back equal: each notation, each kind of file, and positions.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::Write;

use flate2::write::GzEncoder;
use proptest::prelude::*;
use supertoe::records::{ExportFormat, Reader};
use supertoe::{FenError, Game, Notation, Outcome, Parser, Position, Record, Tags, Variant, perft};

use crate::games::{games, seeded};

/// The record, label and stated result of each game in `file`.
fn read(
    file: &[u8],
    parser: Parser,
    size: usize,
) -> Vec<(Record, Option<String>, Option<Outcome>)> {
    let games = Reader::new(file)
        .read_size(size)
        .games(parser, |_, _| {})
        .map(|it| it.unwrap().game.unwrap());
    let said = |game: Game<'_>| {
        (game.record().clone(), game.tags().label().map(String::from), game.tags().stated())
    };
    games.map(said).collect()
}

/// Names with the characters that some format must escape.
fn labels() -> impl Strategy<Value = String> {
    r#"A[a,;"\]\[()\\é{ ]{0,6}a v B[b,"\])]{0,3}b"#
}

fn count_by_playing(position: &Position, plies: u32) -> u64 {
    let after = |square| {
        let mut next = position.clone();
        next.play(square).unwrap();
        count_by_playing(&next, plies - 1)
    };
    match (plies, position.outcome()) {
        (0, _) => 1,
        (_, Some(_)) => 0,
        _ => position.legal_moves().map(after).sum(),
    }
}

#[test]
fn each_notation_reads_back() {
    let tried = RefCell::new(HashSet::new());
    proptest!(seeded(96), |(game in games())| {
        let record = game.record();
        for &notation in Notation::LIST {
            let Ok(text) = notation.format(record.variant(), record.moves()) else {
                prop_assert!([Notation::GRID, Notation::DIGITS].contains(&notation));
                continue;
            };
            let mut parser = Parser::new(record.variant()).notation(notation, record.depth())?;
            prop_assert_eq!(parser.parse(text.as_bytes())?, &record);
            tried.borrow_mut().insert(notation.to_string());
        }
    });
    assert_eq!(tried.borrow().len(), Notation::LIST.len(), "{tried:?}");
}

#[test]
fn each_format_reads_back() {
    let (tried, with_result) = (RefCell::new(HashSet::new()), RefCell::new(HashSet::new()));
    proptest!(seeded(96), |(game in games(), label in labels(), size in 1..200_usize)| {
        let record = game.record();
        let game = Game::new(record.clone(), Tags::between(label.split_once(" v ").unwrap().into()));
        let (report, played) = (game.report(), game.opening(usize::MAX).record().clone());
        for &format in ExportFormat::LIST {
            let is_gomoku = [ExportFormat::SGF, ExportFormat::PSQ].contains(&format);
            let mut file = Vec::new();
            let written = format.write(&game, Notation::STANDARD, &mut file);
            prop_assert_eq!(written.is_err(), is_gomoku && record.variant().size().is_none());
            let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
            packed.write_all(&file)?;
            for file in [file.repeat(2), packed.finish()?.repeat(2)].iter().filter(|_| written.is_ok()) {
                let games = read(file, Parser::new(record.variant()), size);
                prop_assert_eq!(games.len(), 2);
                for (found, name, stated) in games {
                    prop_assert_eq!(&found, if is_gomoku { &played } else { &record });
                    prop_assert_eq!(name.as_ref(), Some(&label), "{}", format);
                    prop_assert!(stated.is_none() || stated == report.outcome);
                    tried.borrow_mut().insert(format.to_string());
                    with_result.borrow_mut().extend(stated.map(|_| format.to_string()));
                }
            }
        }
    });
    assert_eq!(tried.borrow().len(), ExportFormat::LIST.len(), "{tried:?}");
    assert!(with_result.borrow().contains(&ExportFormat::SGF.to_string()), "{with_result:?}");
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_table_reads_back(game in games(), label in labels(), delimiter in "[,;\t]", size in 1..200_usize) {
        let record = game.record();
        let row = format!("\"{}\"{delimiter}\"{record}\"{delimiter}draw\r\n", label.replace('"', "\"\""));
        let file = ["name", "moves", "result\r\n"].join(&delimiter) + &row + &row;
        let expected = (record.clone(), Some(label), Some(Outcome::Drawn));
        // Only what has arrived is searched for a header, so that must come in one read.
        prop_assert_eq!(read(file.as_bytes(), Parser::new(record.variant()), 20 + size), vec![expected; 2]);
    }

    #[test]
    fn a_position_reads_back_and_perft_counts_its_moves(game in games()) {
        let position = Position::from(&game.record());
        // Play that goes on after a result can give both players a line.
        prop_assume!(position.outcome().is_none());
        let plies = if position.legal_moves().count() > 30 { 1 } else { 2 };
        let count = Some(count_by_playing(&position, plies));
        prop_assert_eq!(perft(&position, plies), count);
        match Position::from_fen(position.variant(), &position.fen().unwrap()) {
            // So can play in a won board.
            Err(FenError::BothWon(Some(_))) if position.variant() == Variant::ULTIMATE_OPEN => {}
            set_up => {
                prop_assert_eq!(set_up.as_ref(), Ok(&position));
                prop_assert_eq!(perft(&set_up?, plies), count);
            }
        }
    }
}
