//! `match`, between built-in opponents and with `engine` under each protocol.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{BINARY, objects, run_in, texts};

/// The results of a match in `folder`, and its stderr.
pub fn play(folder: impl AsRef<Path>, arguments: &[&str]) -> (Vec<Value>, String) {
    let arguments = [&["match", "--format=json", "--seed=1"], arguments].concat();
    let (stdout, stderr) = texts(&run_in(folder, &arguments).success());
    (objects(&stdout), stderr)
}

/// The reports of the games in the file `games`.
pub fn saved(folder: impl AsRef<Path>) -> Vec<Value> {
    objects(&texts(&run_in(folder, &["batch", "--strict", "--format=json", "games"]).success()).0)
}

#[test]
fn the_engine_plays_whole_games_under_each_protocol() {
    for (protocol, variant, expected) in [
        ("ugi", None, "ultimate"),
        ("ugi", Some("7x6k4"), "7x6k4"),
        ("gomocup", None, "15x15k5"),
        ("gomocup", Some("9x7-exact"), "9x7k5-exact"),
        ("codingame", None, "codingame"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let option = variant.map_or("--color=never".into(), |name| format!("--variant={name}"));
        let own = if protocol == "ugi" { &option } else { "" };
        let engine = format!("it={protocol}:'{BINARY}' engine --opponent random {own}");
        let options = ["--games=6", "--random-plies=3", "--margin=1m", "--save=games", &option];
        let (results, _) = play(&folder, &[&[&*engine, "random"], &options[..]].concat());
        assert_eq!((&results[0]["games"], &results[0]["forfeits"]), (&json!(6), &json!([])));

        let games = saved(&folder);
        assert_eq!(games.len(), 6);
        let won = |game: &&Value| {
            game["result"] == if game["label"] == "it v random" { "x" } else { "o" }
        };
        assert_eq!(results[0]["wins"], games.iter().filter(won).count());
        assert!(
            games.iter().all(|game| game["variant"] == expected && game["result"] != "unfinished")
        );
    }
}

#[test]
fn a_seed_fixes_the_games_for_any_number_of_jobs() {
    let games = |jobs| {
        let folder = tempfile::tempdir().unwrap();
        let options = ["--variant=3x3", "--random-plies=8", "--save=games", jobs];
        let results = play(&folder, &[&["random", "random"], &options[..]].concat()).0;
        let reports = saved(&folder);
        assert_eq!(reports.len(), 100);
        assert!(reports.iter().all(|game| game["played"] == 9), "no opening is decided");
        let text = fs::read_to_string(folder.path().join("games")).unwrap();
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        lines.sort();
        (results, lines)
    };
    assert_eq!(games("--jobs=1"), games("--jobs=5"));
}

#[test]
fn each_listed_opening_is_played_from_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book"), "0,0 1,1\n# a comment\n-2,0\n").unwrap();
    let options = "a=random b=classic --variant=9x9 --games=6 --jobs=1 --openings=book --notation=offset --save=games";
    play(&folder, &options.split(' ').collect::<Vec<_>>());
    let text = fs::read_to_string(folder.path().join("games")).unwrap();
    let starts = ["e5, f4", "e5, f4", "c5", "c5", "e5, f4", "e5, f4"];
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(lines.len(), starts.len());
    for ((line, start), label) in lines.iter().zip(starts).zip(["a v b", "b v a"].repeat(3)) {
        assert!(line.starts_with(&format!("9x9k5: {start}")) && line.ends_with(label), "{line}");
    }
}

#[test]
fn a_faulty_opening_is_named_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    for (opening, cause) in
        [("1 1", "rejected"), ("1 4 2 5 3", "decided"), ("4x4: 1", "--variant"), ("10", "10")]
    {
        fs::write(folder.path().join("book"), format!("5\n{opening}\n")).unwrap();
        let run =
            run_in(&folder, &["match", "random", "random", "--variant=3x3", "--openings=book"]);
        run.code(2).stderr(contains("book:2:")).stderr(contains(cause));
    }
}

#[test]
fn an_sprt_stops_at_either_bound() {
    for (players, verdict) in [(["classic", "random"], "h1"), (["random", "classic"], "h0")] {
        let options = ["--variant=4x4k3", "--sprt=-10,40", "--games=10000", "--jobs=3"];
        let result = &play(".", &[&players[..], &options].concat()).0[0];
        let pairs: u64 = result["pairs"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
        assert!(
            result["sprt"]["verdict"] == verdict && result["games"] == 2 * pairs && pairs < 500
        );
        assert!(result["sprt"]["llr"].as_f64().unwrap().abs() > 2.94);
    }
}

#[test]
fn three_players_get_a_cross_table_and_an_object_for_every_two() {
    // `strong` answers as soon as it has solved the position, so it never uses this time.
    let arguments =
        ["random", "strong", "random", "--variant=3x3", "--games=20", "--time=1m,2m,3m"];
    let names =
        |result: &Value| format!("{} {}", result["first"], result["second"]).replace('"', "");
    let pairs: Vec<_> = play(".", &arguments).0.iter().map(names).collect();
    assert_eq!(pairs, ["random strong", "random random-2", "strong random-2"]);
    let text = run_in(".", &[&["match", "--seed=1"], &arguments[..]].concat());
    text.stdout(contains(" 1  strong ")).stdout(contains("strong is stronger than random-2"));
}

#[test]
fn in_a_gauntlet_only_the_first_player_meets_the_others() {
    let arguments = ["a=random", "b=random", "c=random", "d=random", "--gauntlet", "--games=4"];
    let meeting = |result: &Value| json!([result["first"], result["second"], result["games"]]);
    let meetings: Vec<_> = play(".", &arguments).0.iter().map(meeting).collect();
    assert_eq!(meetings, ["b", "c", "d"].map(|other| json!(["a", other, 4])));
}

#[test]
fn an_interval_needs_five_pairs_that_differ() {
    let ends = |players: [&str; 2], games| {
        let options = ["--variant=4x4k3", "--random-plies=2", games];
        let result = &play(".", &[&players[..], &options].concat()).0[0];
        ["elo_low", "elo_high", "elo_error"].map(|key| result[key].as_f64().map(f64::round))
    };
    assert_eq!(ends(["classic", "random"], "--games=100"), [265.0, 507.0, 121.0].map(Some));
    assert_eq!(ends(["random", "random"], "--games=8"), [None; 3]);
}

#[test]
fn built_in_players_with_a_limit_on_nodes_repeat_their_games() {
    let games = |nodes| {
        let folder = tempfile::tempdir().unwrap();
        play(&folder, &["strong", "strong", "--games=2", "--save=games", nodes]);
        let text = fs::read_to_string(folder.path().join("games")).unwrap();
        text.lines().filter(|line| !line.starts_with('#')).collect::<String>()
    };
    assert_eq!(games("--nodes=50"), games("--nodes=50,50"));
    assert_ne!(games("--nodes=50"), games("--nodes=50,200"));
}

#[test]
fn balanced_openings_are_different_close_together_and_even() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["--variant=15x15", "--balanced=4", "--games=6", "--save=games", "--jobs=2"];
    play(&folder, &[&["random", "random"], &options[..]].concat());
    let text = fs::read_to_string(folder.path().join("games")).unwrap();
    let games = text.lines().filter_map(|line| line.strip_prefix("15x15k5: "));
    let openings: BTreeSet<Vec<_>> = games.map(|game| game.split(", ").take(4).collect()).collect();
    assert_eq!(openings.len(), 3);
    for opening in openings {
        let columns = opening.iter().map(|square| square.as_bytes()[0]);
        assert!(columns.clone().max().unwrap() - columns.min().unwrap() < 5, "{opening:?}");
        let game = format!("15x15: {}", opening.join(" "));
        let best = run_in(".", &["best", &game, "--nodes=20000", "--seed=0", "--format=json"]);
        let chances = objects(&texts(&best).0)[0]["chances"].as_f64().unwrap();
        assert!((0.4..=0.6).contains(&chances), "{game}: {chances}");
    }
}

#[test]
fn the_first_screen_of_help_has_what_a_first_match_needs() {
    let help = texts(&run_in(".", &["match", "-h"]).success()).0;
    let screen = help.lines().take(24).collect::<String>();
    for option in ["--games", "--time", "--variant", "--random-plies", "--save"] {
        assert!(screen.contains(option), "{option} is late in {help}");
    }
}

#[test]
fn repeated_games_and_too_many_jobs_get_a_word() {
    let (results, stderr) = play(".", &["classic", "classic", "--variant=3x3", "--jobs=4096"]);
    assert!(results[0]["repeats"].as_u64().unwrap() > 10, "{results:?}");
    assert!(stderr.contains("repeat an earlier one") && stderr.contains("warning"), "{stderr}");
}

#[test]
fn what_cannot_be_played_is_wrong_usage() {
    for (arguments, cause) in [
        ("random", "two players or more"),
        ("random clever", "PROTOCOL:COMMAND"),
        ("random classic", "flat boards"),
        ("a=random a=strong", "two players are named"),
        ("random random --games=3", "even"),
        ("random random --variant=free --depth=7", "depth 1 to 6"),
        ("random random --time=1s,1s,1s", "3 times for 2 players"),
        ("random random --sprt=5,0", "the lower first"),
        ("random random random --sprt=0,5", "two players"),
        ("random random --variant=3x3 --random-plies=9", "under 9"),
        ("random random --variant=9x9k2 --random-plies=80", "fewer"),
        ("random gomocup:bot --variant=7x6k4", "can't carry"),
        ("codingame:bot gomocup:bot", "can't carry"),
        ("random ugi:bot --depth=3", "can't carry"),
        ("random ugi:./no-such-bot", "can't start"),
        ("random random --clock=0s+1s", "above zero"),
        ("random random --clock=1s+", "10s+100ms"),
        ("random random --clock=1s,1s,1s", "3 clocks for 2 players"),
        ("random codingame:bot --clock=1s", "--clock: the codingame protocol has no way"),
        ("random codingame:bot --nodes=9", "--nodes: the codingame protocol has no way"),
        ("random a=codingame:bot --option=a.x=1", "has no way"),
        ("random a=ugi:bot --option=b.x=1", "for one of `random`, `a`"),
        ("random a=ugi:bot --option=a.x", "NAME.KEY=VALUE"),
        ("random a=ugi:bot --option=random.x=1", "built in"),
        ("random a=ugi:bot --dir=a=no-such-folder", "no-such-folder"),
        ("random random --balanced=2 --random-plies=2", "cannot be used with"),
        ("random random --balanced=1 --variant=3x3", "fewer --games"),
        ("random random --resume --seed=1", "--save"),
        ("random random --resume --save=games", "--seed"),
    ] {
        let arguments: Vec<_> = ["match"].into_iter().chain(arguments.split(' ')).collect();
        run_in(".", &arguments).code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn a_person_can_play_a_program_and_take_moves_back() {
    for protocol in ["ugi", "codingame"] {
        let engine = format!("{protocol}:'{BINARY}' engine --variant 3x3 --time 1m");
        let arguments = ["play", "3x3:", "--time=1m", "--opponent", &engine];
        // Only the centre answers a corner, and the other moves are forced blocks.
        let played = crate::support::feed(&arguments, "1\n2\nundo\n4\nquit\n").success();
        played.stdout(contains("3x3k3: a3, b2, a2, a1 # you v "));
    }
}
