//! `match --resume`.

use std::fs;

use predicates::str::contains;
use serde_json::Value;
use tempfile::TempDir;

use crate::matches::{play, saved};
use crate::support::{run_in, savings};

const MATCH: [&str; 5] = ["é=random", "éé=random", "--variant=3x3", "--jobs=1", "--save=games"];

fn run(folder: &TempDir, options: &[&str]) -> (Vec<Value>, String) {
    play(folder, &[&MATCH, options].concat())
}

/// The results of a match that was never stopped, and its file.
fn whole(options: &[&str]) -> (Vec<Value>, String) {
    let folder = tempfile::tempdir().unwrap();
    (run(&folder, options).0, fs::read_to_string(folder.path().join("games")).unwrap())
}

fn holding(content: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games"), content).unwrap();
    folder
}

#[test]
fn a_file_that_is_cut_at_any_byte_resumes_with_each_game_once() {
    let options = ["--games=2", "--random-plies=2", "--resume"];
    let (results, text) = whole(&options);
    let games = |text: &str| -> Vec<_> {
        text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
    };
    for length in 0..=text.len() {
        let folder = holding(&text.as_bytes()[..length]);
        let (resumed, stderr) = run(&folder, &options);
        assert!(resumed == results && !stderr.contains("warning"), "{length}: {stderr}");
        let bytes = fs::read(folder.path().join("games")).unwrap();
        assert_eq!(games(&String::from_utf8_lossy(&bytes)), games(&text), "{length}");
    }
}

#[test]
fn a_whole_last_game_is_kept_although_its_line_has_no_ending() {
    let options = ["--games=2", "--resume"];
    let text = whole(&options).1;
    let edited =
        [format!("{} (a fine game)", text.trim_end()), text.trim_end().replace("éé v", "e v")];
    for file in edited {
        let folder = holding(&file);
        assert!(run(&folder, &options).1.contains("1 game not as the match saved it"));
        assert!(fs::read_to_string(folder.path().join("games")).unwrap().starts_with(&file));
    }
    // The moves are all there, so the game counts, and is not played again.
    let (start, _) = text.trim_end().rsplit_once('\n').unwrap();
    let file = format!("{start}\n3x3k3: a1, b1, a2, b2, a3");
    let folder = holding(&file);
    assert!(run(&folder, &options).1.contains("resuming with 2 of"));
    assert_eq!(fs::read_to_string(folder.path().join("games")).unwrap(), file + " # éé v é\n");
}

#[test]
fn the_totals_are_those_of_a_run_that_was_never_stopped() {
    for options in [
        &["c=classic", "--games=6", "--random-plies=1"][..],
        &["c=classic", "--games=6", "--gauntlet"],
        &["--games=1000", "--sprt=-200,-100"],
        &["--games=6", "--balanced=3"],
    ] {
        let (results, text) = whole(options);
        // Several jobs can leave any games unplayed, not only the last ones.
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let kept = lines[1..].chunks(2).enumerate().filter(|(game, _)| [0, 3, 4].contains(game));
        let folder = holding(kept.map(|(_, game)| game.concat()).collect::<String>());
        let (resumed, stderr) = run(&folder, &[options, &["--resume"]].concat());
        assert!(resumed == results && stderr.contains("resuming with 3 of"), "{stderr}");
        assert_eq!(saved(&folder).len(), lines.len() / 2);
    }
}

#[test]
fn more_games_extend_a_match_however_its_file_was_saved() {
    let (results, text) = (whole(&["--games=8"]).0, whole(&["--games=4"]).1);
    for file in savings(&format!("3x3: 5 # older\n{text}")) {
        let folder = holding(file);
        assert_eq!(run(&folder, &["--games=8", "--resume"]).0, results);
        assert_eq!(saved(&folder).len(), 9);
    }
}

#[test]
fn games_that_do_not_count_are_named() {
    let text = whole(&["--games=4"]).1;
    for (file, games, warning) in [
        (text.clone(), "--games=2", "2 games beyond --games, first at games:7"),
        (text.repeat(2), "--games=4", "4 games saved twice, first at games:12"),
        (text.replacen("é v", "e v", 1), "--games=4", "1 game not as the match saved it"),
        (text.replace(", game 2", ""), "--games=4", "1 game without the comment"),
    ] {
        let (results, stderr) = run(&holding(file), &[games, "--resume"]);
        assert!(results == whole(&[games]).0 && stderr.contains(warning), "{stderr}");
    }
}

#[test]
fn the_file_of_another_match_is_wrong_usage_and_is_left_alone() {
    let text = whole(&["--games=2"]).1;
    for (file, options, cause) in [
        (&*text, &["--seed=2"][..], "`seed 1` where this one has `seed 2`"),
        (&text, &["--seed=1", "--time=1s"], "`é=random at 1s`"),
        (&text, &["--seed=1", "--random-plies=1"], "random plies"),
        (&text, &["--seed=1", "classic"], "`no more settings`"),
        ("3x3: 5 # é v éé\n", &["--seed=1"], "without --seed"),
    ] {
        let folder = holding(file);
        let arguments = [&["match", "--resume"][..], &MATCH, options].concat();
        run_in(&folder, &arguments).code(2).stdout("").stderr(contains(cause));
        assert_eq!(fs::read_to_string(folder.path().join("games")).unwrap(), file);
    }
}

#[cfg(unix)]
#[test]
fn a_killed_match_keeps_its_forfeits_even_those_without_a_move() {
    use crate::signals::{send, start};

    let folder = tempfile::tempdir().unwrap();
    let body = "echo >> runs; [ $(wc -l < runs) -ne 4 ] || { touch hung; cat > turns; }";
    let bot = format!("bot=codingame:{}", crate::grade_processes::script(&folder, body));
    let options = [&*bot, "random", "--games=6", "--jobs=1", "--margin=1h", "--save=games"];
    let mut child = start(folder.path(), &[&["match", "--seed=1"], &options[..]].concat());
    crate::support::wait_until("the fourth game hangs", || folder.path().join("hung").exists());
    let again = [&["match", "--seed=1", "--resume"], &options[..]].concat();
    run_in(&folder, &again).code(2).stderr(contains("still being played"));
    send(&child, rustix::process::Signal::KILL);
    child.wait().unwrap();

    let resumed = play(&folder, &[&options[..], &["--resume"]].concat()).0;
    assert_eq!(fs::read(folder.path().join("runs")).unwrap().len(), 7);
    assert_eq!(resumed, play(&folder, &options).0);
}
