//! `--notation`, in every command.

use predicates::str::contains;

use crate::support::{feed, objects, supertoe, texts};

const NESTED: [(&str, &str); 7] = [
    ("standard", "CC.NE, NE.SW"),
    ("grid", "f6 g7"),
    ("rowcol", "3 5, 2 6"),
    ("xy", "5,3 6,2"),
    ("offset", "1,-1, 2,-2"),
    ("digits", "53 37"),
    ("index", "38 24"),
];

#[test]
fn each_notation_is_read_and_written() {
    for (notation, moves) in NESTED {
        feed(&["convert", "--notation", notation], moves).success().stdout("CC.NE, NE.SW\n");
        feed(&["convert", "--to", notation], "CC.NE, NE.SW").success().stdout(format!("{moves}\n"));
    }
}

#[test]
fn generated_games_are_the_same_in_every_notation() {
    let generate = |notation| {
        let arguments = ["generate", "--seed=1", "--games=5", "--variant=ultimate", "--notation"];
        texts(&supertoe(&arguments).arg(notation).assert().success()).0
    };
    assert_eq!(generate("standard").lines().count(), 5);
    for (notation, _) in NESTED {
        feed(&["convert", "--notation", notation], generate(notation)).stdout(generate("standard"));
    }
}

#[test]
fn an_argument_may_start_with_a_minus_under_offset() {
    let judged = supertoe(&["-1,-1,", "-2,-2", "--notation", "offset", "--format=json"]).assert();
    assert_eq!(objects(&texts(&judged.success()).0)[0]["played"], 2);
    supertoe(&["--notation=offset", "-9,0"]).assert().code(1).stderr(contains("column 1:"));
}

#[test]
fn depth_is_an_option_where_moves_cannot_show_it() {
    feed(&["convert", "--notation=xy", "--depth=3"], "13,13").stdout("CC.CC.CC\n");
    feed(&["convert", "--notation=xy", "--depth=1"], "1,1").stdout("CC\n");
    feed(&["convert", "--notation=xy", "--depth=17"], "1,1").code(2).stderr(contains("--depth"));
}

#[test]
fn an_error_names_the_notations_that_would_read_the_record() {
    let (_, error) = texts(&supertoe(&["ultimate: e5 d6"]).assert().code(1));
    assert!(error.contains("`--notation grid`") && !error.contains("3x3"), "{error}");
}

#[test]
fn a_notation_that_does_not_suit_the_board_is_refused() {
    for command in [&["generate"][..], &["best", "--position=3/3/3 x"], &["play"]] {
        feed(&[command, &["--variant=3x3", "--notation=digits"]].concat(), "")
            .code(2)
            .stderr(contains("digits"));
    }
    feed(&["convert", "--to=grid"], "CC.CC.CC\nCC").code(1).stdout("b2\n");
}

#[test]
fn play_takes_and_tells_moves_in_the_notation_but_keeps_the_record_standard() {
    let arguments = ["play", "--variant=ultimate", "--opponent=human", "--notation=rowcol"];
    let played = feed(&arguments, "3 5\n2 6\n").success();
    played.stdout(contains("O plays 2 6")).stdout(contains("ultimate: CC.NE, NE.SW"));
}

#[test]
fn strict_places_a_rejected_move_in_any_notation() {
    feed(&["batch", "--strict", "--notation=xy"], "1,1 2,2 1,1").code(1).stderr(contains("-:1:9:"));
}
