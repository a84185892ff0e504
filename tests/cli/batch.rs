//! `batch`, beyond its golden file: threads, encodings, limits and slow producers.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use predicates::str::{contains, ends_with};
use serde_json::{Value, json};
use supertoe::Parser;

use crate::support::{BINARY, feed, objects, run_in, savings, supertoe, texts};

fn generate(options: &str) -> String {
    texts(&supertoe(&["generate", "--seed=1"]).args(options.split(' ')).assert().success()).0
}

#[test]
fn text_is_the_single_reports_one_after_another() {
    let games =
        ["--variant=ultimate", "--variant=9x4", "--depth=3", "--variant=3x5", "--stop=full"]
            .map(|option| generate(&format!("--games=2 --noise=0.2 {option}")))
            .concat();
    assert_eq!(games.lines().count(), 10);
    let singles: String = games.lines().map(|game| texts(&feed(&["-"], game)).0).collect();
    feed(&["batch"], games).success().stdout(singles).stderr("");
}

#[test]
fn threads_and_encodings_change_nothing() {
    let games = generate("--games=6000 --noise=0.001 --stop=random");
    let spoil = |(index, game): (usize, &str)| match index % 97 {
        0 => "\n".to_owned(),
        1 => format!("{game}, oops\n"),
        _ => format!("{game} # é{}\n", index + 1),
    };
    let text: String = games.lines().enumerate().map(spoil).collect();
    let run = |threads, file| {
        texts(&feed(&["batch", "--strict", "--format=json", "--threads", threads], file).code(1))
    };
    let expected = run("1", text.clone().into_bytes());
    let (invalid, valid): (Vec<_>, Vec<_>) =
        objects(&expected.0).into_iter().partition(|object| object["result"] == "invalid");
    // Of the 6000 lines, 62 are blank and 62 are spoilt.
    assert_eq!((invalid.len(), valid.len()), (62, 6000 - 2 * 62));
    for object in valid {
        assert_eq!(object["label"], format!("é{}", object["line"]));
    }
    for (threads, file) in ["2", "3", "7", "999"].into_iter().cycle().zip(savings(&text)) {
        assert!(run(threads, file) == expected, "{threads} threads");
    }
}

#[test]
fn reports_much_longer_than_their_records_stay_in_order() {
    let (out, _) = texts(&feed(&["batch", "--format=json", "--threads=64"], "CC\n".repeat(30_000)));
    let lines: Vec<_> =
        objects(&out).iter().map(|object| object["line"].as_u64().unwrap()).collect();
    assert!(lines.into_iter().eq(1..=30_000));
}

#[test]
fn large_records_keep_their_place_among_small_ones() {
    let lengths = [1, 400_000, 2, 3, 300_000, 4];
    let text = lengths.map(|moves| format!("3x3:{}\n", " 1".repeat(moves))).concat();
    let (out, _) = texts(&feed(&["batch", "--format=json", "--threads=2"], text).success());
    let rejected: Vec<_> = out.lines().map(|line| line.matches("occupied").count() + 1).collect();
    assert_eq!(rejected, lengths);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let lines: [[&[u8]; 2]; 4] = [
        [b"5\n", b"1\n"],
        [b"5\r", b"\n1\r"],
        [b"\xEF\xBB\xBF5\n", b"1\n"],
        [b"\xFF\xFE5\0\n\0", b"1\0\n\0"],
    ];
    for (threads, lines) in ["1", "4"].into_iter().flat_map(|n| lines.map(|lines| (n, lines))) {
        let mut command = Command::new(BINARY);
        command.args(["batch", "--variant=3x3", "--format=json", "--threads", threads]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (number, line) in (1..).zip(lines) {
            child.stdin.as_mut().unwrap().write_all(line).unwrap();
            assert_eq!(objects(&answers.next().unwrap().unwrap())[0]["line"], number);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_line_past_the_limit_keeps_its_place() {
    let text = format!("CC\n{}\r\nNW # after\n", " ".repeat(Parser::MAX_BYTES + 999_999) + "CC");
    let (out, error) = texts(&feed(&["batch", "--format=json"], text).code(1));
    let results: Vec<_> = objects(&out).iter().map(|o| json!([o["line"], o["result"]])).collect();
    assert_eq!(json!(results), json!([[1, "unfinished"], [2, "invalid"], [3, "unfinished"]]));
    assert!(error.starts_with("-:2:1: ") && error.contains("64 MiB"), "{error}");
}

#[test]
fn only_the_first_hundred_messages_are_shown() {
    let (out, error) = texts(&feed(&["batch", "--threads=64"], "CC, XX\n".repeat(50_000)).code(1));
    assert!(out == "\n\ninvalid\n".repeat(50_000));
    let messages: Vec<_> = error.lines().collect();
    assert!(
        (1..=100).zip(&messages).all(|(line, text)| text.starts_with(&format!("-:{line}:5: ")))
    );
    assert_eq!(messages[100..], ["note: and 49900 more such messages"]);
}

#[test]
fn strict_fails_only_on_a_rejection() {
    feed(&["batch", "--strict"], "CC, NW\n").success().stderr("");
    feed(&["batch"], "CC, CC\n").success().stderr("");
    feed(&["batch", "--strict"], "CC, CC, CC\n")
        .code(1)
        .stdout("\n\n0, 0\n")
        .stderr(contains("-:1:5: "));
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), "CC\noops").unwrap();
    for whole in [&[][..], &["--whole-files"]] {
        let arguments = [&["batch", "missing", ".", "a"], whole].concat();
        run_in(&folder, &arguments)
            .code(2)
            .stdout(ends_with("invalid\n"))
            .stderr(contains("a:2:1: "));
    }
}

#[test]
fn whole_files_are_one_record_each() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a", "# title\nCC,\nNW # end\n"), ("b", ""), ("c", "CC,\n\n  WN")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (out, _) = texts(
        &run_in(&folder, &["batch", "--whole-files", "--format=json", "a", "b", "c"]).code(1),
    );
    let facts =
        |o: &Value| json!([o["file"], o["line"], o["played"], o["label"], o["error"]["column"]]);
    assert_eq!(
        json!(objects(&out).iter().map(facts).collect::<Vec<_>>()),
        json!([["a", 1, 2, "end", null], ["b", 1, null, null, 1], ["c", 3, null, null, 3]])
    );
}

#[test]
fn labels_stay_text() {
    let line = "CC # a\t\"b\"\\\x1b[0m";
    let (out, _) = texts(&feed(&["batch", "--format=json"], line));
    assert_eq!(objects(&out)[0]["label"], "a\t\"b\"\\\x1b[0m");
    feed(&["batch", "--format=tsv"], line)
        .stdout(ends_with("\t0\t\"a\\t\"\"b\"\"\\\\u{1b}[0m\"\t\t\t\n"));
    let unseen = "CC # a\x7f\u{85}\u{2028}\u{200F}\u{61C}\u{202E}b";
    let escaped = r#""a\u007f\u0085\u2028\u200f\u061c\u202eb""#;
    feed(&["batch", "--format=json"], unseen).stdout(contains(escaped));
}

#[test]
fn the_note_on_one_game_needs_commas_and_no_result() {
    for (text, noted) in [
        ("CC,\nNW;\n\nNE", true),
        ("CC,\n", false),
        ("moves,label\nCC,\nNW,\n", false),
        ("CC\nNW,\nNE", false),
        ("CC, NW, NC, NE, SC,\nNE", false),
    ] {
        let (_, error) = texts(&feed(&["batch"], text).success());
        assert_eq!(error.contains("looks like one game"), noted, "{text:?}");
    }
}

#[test]
fn no_input_is_no_games() {
    feed(&["batch"], "").success().stdout("").stderr("");
    feed(&["batch", "--summary"], " ,;\n# none\n")
        .success()
        .stdout(contains("games              0\n"));
}
