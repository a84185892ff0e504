//! `play` with its moves piped in, and the files that it saves.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use tempfile::TempDir;

use crate::support::{feed, run_in, savings, supertoe, texts};

const TWO_PEOPLE: [&str; 3] = ["play", "--variant=3x3", "--opponent=human"];
const X_WINS: &str = "1\n4\n2\n5\n3\n";
const X_WON: &str = "3x3k3: a3, a2, b3, b2, c3";
const O_WINS: &str = "9\n1\n8\n2\n4\n3\n";
const DRAW: &str = "1\n5\n9\n2\n8\n7\n3\n6\n4\n";

fn save(folder: &TempDir, options: &[&str], moves: &str) -> Assert {
    supertoe(&TWO_PEOPLE).args(options).current_dir(folder).write_stdin(moves).assert()
}

#[test]
fn a_round_ends_with_its_result_three_lines_and_record() {
    let ending = format!("Result: X wins.\na3, b3, c3\na3, b3, c3\n1, 0\nRecord:\n{X_WON}\n");
    feed(&TWO_PEOPLE, X_WINS).success().stdout(contains(ending)).stdout(contains("X plays 1 (a3)"));
}

#[test]
fn the_score_says_who_won_more_rounds() {
    for (rounds, score) in [
        ([X_WINS, O_WINS, DRAW], "X 1, O 1, drawn 1.\nThe match is level.\n"),
        ([O_WINS, O_WINS, X_WINS], "X 1, O 2, drawn 0.\nO won more rounds.\n"),
        ([X_WINS, "1\n", "quit\n"], "\nScore: X 1, O 0, drawn 0.\n"),
    ] {
        feed(&[&TWO_PEOPLE[..], &["--rounds=3"]].concat(), rounds.concat())
            .success()
            .stdout(ends_with(score))
            .stdout(contains(", drawn 0.\n\nRound 2 of 3"));
    }
}

#[test]
fn a_mistake_gets_its_reason_and_costs_no_turn() {
    let moves = b"CC.NW\nCC.NW\nSE.SE\n\nNW.NW.NW\nWN.CC\nNW.CC, NW.NE\n3x3: 1\n\xFF\x1b[2J\n# a comment\nnw.cc\n";
    let assert = feed(&["play", "ultimate:", "--opponent=human"], &moves[..]);
    let (_, said) = texts(&assert.success().stdout(ends_with("Record:\nultimate: CC.NW, NW.CC\n")));
    for reason in [
        "is taken",
        "must play in NW",
        "Type a move",
        "not a move in this",
        "mean `NW`",
        "one move at",
        "game is ultimate",
        "U+FFFD",
    ] {
        assert!(said.contains(reason), "{reason}: {said}");
    }
    assert!(!said.contains(['\x1b', '\\']), "{said}");
    assert_eq!(said.matches("O> ").count(), 9);
}

#[test]
fn a_move_may_leave_out_its_board_and_use_spaces_or_digits() {
    let play = |game, moves| feed(&["play", game, "--opponent=human"], moves).success();
    play("ultimate:", "sw\n5\ncc NE\nsw\n1\n1 9\n95\n5.4\ncw 2\na1 nc\n0\n")
        .stdout(ends_with("ultimate: CC.NE, NE.SW, SW.NW, NW.SE, SE.CC, CC.CW, CW.NC\n"))
        .stderr(contains("SW is not a move in this game"));
    play("ultimate: NW.NC.NE", "sw\nsw se\n").stdout(ends_with("NW.NC.NE, NC.NE.SW, NE.SW.SE\n"));
    play("free: NW", "5\n").stdout(ends_with("free: NW, CC\n"));
    play("free: NW.NW", "cc\nne sw\n").stdout(ends_with("free: NW.NW, NE.SW\n"));
}

#[test]
fn the_opening_lines_and_the_help_state_the_rules() {
    let (out, _) = texts(&feed(&["play", "codingame:", "--opponent=human"], "help\n").success());
    for rule in ["picks the board for the next move", "more boards wins", "just sw or 7"] {
        assert_eq!(out.matches(rule).count(), 2, "{out}");
    }
}

#[test]
fn resigning_loses_the_round_and_is_saved_as_a_label() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, &["--save=games", "--rounds=2"], "5\nresign\nRESIGN\n")
        .success()
        .stdout(contains("Result: X wins by resignation."))
        .stdout(ends_with(
            "O wins by resignation.\n\nScore: X 1, O 1, drawn 0.\nThe match is level.\n",
        ));
    assert_eq!(fs::read_to_string(folder.path().join("games")).unwrap(), "3x3k3: b2 # O resigns\n");
}

#[test]
fn save_adds_the_game_so_far_and_play_goes_on_even_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "save early\n5\nsave\nsave no/\x1b[2Jgames\nsave My Game\n1\nSave \"My Game\"\n";
    let (out, said) = texts(&save(&folder, &[], typed).success());
    for reason in ["no move to save", "Name the file", "can't save to no/"] {
        assert!(said.contains(reason) && !said.contains('\x1b'), "{said}");
    }
    assert!(out.contains("supertoe play --file 'My Game' --line 2"), "{out}");
    let saved = fs::read_to_string(folder.path().join("My Game")).unwrap();
    assert_eq!(saved, "3x3k3: b2\n3x3k3: b2, a3\n");
}

#[test]
fn piped_moves_may_be_saved_in_any_way() {
    for file in savings(X_WINS) {
        feed(&TWO_PEOPLE, file).success().stdout(contains(X_WON));
    }
}

#[test]
fn undo_goes_back_to_the_persons_last_turn() {
    feed(&TWO_PEOPLE, "undo\n1\n2\nundo\n3\n")
        .stdout(ends_with("3x3k3: a3, c3\n"))
        .stderr(contains("no move"));
    let against = ["play", "3x3: 1 5", "--opponent=classic"];
    feed(&against, "9\nundo\n2\n").stdout(ends_with("3x3k3: a3, b2, b3, c3 # you v classic\n"));
}

#[test]
fn the_command_to_go_on_later_keeps_the_sides() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = supertoe(&["play", "3x3:", "--opponent=random", "--second"]);
    let assert = play.current_dir(&folder).write_stdin("save game\n").assert();
    assert.success().stdout(contains("supertoe play --second --file game --line 1"));
}

#[test]
fn at_goes_on_from_an_earlier_position() {
    let at = |moves| feed(&["play", "3x3: 1 1 4 2 5 3", "--opponent=human", "--at", moves], "9\n");
    at("2").success().stdout(ends_with("3x3k3: a3, a2, c1\n"));
    at("0").success().stdout(ends_with("3x3k3: c1\n"));
    at("6").code(2).stderr(contains("it takes 0 to 5"));
    feed(&["play", "--at=1"], "").code(2).stderr(contains("outside the game"));
}

#[test]
fn without_a_terminal_step_prints_the_moves_in_turn() {
    let plain = texts(&supertoe(&["replay", X_WON]).assert().success()).0;
    let stepped = supertoe(&["replay", X_WON, "--step", "--time=1s"]).assert().success();
    stepped.stdout(plain).stderr(contains("needs a terminal"));
    supertoe(&["replay", X_WON, "--step", "--html"]).assert().code(2);
}

#[test]
fn the_computer_starts_every_round_with_second() {
    let assert = feed(
        &["play", "2x2:", "--opponent=random", "--seed=1", "--second", "--rounds=2"],
        "undo\n1\n2\n1\n2\n",
    );
    assert
        .success()
        .stdout(ends_with("X 2, O 0, drawn 0.\nX (the computer) won more rounds.\n"))
        .stderr(contains("X>").not());
}

#[test]
fn a_seed_repeats_the_game_whatever_the_hints() {
    let record = |opponent, moves: &str| {
        let (out, _) = texts(
            &feed(&["play", "9x9:", "--seed=7", "--time=1ms", "--opponent", opponent], moves)
                .success(),
        );
        assert_eq!(out.matches("Hint: ").count(), moves.matches("hint").count(), "{out}");
        let record = out.lines().last().unwrap();
        assert!(record.starts_with("9x9k5: a9, ") && record.split(',').count() >= 4, "{record}");
        record.to_owned()
    };
    for opponent in ["random", "classic", "easy", "medium", "hard"] {
        assert_eq!(record(opponent, "1\n2\n3\n"), record(opponent, "hint\n1\nhint\n2\nhelp\n3\n"));
    }
}

#[test]
fn the_defaults_are_free_and_the_strong_opponent() {
    feed(&["play", "--time=1ms"], "CC.CC\n").success().stdout(contains("Record:\nfree: CC.CC, "));
    feed(&["play", "3x3: 1", "--time=1m"], "hint\n")
        .stdout(contains("O plays 5 (b2)"))
        .stdout(contains("Hint: "));
}

#[test]
fn an_opponent_that_cannot_play_the_game_is_wrong_usage() {
    feed(&["play", "--opponent=classic"], "").code(2).stderr(contains("flat boards only"));
    feed(&["play", "--depth=4"], "").code(2).stderr(contains("depth 3"));
    feed(&["play", "--depth=4", "--opponent=random"], "hint\nCC.CC.CC.CC\n")
        .success()
        .stdout(contains("Move 2"));
}

#[test]
fn saved_rounds_are_read_back() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, &["--save=my games", "--rounds=2"], &format!("{X_WINS}5\n"))
        .success()
        .stdout(contains("supertoe replay --file ").and(contains(" --line 2\n")));
    let saved = fs::read_to_string(folder.path().join("my games")).unwrap();
    assert_eq!(saved, format!("{X_WON}\n3x3k3: b2\n"));

    run_in(&folder, &["batch", "my games"])
        .success()
        .stdout("a3, b3, c3\na3, b3, c3\n1, 0\n\n\n0, 0\n");
    run_in(&folder, &["replay", "--file=my games", "--line=1"])
        .success()
        .stdout(ends_with("X has won.\n"));
    save(&folder, &["--file=my games", "--line=last"], "1\n")
        .success()
        .stdout(ends_with("3x3k3: b2, a3\n"));
    save(&folder, &["--file=my games", "--line=1"], "")
        .success()
        .stdout(contains("Result: X wins"));
}

#[test]
fn saving_keeps_what_a_file_holds_and_how_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (before, path) = ("CC # é\n\nNW\n", folder.path().join("games"));
    let afterwards = savings(&format!("{before}{X_WON}\n"));
    for file in savings(before) {
        fs::write(&path, &file).unwrap();
        save(&folder, &["--save=games"], X_WINS).success().stdout(contains("--line 4\n"));
        let saved = fs::read(&path).unwrap();
        assert!(saved.starts_with(&file) && afterwards.contains(&saved), "{saved:?}");
    }
    for mark in [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFF\xFEC\0C\0"] {
        fs::write(&path, mark).unwrap();
        let line = if mark.len() > 3 { "2" } else { "1" };
        save(&folder, &["--save=games"], X_WINS).stdout(contains(format!("--line {line}\n")));
        run_in(&folder, &["--file=games", "--line", line]).success().stdout(ends_with("1, 0\n"));
    }
}

#[test]
fn a_round_without_moves_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, &["--save=games"], "1\nundo\nquit\n").success();
    assert!(!folder.path().join("games").exists());
}

#[test]
fn a_file_that_cannot_be_added_to_is_refused_before_the_first_move() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("torn"), b"\xFF\xFEC\0C").unwrap();
    fs::write(folder.path().join("unmarked"), b"C\0C\0").unwrap();
    fs::write(folder.path().join("picture"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap();
    fs::write(folder.path().join("program"), b"\x7fELF\x02\x01\x01\0\0\n\xf0\x01").unwrap();
    for name in ["missing/games", ".", "torn", "unmarked", "picture", "program"] {
        save(&folder, &["--save", name], X_WINS)
            .code(2)
            .stdout("")
            .stderr(contains("can't save to"));
    }
}
