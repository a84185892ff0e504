//! What the parser accepts, and what it says of the rest.

use std::cell::Cell;

use proptest::prelude::*;
use supertoe::{Parser, Record, Variant, judge};

use crate::games::{Shape, games, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn printing_then_parsing_returns_the_record(game in games()) {
        let record = game.record();
        prop_assert_eq!(record.to_string(), game.text());
        prop_assert_eq!(record.to_string().parse(), Ok(record));
    }

    #[test]
    fn whitespace_case_quotes_and_semicolons_change_nothing(
        game in games(),
        changes in prop::collection::vec(any::<u8>(), 101),
    ) {
        const BLANKS: [&str; 8] = [" ", "\t", "\r\n", "\u{A0}", "\u{202F}", "\u{3000}", "\"", "”"];
        let mut text = String::new();
        for (character, &change) in game.text().chars().zip(changes.iter().cycle()) {
            text.push(match character {
                ',' if change & 1 == 0 => ';',
                _ if change & 2 == 0 => character.to_ascii_lowercase(),
                _ => character.to_ascii_uppercase(),
            });
            let allows_blank = matches!(game.shape, Shape::Nested { .. }) || " ,:".contains(character);
            if change & 0b1100 == 0 {
                text += if allows_blank { BLANKS[usize::from(change >> 5)] } else { "\"" };
            }
        }
        prop_assert_eq!((text + ", ;,").parse(), Ok(game.record()));
    }
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "NW|cc|N|.|.|,|,|;|:| |\t|\r|\n|\"|a|z|1|26|0|x|k|3x3|3x3:|free|é|\u{A0}|\0|#";
    let piece = prop_oneof![
        9 => prop::sample::select(pieces.split('|').collect::<Vec<_>>()).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 1..3),
    ];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

#[test]
fn any_bytes_give_a_record_or_a_printable_error() {
    let (records, errors) = (Cell::new(0), Cell::new(0));
    proptest!(seeded(20_000), |(text in any_bytes(), flat in any::<bool>())| {
        let variant = if flat { "26x26".parse().unwrap() } else { Variant::FREE };
        match Parser::new(variant).parse(&text) {
            Ok(record) => {
                prop_assert!(judge(record).played > 0);
                records.set(records.get() + 1);
            }
            Err(error) => {
                prop_assert!(text.get(error.span()).is_some());
                let said = format!("{error}{}", error.hint().unwrap_or_default());
                prop_assert!(!said.contains(char::is_control), "{said:?}");
                errors.set(errors.get() + 1);
            }
        }
    });
    assert!(records.get() >= 100 && errors.get() >= 100, "{records:?} records, {errors:?} errors");
}

#[test]
fn other_spellings_mean_the_same() {
    for (text, meant) in [
        ("NW.CC\tNC.CC\t\tSE . \tSE\t", "free: NW.CC, NC.CC, SE.SE"),
        ("NW\t.CC\tN\tC.CC,,", "free: NW.CC, NC.CC"),
        ("\"Ulti mate\" : \"CC\",\"NW\",\"\"", "ultimate: CC, NW"),
        ("\u{FEFF}closed:cc", "closed: CC"),
        ("15X15: h8i9J10", "15x15k5: h8, i9, j10"),
        ("4x3 k3:\n1 4,\t9;12,", "4x3k3: a3, d3, a1, d1"),
        ("1x5: 1", "1x5k2: a5"),
    ] {
        assert_eq!(text.parse::<Record>().map(|record| record.to_string()), Ok(meant.into()));
    }
}

#[test]
fn an_error_has_its_move_line_column_and_cause() {
    for (text, place, cause) in [
        ("NW.CC,\r\n\u{A0}NC.CC,\r\u{A0}\u{A0}NÖ", (Some(3), 3, 4), "unexpected character `Ö`"),
        ("NW.CC\tNC.CC, SE.SE", (Some(2), 1, 7), "missing comma"),
        ("NW.CCE", (Some(1), 1, 4), "unknown square `CCE`"),
        ("NW.CC, NC.C", (Some(2), 1, 11), "unknown square `C`"),
        ("NW..CC", (Some(1), 1, 4), "unexpected character `.`"),
        (", NW", (Some(1), 1, 1), "empty move"),
        ("NW, CC\nclosed: NW", (Some(3), 2, 1), "second or misplaced prefix"),
        ("3x3: 1 2, ,3", (Some(3), 1, 11), "empty move"),
        ("3x3: a 1", (Some(1), 1, 6), "`a` is not a square"),
        ("3x3: a0", (Some(1), 1, 6), "off the 3x3 board"),
        ("3x3: a257", (Some(1), 1, 6), "off the 3x3 board"),
        ("3x3: 18446744073709551617", (Some(1), 1, 6), "off the 3x3 board"),
        ("3x3: 1 b2", (Some(2), 1, 8), "mixes numbers and coordinates"),
        ("1\n3x3: 2", (Some(1), 1, 1), "unknown square `1`"),
        (" 3x259: 1", (None, 1, 2), "width and height are 1 to 26"),
        ("3x3k1: 1", (None, 1, 1), "at least 2"),
    ] {
        let error = text.parse::<Record>().unwrap_err();
        assert_eq!((error.move_number(), error.line(), error.column()), place, "{text:?}");
        assert!(error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_used_parser_forgets_the_last_prefix() {
    let mut parser = Parser::new(Variant::FREE);
    for text in
        ["3x3: 1", "3x3: 2", "3x3k2: 1", "CC", "closed: CC", "3x30: 1", "closed: CC", "closed"]
    {
        assert_eq!(parser.parse(text.as_bytes()).cloned(), text.parse());
    }
}

#[test]
fn moves_are_located_by_their_number() {
    let parser = Parser::new(Variant::FREE);
    let places = |text: &str| [0, 1, 2, 3, 4].map(|number| parser.locate(text.as_bytes(), number));
    let expected = [None, Some((1, 7)), Some((2, 2)), Some((2, 6)), None];
    assert_eq!(places("free: NW,\r\n\u{A0}CC, NE,"), expected);
    assert_eq!(places("3x3:  a1\n a2  a3"), expected);
}

#[test]
fn a_bare_prefix_is_a_record_only_on_request() {
    let mut parser = Parser::new(Variant::FREE).allow_bare_prefix();
    assert_eq!(parser.parse(b"3x3: ,").unwrap().to_string(), "3x3k3:");
    assert!(parser.parse(b" ").is_err());
    assert!("3x3:".parse::<Record>().is_err());
}

#[test]
fn the_size_limit_is_exact() {
    let mut text = b"CC".to_vec();
    text.resize(Parser::MAX_BYTES, b' ');
    let mut parser = Parser::new(Variant::FREE);
    assert_eq!(parser.parse(&text).unwrap().moves().len(), 1);
    text.push(b' ');
    assert!(parser.parse(&text).unwrap_err().to_string().contains("64 MiB"));
}

#[test]
fn a_parser_and_its_error_can_cross_threads_and_panics() {
    let mut parser = supertoe::Parser::new(supertoe::Variant::FREE);
    let error = parser.parse(b"?").unwrap_err();
    let parse = move || std::panic::catch_unwind(|| (parser.into_record(), error.column()));
    assert_eq!(std::thread::spawn(parse).join().unwrap().unwrap().1, 1);
}
