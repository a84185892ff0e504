//! `match`: what programs are told, where they start, and how their time is kept.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::grade_processes::script;
use crate::matches::play;
use crate::support::BINARY;

/// Has the script `body` play two games as `bot`. Returns the causes of its forfeits, and stderr.
pub fn meet(folder: &TempDir, protocol: &str, body: &str, options: &[&str]) -> (Value, String) {
    let bot = format!("bot={protocol}:{}", script(folder, body));
    let (results, stderr) = play(folder, &[&[&*bot, "random", "--games=2"], options].concat());
    let forfeits = results[0]["forfeits"].as_array().unwrap();
    (forfeits.iter().map(|forfeit| forfeit["cause"].clone()).collect(), stderr)
}

/// The lines that `engine` is sent in two games, which it does not forfeit.
pub fn heard(protocol: &str, options: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let body = "tee -a heard | answer engine --opponent random";
    let options = [options, &["--margin=1m", "--startup=1m"]].concat();
    assert_eq!(meet(&folder, protocol, body, &options).0, json!([]));
    fs::read_to_string(folder.path().join("heard")).unwrap().replace('\r', "")
}

#[test]
fn a_program_is_told_its_limits_and_options() {
    for (protocol, options, lines) in [
        ("ugi", "--clock=1m+1s,2m", "go p1time 60000 p2time 120000 p1inc 1000 p2inc 0\n"),
        ("ugi", "--clock=1m --time=2s", " p2inc 0 movetime 2000\n"),
        ("ugi", "--nodes=7", "go nodes 7 movetime 10000\n"),
        ("ugi", "--nodes=0,7", "go movetime 100\n"),
        ("ugi", "--option=bot.Hash=8", "setoption name Hash value 8\nisready\n"),
        ("gomocup", "--clock=1m", "INFO timeout_turn 60000\nINFO timeout_match 60000\n"),
        ("gomocup", "--clock=1m --time=2s", "INFO timeout_turn 2000\n"),
        ("gomocup", "--clock=1m+1h", "INFO time_left 60000\nBEGIN\n"),
        ("gomocup", "--clock=1m+1h", "INFO time_left 36"),
        ("gomocup", "--nodes=7 --option=bot.a.b=c=d", "INFO max_node 7\nINFO a.b c=d\n"),
    ] {
        let heard = heard(protocol, &options.split(' ').collect::<Vec<_>>());
        assert!(heard.contains(lines), "{options}: {heard}");
    }
}

#[test]
fn an_option_goes_to_the_longest_name_that_fits_and_an_unlisted_one_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let [older, newer] = ["v1", "v1.2"].map(|name| format!("{name}=ugi:'{BINARY}' engine"));
    let options = ["--option=v1.2.Hush=1", "--nodes=1", "--games=4", "--startup=1m", "--log=log"];
    let stderr = play(&folder, &[&[&*older, &newer], &options[..]].concat()).1;
    assert_eq!(stderr.matches("v1.2: it lists no option `Hush`").count(), 1, "{stderr}");
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.contains("v1.2 < setoption name Hush value 1") && !log.contains("v1 < setoption"));
}

#[test]
fn a_clock_runs_over_the_whole_game() {
    let folder = tempfile::tempdir().unwrap();
    let body = "tee -a heard | answer engine --time 5ms";
    assert_eq!(meet(&folder, "ugi", body, &["--clock=2m", "--startup=1m"]).0, json!([]));
    let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
    let first_game = heard.split("uginewgame").nth(1).unwrap();
    let time = |line: &str| line.strip_prefix("go p1time ")?.split(' ').next()?.parse().ok();
    let times: Vec<u64> = first_game.lines().filter_map(time).collect();
    assert!(times.iter().rev().is_sorted() && times[4] + 5 < times[0], "{times:?}");
}

#[test]
fn a_move_may_take_only_what_is_left_on_the_clock() {
    let body = "echo ugiok; echo readyok; echo readyok; cat > heard";
    let options = ["--clock=3ms", "--margin=4ms"];
    let (causes, stderr) = meet(&tempfile::tempdir().unwrap(), "ugi", body, &options);
    assert_eq!(causes, json!(["timeout", "timeout"]));
    assert!(stderr.contains("within 1.007s, the rest of its clock"), "{stderr}");
}

#[test]
fn a_slow_start_needs_startup() {
    for (protocol, limit) in [("ugi", "10ms"), ("gomocup", "10ms"), ("codingame", "13ms")] {
        let options = ["--startup=10ms", "--time=1ms", "--margin=2ms"];
        let (causes, stderr) =
            meet(&tempfile::tempdir().unwrap(), protocol, "cat > heard", &options);
        assert!(causes[1] == "timeout" && stderr.contains("--startup"), "{stderr}");
        assert!(stderr.contains(&format!("within {limit},")), "{stderr}");
    }
}

#[test]
fn a_program_starts_in_its_folder_and_is_found_from_ours() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("home")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", folder.path().join("shell")).unwrap();
    fs::write(folder.path().join("home/level"), "random").unwrap();
    let body = format!("exec '{BINARY}' engine --opponent $(cat level)");
    fs::write(folder.path().join("bot.sh"), body).unwrap();
    let arguments = ["a=ugi:./shell bot.sh", "random", "--games=2", "--margin=1m", "--startup=1m"];
    let forfeits =
        |dir: &[&str]| play(&folder, &[&arguments, dir].concat()).0[0]["forfeits"].clone();
    assert_eq!(forfeits(&["--dir=a=home"]), json!([]));
    assert_ne!(forfeits(&[]), json!([]));
}
