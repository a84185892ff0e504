//! `supertoe convert`.

use predicates::str::contains;

use crate::support::feed;

#[test]
fn lines_keep_prefix_label_and_rejected_moves() {
    feed(&["convert"], "3x3: 5 5 1 # a\n\ncc;nw\n")
        .success()
        .stdout("3x3k3: b2, b2, a3 # a\nCC, NW\n");
}

#[test]
fn a_malformed_game_is_named_and_left_out() {
    feed(&["convert"], "CC\nXX\nNW\n").code(1).stdout("CC\nNW\n").stderr(contains("-:2:1:"));
    feed(&["convert", "missing.txt", "-"], "CC").code(2).stdout("CC\n");
}

#[test]
fn result_comes_before_first_and_first_before_unique() {
    let games = "CC, NE\nCC, CC, NW, NC, NE, SC # kept\nCC, SE, SC, SW, NC\n";
    feed(&["convert", "--result=x", "--first=2", "--unique"], games).stdout("CC, NW # kept\n");
    feed(&["convert", "--result=draw", "--result=unfinished"], games).stdout("CC, NE\n");
}

#[test]
fn unique_finds_the_known_numbers_of_openings() {
    let count = |variant: &str, squares: u32| {
        let openings: Vec<_> = (0..squares).map(|index| index.to_string()).collect();
        let arguments = ["convert", "--unique", "--notation=index", "--variant", variant];
        crate::support::texts(&feed(&arguments, openings.join("\n")).success()).0.lines().count()
    };
    assert_eq!([count("3x3", 9), count("ultimate", 81), count("15x15", 225)], [3, 15, 36]);
    assert_eq!(count("4x3k3", 12), 4);
}

#[test]
fn unique_keeps_games_of_other_boards() {
    let games = "3x3k3: a1\n4x4k4: a1\nNW\nNW.NW\n";
    feed(&["convert", "--unique"], games).stdout(games);
}

#[test]
fn sgf_and_psq_refuse_what_they_cannot_hold() {
    feed(&["convert", "--format=sgf"], "CC").code(1).stdout("").stderr(contains("flat"));
    let second = feed(&["convert", "--format=psq"], "15x15: h8\n15x15: a1");
    second.code(1).stdout(contains("8,8,0\n")).stderr(contains("one game"));
    feed(&["convert", "--format=sgf"], "7x6k4: a1").success().stderr(contains("--variant 7x6k4"));
    feed(&["convert", "--format=sgf"], "15x15-exact: a1").success().stderr("");
}
