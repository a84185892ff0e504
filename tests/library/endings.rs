//! A game's players, result and ending: how files give them, and that no format changes them in
//! silence.

use std::cell::RefCell;
use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use supertoe::Player::{O, X};
use supertoe::records::{ExportError, ExportFormat, Loss, Losses, Reader};
use supertoe::{
    Ending, Game, Notation, Outcome, ParseError, Parser, Player, Position, Square, Variant,
};

use crate::games::seeded;

fn read_as(file: &[u8], parser: Parser) -> Result<Game<'static>, ParseError> {
    let games: Vec<_> = Reader::new(file).games(parser, |_, _| {}).map(Result::unwrap).collect();
    let [reading] = games.try_into().unwrap_or_else(|_| panic!("{}", file.escape_ascii()));
    reading.game
}

fn read(file: &str) -> Game<'static> {
    read_as(file.as_bytes(), Parser::new(Variant::FREE)).unwrap()
}

fn end(game: &Game<'_>) -> Option<(Outcome, Ending)> {
    assert_eq!(game.result().is_some(), game.ending().is_some());
    game.result().zip(game.ending())
}

#[expect(clippy::unnecessary_wraps, reason = "it is compared with what `end` gives")]
fn won(winner: Player, ending: Ending) -> Option<(Outcome, Ending)> {
    Some((Outcome::Won(winner), ending))
}

fn psq(moves: &[(u8, u8)], trailer: &str) -> String {
    let lines: Vec<_> = moves.iter().map(|(x, y)| format!("{},{},0\n", x + 1, y + 1)).collect();
    format!("Piskvorky 15x15, 11:11, 0\n{}{trailer}\n", lines.concat())
}

fn sgf(moves: &[(u8, u8)], root: &str) -> String {
    let node = |(&(x, y), colour): (&(u8, u8), &str)| {
        format!(";{colour}[{}{}]", char::from(b'a' + x), char::from(b'a' + y))
    };
    let nodes: String = moves.iter().zip(["B", "W"].into_iter().cycle()).map(node).collect();
    format!("(;GM[4]{root}{nodes})")
}

#[test]
fn each_kind_of_file_states_how_a_game_ended() {
    use Ending::{Board, Forfeit, Resignation, Stated};

    let (one, taken) = (&[(7, 7)], &[(7, 7), (8, 8), (7, 7)]);
    let five: Vec<_> = (0..9).map(|index| (index / 2, index % 2)).collect();
    let table = |result| format!("black,white,result,moves\na,b,{result},3x3: 5\n");
    for (file, expected) in [
        (sgf(one, "RE[W+Resign]"), won(O, Resignation)),
        (sgf(one, "RE[b+r]"), won(X, Resignation)),
        (sgf(one, "RE[B+T]"), won(X, Forfeit)),
        (sgf(one, "RE[W+Forfeit]"), won(O, Forfeit)),
        (sgf(one, "RE[W+3]"), won(O, Stated)),
        (sgf(&five, "RE[B+R]"), won(X, Board)),
        (sgf(&[], "RE[B+F]"), won(X, Forfeit)),
        ("(;B[hh];B[resign])".into(), won(O, Resignation)),
        ("(;RE[B+];B[hh];W[resign])".into(), won(X, Resignation)),
        (sgf(taken, ""), won(O, Forfeit)),
        (sgf(taken, "RE[W+]"), won(O, Forfeit)),
        (sgf(taken, "RE[B+R]"), won(X, Resignation)),
        (psq(taken, "a\nb\n-1"), won(O, Forfeit)),
        (psq(one, "a\nb\n-1\n2,Renju"), won(X, Forfeit)),
        (psq(&[], "a\nb\n-1\n1,Renju"), won(O, Forfeit)),
        (psq(one, "a\nb\n-1\n0,Renju"), None),
        (psq(one, "a\nb\n15"), won(X, Forfeit)),
        (psq(one, "a\nb\n-2"), won(X, Forfeit)),
        (psq(one, "a\nb\n0"), None),
        (psq(&five, "a\nb\n-1\n2,Renju"), won(X, Board)),
        (table("W"), won(O, Stated)),
        (table("black"), won(X, Stated)),
        (table("d"), Some((Outcome::Drawn, Stated))),
        (table("½-½"), Some((Outcome::Drawn, Stated))),
        ("result,moves\nW,3x3: 5\n".into(), None),
        ("result,ended,moves\n1-0,Resign,3x3: 5\n".into(), won(X, Resignation)),
        ("x,o,result,moves\n#1,b,W+F,\n".into(), won(O, Forfeit)),
        ("x,o,label,moves\na,b,b v a; b forfeits: crash,CC\n".into(), won(X, Forfeit)),
        ("x,o,label,moves\na,b,a forfeits: crash,CC\n".into(), won(O, Forfeit)),
        ("3x3: 5 0-1 # a v b; X resigns".into(), won(O, Resignation)),
        ("# 3x3k3: # a v b; b forfeits: crash".into(), won(X, Forfeit)),
    ] {
        let game = read(&file);
        assert_eq!((end(&game), game.is_contradicted()), (expected, false), "{file}");
    }
}

#[test]
fn a_leagues_zero_is_a_draw_only_on_a_board_that_is_nearly_full() {
    // In this pattern no line has more than two marks of one side in a row.
    let squares = || (0..15_u8).flat_map(|y| (0..15_u8).map(move |x| (x, y)));
    let side = |side| squares().filter(move |(x, y)| (x / 2 + y) % 2 == side);
    let moves: Vec<_> = side(0).zip(side(1)).flat_map(<[_; 2]>::from).collect();
    let ending = |marks| end(&read(&psq(&moves[..marks], "a\nb\n-1\n0,Freestyle")));
    assert_eq!([ending(199), ending(200)], [None, Some((Outcome::Drawn, Ending::Stated))]);
}

#[test]
fn each_kind_of_file_names_the_players() {
    for (file, expected) in [
        ("White_Name,BLACK_PLAYER,moves\nb,a,CC", Some(["a", "b"])),
        ("X,black,white,moves\n1,a,b,CC", Some(["a", "b"])),
        ("label,x,o,moves\nc v d,a,b,CC", Some(["a", "b"])),
        ("label,x,o,moves\nc v d,NA,,CC", Some(["c", "d"])),
        ("x,moves\nc v d,CC", Some(["c", "d"])),
        ("x,o,moves\na,,CC", None),
        (r#"{"moves":"CC","players":{"o":"b","x":"a"}}"#, Some(["a", "b"])),
        (r#"{"moves":"CC","players":["a","b"]}"#, Some(["a", "b"])),
        (r#"{"moves":"CC","black":7,"white_name":"b"}"#, Some(["7", "b"])),
        (r#"{"moves":"CC","x":[4],"o":[],"players":2}"#, None),
        ("(;PB[a v b]PW[c; X resigns];B[aa])", Some(["a v b", "c; X resigns"])),
        ("x,o,label,moves\na,b; X resigns,a v b; X resigns,CC", Some(["a", "b; X resigns"])),
        ("(;PB[a];B[aa])", None),
    ] {
        let game = read(file);
        assert_eq!(game.players(), expected.map(|names| names.map(Into::into)), "{file}");
        assert_eq!(game.result(), None, "{file}");
    }
}

/// Squares that lie close together, so that some are taken or forbidden, and some games are won.
fn crowded_moves(len: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(u8, u8)>> {
    let half = |left: u8| {
        let squares: Vec<_> = (0..30).map(|index| (left + index % 6, index / 6)).collect();
        Just(squares).prop_shuffle()
    };
    (half(0), half(8), len, prop::option::weighted(0.4, 1..40_usize)).prop_map(
        |(x, o, len, copy)| {
            let mut moves: Vec<_> =
                x.into_iter().zip(o).flat_map(<[_; 2]>::from).take(len).collect();
            if let Some(at) = copy.filter(|_| len > 1) {
                moves[at.min(len - 1)] = moves[0];
            }
            moves
        },
    )
}

#[test]
fn no_played_move_changes_its_colour() {
    let seen = RefCell::new(HashSet::new());
    proptest!(seeded(600), |(moves in crowded_moves(1..45), rule in "Renju|Freestyle")| {
        for file in [sgf(&moves, &format!("RU[{rule}]")), psq(&moves, &format!("-1\n0,{rule}"))] {
            let read = read_as(file.as_bytes(), Parser::new(Variant::FREE));
            seen.borrow_mut().insert(read.as_ref().ok().map(Game::ending));
            let Ok(game) = read else { continue };
            let given = moves.iter().zip([X, O].into_iter().cycle());
            let given = given.map(|(&(x, y), side)| (Square::flat(x, 14 - y).unwrap(), side));
            let position = Position::from(game.record());
            prop_assert!(position.marks().eq(given.take(game.report().played)), "{file}");
        }
    });
    assert_eq!(seen.borrow().len(), 5, "{seen:?}");
}

/// Rows of JSON with all that can be said of a game, in words that the other formats use too.
fn rows() -> impl Strategy<Value = String> {
    let words = [
        "a",
        "b",
        " v ",
        " vs ",
        "; ",
        "X resigns",
        "O",
        " forfeits: ",
        "]\\",
        "#",
        "\t",
        "1,1",
        "?",
        "é",
    ];
    let text = move || {
        let odd = prop::collection::vec(select(words.to_vec()), 1..5).prop_map(|it| it.concat());
        prop_oneof![odd, "[a-c]"]
    };
    let label = prop_oneof![text(), Just("a v b".into()), Just("a v b; b forfeits: crash".into())];
    (
        (select(&["renju", "gomoku", "15x15k4"][..]), crowded_moves(0..40)),
        prop::option::of([text(), text()]),
        prop::option::of(label),
        select(&["x", "o", "draw", "unfinished"][..]),
        select(&["resignation", "forfeit", "stated"][..]),
    )
        .prop_map(|((variant, moves), players, label, result, ended)| {
            let name = |&(x, y): &(u8, u8)| Square::flat(x, y).unwrap().to_string();
            let moves: Vec<_> = moves.iter().map(name).collect();
            json!({"variant": variant, "moves": moves, "players": players, "label": label,
                "result": result, "ended": ended})
            .to_string()
        })
}

#[test]
fn a_game_reads_back_from_any_format_but_for_what_is_reported_lost() {
    let (lost, kept) = (RefCell::new(Losses::new()), RefCell::new(HashSet::new()));
    proptest!(seeded(3000), |(row in rows(), notation in select(&[Notation::STANDARD, Notation::XY][..]))| {
        let Ok(game) = read_as(row.as_bytes(), Parser::new(Variant::FREE)) else { return Ok(()) };
        for &format in ExportFormat::LIST {
            let mut file = Vec::new();
            let written = format.write(&game, notation, &mut file);
            if let Err(ExportError::Walkover) = written {
                prop_assert!(format == ExportFormat::PSQ && game.record().moves().is_empty() && file.is_empty());
                continue;
            }
            let losses = written?;
            let (has, shown) = (|loss| losses.contains(&loss), String::from_utf8_lossy(&file));
            prop_assert!(format != ExportFormat::JSON || losses.is_empty());
            let variant = if has(Loss::Variant) { game.record().variant() } else { Variant::FREE };
            let Ok(back) = read_as(&file, Parser::new(variant).notation(notation, 2)?) else {
                // Without its forfeit, a game that has no move is none.
                prop_assert!(game.record().moves().is_empty() && has(Loss::Result), "{shown}");
                continue;
            };
            prop_assert_eq!(back.record() != game.record(), has(Loss::RejectedMoves), "{}", shown);
            prop_assert!(back.players() == game.players() || has(Loss::Players), "{shown}");
            prop_assert!(back.result() == game.result() || has(Loss::Result), "{shown}");
            prop_assert!(end(&back) == end(&game) || has(Loss::Result) || has(Loss::Ending), "{shown}");
            let [before, after] = [&game, &back].map(|it| it.tags().label().unwrap_or_default());
            prop_assert!(after.starts_with(before) || has(Loss::Label), "{shown}");
            // What is lost is never replaced by a win for the other side.
            let is_won = |game: &Game<'_>| matches!(game.result(), Some(Outcome::Won(_)));
            prop_assert!(!is_won(&back) || back.result() == game.result(), "{shown}");
            kept.borrow_mut().extend(losses.is_empty().then(|| (format.to_string(), game.ending())));
            lost.borrow_mut().extend(losses);
        }
    });
    assert_eq!(lost.borrow().len(), 6, "{lost:?}");
    // Each format holds each ending, but psq has no resignations and no bare results.
    assert_eq!(kept.borrow().len(), 4 * 6 - 2, "{kept:?}");
}

#[test]
fn a_name_that_looks_like_the_start_of_a_game_reads_back_from_sgf() {
    let (game, mut file) = (read("gomoku: h8 # (;SZ[7 v [b]"), Vec::new());
    ExportFormat::SGF.write(&game, Notation::STANDARD, &mut file).unwrap();
    let back = read_as(&file, Parser::new(Variant::FREE)).unwrap();
    assert_eq!(back.players().unwrap(), ["(;SZ[7", "[b]"]);
}
