//! No answer to a question that was not asked.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{feed, run_in};

#[test]
fn the_empty_board_is_not_taken_in_place_of_a_game_on_stdin() {
    let (game, refusal) = ("gomoku: h8 i9\n", || contains("`-`").and(contains("`3x3k3:`")));
    for input in [game, ""] {
        feed(&["best", "--variant=3x3"], input).code(2).stdout("").stderr(refusal());
    }
    feed(&["best", "3x3:", "--nodes=9"], game).success();
    feed(&["best", "--variant=3x3", "--position=3/3/3 x", "--nodes=9"], game).success();
    feed(&["perft", "--variant=3x3", "--plies=1"], "").stdout("9\n");
}

#[cfg(unix)]
#[test]
fn the_empty_board_is_counted_or_described_unless_stdin_has_input() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game"), "3x3: 5\n").unwrap();
    let run = |script: &str| crate::support::shell("sh", &folder, script);
    for command in ["perft --plies 1", "show --format json", "best --nodes 9"] {
        run(&format!("supertoe {command} < game; echo $?; cat game")).stdout("2\n3x3: 5\n");
        run(&format!("supertoe {command} < /dev/null")).success();
    }
    run("{ supertoe perft --plies 1; cat; } < game").stdout("3x3: 5\n");
    run("mkfifo idle; supertoe perft --plies 1 <> idle").stdout("81\n");
}

#[test]
fn a_game_on_each_line_is_not_joined() {
    for text in [
        "3x3: 1 4\n3x3: 2 5\n",
        "1 4 1-0 # a v b\n2 5 0-1 # b v a\n",
        "a1 b1 c1\n\n# two\na2 b2 c2\n",
        "1 4 # X resigns\n2 5\n",
        "1 4 # a v b\n2 5 # c v d\n",
        "3x3: 1. a1 b1 2. c1\n1. a2 b2\n",
        "3x3: a1, b1, c1\na2, b2, c2",
    ] {
        for command in [&["-"][..], &["show", "-"], &["best", "-"]] {
            let refusal = feed(&[command, &["--variant=3x3"]].concat(), text).code(1).stdout("");
            refusal.stderr(contains("another game").and(contains("--line")).and(contains("batch")));
        }
    }
    let two = "1 4 2\n5 3 6\n";
    run_in(".", &[two, "--variant=3x3"]).code(1).stderr(contains("another game"));
    for arguments in [&["-", "--line=all"][..], &[two, "--line=all"], &["batch", "--whole-files"]] {
        feed(&[arguments, &["--variant=3x3"]].concat(), two).success().stdout(contains("1, 0"));
    }
}

#[test]
fn a_game_that_is_broken_into_lines_is_one() {
    for text in [
        "3x3: 1 4\n2 5\n3 1-0",
        "3x3: 1, 4, 2,\n5, 3, 6",
        "3x3: 1. a3 a2 2. b3\n2... b2 3. c3 a1",
        "3x3: 1. a3 # a v b\n1... a2 2. b3 b2 3. c3 # the end",
        "3x3:\n[\n1, 4, 2, 5, 3\n]",
        "CC, NW, NC,\nNE, SC",
    ] {
        feed(&["-", "--quiet"], text).success().stdout(contains("1, 0"));
    }
}

#[test]
fn numbers_in_pairs_need_a_notation() {
    for moves in ["8,7 9,10", "8 7, 9 10", "8, 7; 9, 10", "[[8, 7], [9, 10]]", "8 7\n9 10 1-0"] {
        let game = &*format!("15x15: {moves}");
        let named = contains("--notation rowcol").and(contains("--notation standard"));
        run_in(".", &[game]).code(1).stdout("").stderr(named);
        for (notation, played) in [("standard", 4), ("xy", 2)] {
            let run = run_in(".", &[game, "--format=json", "--notation", notation]);
            run.stdout(contains(format!(r#""played":{played}"#))).stderr("");
        }
    }
    // These are not grouped, or no notation of pairs reads them.
    for game in ["15x15: 6, 7, 4, 5", "15x15: 8,7", "15x15: 8,7 9,10 11", "3x3: 1 4, 2 5"] {
        feed(&["batch"], game).success().stderr("");
    }
}
