//! `analyze --each`, and its summary.

use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{feed, objects, run_in, savings, supertoe, texts};

const EACH: [&str; 4] = ["analyze", "--each", "--format=json", "--nodes=2000"];

/// Wide's second move loses the first game, and its first the second. Nobody errs in the third.
const LEAGUE: &str = "\
3x3: 5 1 9 2 3 7 6 # deep v wide
# A comment.
3x3: 5 2 1 9 7 3 4 # tall v wide
3x3: 1 5 # wide v deep; wide forfeits: timeout
";

fn each(options: &[&str], input: &str) -> Vec<Value> {
    objects(&texts(&feed(&[&EACH, options].concat(), input).success().stderr("")).0)
}

fn games(variant: &str, count: &str) -> String {
    texts(&supertoe(&["generate", "--seed=1", "--variant", variant, "--games", count]).assert()).0
}

#[test]
fn each_game_gets_the_rows_that_it_gets_alone_on_any_number_of_threads() {
    let input = games("ultimate", "3") + &games("7x7k4", "40");
    let [one, many] = ["--threads=1", "--threads=4"].map(|threads| {
        let arguments = ["analyze", "--each", "--format=json", "--nodes=60", "--seed=3", threads];
        texts(&feed(&arguments, &*input).success()).0
    });
    assert_eq!(one, many);
    let rows = objects(&one);
    assert!(rows.iter().is_sorted_by_key(|row| (row["line"].as_u64(), row["ply"].as_u64())));
    for (line, game) in (1..).zip(input.lines()).step_by(7) {
        let alone =
            supertoe(&["analyze", game, "--format=json", "--nodes=60", "--seed=3"]).assert();
        let mut alone = objects(&texts(&alone).0);
        for row in &mut alone {
            (row["file"], row["line"], row["game"]) = (json!("-"), json!(line), json!(line));
        }
        assert!(rows.iter().filter(|row| row["line"] == line).eq(&alone), "{game}");
    }
}

#[test]
fn files_are_named_as_arguments_or_with_file_and_may_be_saved_in_any_way() {
    let folder = tempfile::tempdir().unwrap();
    let run = |files: &[&str]| texts(&run_in(&folder, &[&EACH, files].concat()).success()).0;
    fs::write(folder.path().join("a"), LEAGUE).unwrap();
    let clean = run(&["a"]);
    assert_eq!(run(&["--file=a"]), clean);
    let twice = run(&["a", "a"]);
    assert!(twice.starts_with(&clean) && twice.lines().count() == 2 * clean.lines().count());
    for saving in savings(LEAGUE) {
        fs::write(folder.path().join("a"), saving).unwrap();
        assert_eq!(run(&["a"]), clean);
    }
    let last = objects(&clean).pop().unwrap();
    let fields = ["file", "line", "result", "stated"].map(|field| &last[field]);
    assert_eq!(json!(fields), json!(["a", 4, "o", "o"]));
    run_in(&folder, &[&EACH[..], &["missing", "a"]].concat()).code(2).stdout(clean);
}

#[test]
fn a_bad_game_is_reported_as_in_batch_and_stops_nothing() {
    let input = "3x3: 5\n3x3: zz\n3x3: 1\n";
    let (rows, errors) = texts(&feed(&EACH, input).code(1));
    let (reports, expected) = texts(&feed(&["batch", "--format=json"], input).code(1));
    assert_eq!((errors, rows.lines().nth(1)), (expected, reports.lines().nth(1)));
    assert_eq!(objects(&rows)[2]["line"], 3);
}

#[test]
fn whatever_gets_no_row_is_named() {
    let rows = |output: &(String, String)| output.0.lines().count();
    let deep = texts(&feed(&EACH, "CC.CC.CC.CC\n3x3: 5\n").code(1));
    assert!(rows(&deep) == 1 && deep.1.starts_with("-:1:1: the game has depth 4"), "{deep:?}");
    let unwritten =
        texts(&feed(&[&EACH[..], &["--to=grid"]].concat(), "CC.CC.CC\n3x3: 5\n").code(1));
    assert!(rows(&unwritten) == 1 && unwritten.1.starts_with("-:1:1: "), "{unwritten:?}");
    let rejected = texts(&feed(&EACH, "3x3: 5 5 5 1\n").success());
    assert_eq!(rows(&rejected), 2);
    assert!(rejected.1.starts_with("-:1:8: move 2, b2 by O, is rejected"), "{rejected:?}");
    assert!(rejected.1.contains("1 more rejected move"), "{rejected:?}");
    feed(&["analyze", "--each"], "").success().stdout("").stderr(contains("no game"));
}

#[test]
fn the_summary_gives_each_move_to_its_player() {
    let brief = |player: &Value| {
        let worst =
            player["worst"].as_array().unwrap().iter().map(|it| json!([it["line"], it["ply"]]));
        let counts =
            ["name", "games", "moves", "mean_loss", "mistakes", "blunders"].map(|it| &player[it]);
        json!([counts, worst.collect::<Value>()])
    };
    let summary = |options, input| each(options, input).iter().map(brief).collect::<Value>();
    assert_eq!(
        summary(&["--summary"], LEAGUE),
        json!([
            [["deep", 2, 5, 0.0, 0, 0], []],
            [["tall", 1, 4, 0.0, 0, 0], []],
            [["wide", 3, 7, 0.142_86, 0, 2], [[1, 4], [3, 2]]],
        ])
    );
    assert_eq!(
        summary(&["--summary", "--skip=2"], LEAGUE)[2],
        json!([["wide", 3, 4, 0.125, 0, 1], [[1, 4]]])
    );
    assert_eq!(
        summary(&["--summary"], "3x3: 5 2\n3x3: 5 1 # me v me\n"),
        json!([
            [["me", 1, 2, 0.0, 0, 0], []],
            [["X", 1, 1, 0.0, 0, 0], []],
            [["O", 1, 1, 0.5, 0, 1], [[1, 2]]]
        ])
    );
}

#[test]
fn the_summary_adds_up_the_rows() {
    let input = games("ultimate", "4");
    let (rows, summary) = (each(&[], &input), each(&["--summary"], &input));
    assert_eq!(summary.len(), 2);
    for player in summary {
        let side = player["name"].as_str().unwrap().to_lowercase();
        let own: Vec<_> = rows.iter().filter(|row| row["player"] == side).collect();
        let count = |flag: &str| own.iter().filter(|row| row[flag] == true).count();
        assert_eq!(
            json!([own.len(), count("mistake"), count("blunder")]),
            json!([player["moves"], player["mistakes"], player["blunders"]])
        );
        let mut losses: Vec<_> = own.iter().map(|row| row["loss"].as_f64().unwrap()).collect();
        let mean = losses.iter().sum::<f64>() / own.len() as f64;
        assert!(mean > 0.01 && (mean - player["mean_loss"].as_f64().unwrap()).abs() < 0.001);
        losses.sort_by(|left, right| right.total_cmp(left));
        let worst = player["worst"].as_array().unwrap().iter().map(|it| it["loss"].clone());
        assert_eq!(worst.collect::<Value>(), json!(losses[..3]));
    }
}

#[test]
fn games_on_one_line_have_numbers_of_their_own() {
    let rows = each(&[], &"(;GM[4]SZ[9];B[aa])".repeat(2));
    let places = rows.iter().map(|row| json!([row["line"], row["game"]]));
    assert_eq!(places.collect::<Value>(), json!([[1, 1], [1, 2]]));
}

#[test]
fn the_summary_names_the_labels_that_it_cannot_use() {
    let input = "3x3: 5 # Ann v Bob\n3x3: 5 # Ann - Bob\n3x3: 5 # a v b v c\n";
    feed(&[&EACH[..], &["--summary"]].concat(), input)
        .success()
        .stderr(contains("2 games whose label is not `A v B`, first at -:2:1"));
}

#[test]
fn a_label_stays_text() {
    for options in [&["--nodes=9"][..], &["--nodes=9", "--summary"]] {
        let arguments = [&["analyze", "--each", "--color=always"], options].concat();
        let (text, _) = texts(&feed(&arguments, "3x3: 5 2 # a\x1b[2Jb v c\n").success());
        assert!(text.contains("[2Jb") && !text.contains('\x1b'), "{text:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_game_is_answered_before_the_next_comes_and_a_closed_pipe_ends_the_run() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = crate::signals::start(".".as_ref(), &EACH);
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    writeln!(input, "3x3: 5").unwrap();
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    assert_eq!(objects(&line)[0]["move"], "b2");
    drop(output);
    while writeln!(input, "3x3: 5").is_ok() {}
    assert_eq!(child.wait_with_output().unwrap().stderr, b"");
}
