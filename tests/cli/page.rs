//! `replay --html`, as text and in a browser.

use std::fs;
use std::process::Command;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{feed, has, supertoe, texts};

/// What the browser does with a page, in a frame as wide as a phone.
const DRIVER: &str = include_str!("page.js");

const LABEL: &str = r#"</title><script>document.title = "run"</script> & <b a="b">"#;

fn page(record: &str, options: &[&str]) -> String {
    let arguments = [&["replay", "--html", "-"], options].concat();
    texts(&feed(&arguments, record).success()).0
}

/// Runs the driver on `page` in headless Chromium, and returns what it saw.
fn browse(page: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let (path, page) =
        (folder.path().join("test.html"), page.replace('&', "&amp;").replace('"', "&quot;"));
    let frame = format!(r#"<iframe width="320" height="640" srcdoc="{page}"></iframe>"#);
    fs::write(
        &path,
        format!("<!DOCTYPE html><meta charset=utf-8>{frame}<script>{DRIVER}</script>"),
    )
    .unwrap();
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    // As root, Chromium does not start with its sandbox.
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    let output = chromium.arg(&path).output().unwrap();
    let document = String::from_utf8_lossy(&output.stdout);
    let seen = document.split_once("<pre>").and_then(|(_, rest)| rest.split_once("</pre>"));
    let (seen, _) = seen.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    serde_json::from_str(&seen.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
        .unwrap()
}

#[test]
fn the_page_steps_by_keys_buttons_slider_list_and_chart() {
    if !has("chromium") {
        return;
    }
    let seen =
        browse(&page(&format!("3x3: 5 5 2 1 9 7 3 4 # {LABEL}"), &["--analyze", "--nodes=9999"]));
    // Each step is the slider's value and the number of O's marks that can be seen.
    let expected = json!({
        "title": LABEL,
        "heading": LABEL,
        "steps": {
            "start": [0, 0], "left at the start": [0, 0], "right twice": [2, 1], "end": [7, 3],
            "right at the end": [7, 3], "back": [6, 3], "home": [0, 0], "next": [1, 0],
            "last": [7, 3], "first": [0, 0], "slider": [5, 2], "chart": [7, 3], "list": [2, 1],
        },
        "caption": "Move 2 (move 3 of the record): O plays 2 (b3). X to move. \
                    For O: draw before, loss after; c3 was better.",
        "current": "2 b3 ??",
        "focused": "3 a3",
        "rejected": ["O tries 5 (b2), which is rejected: the square is taken (move 2 of the record)."],
        "markers": ["turning", "blunder"],
        "overflow": 0,
    });
    assert_eq!(seen, expected);
}

#[test]
fn a_page_is_small_and_refers_to_nothing_outside_it() {
    let generate = ["generate", "--seed=1", "--stop=full", "--noise=0.5"];
    let page = page(&texts(&supertoe(&generate).assert()).0, &["--analyze", "--nodes=10"]);
    assert!(page.contains("<svg") && page.contains("</script>"), "{page}");
    assert!(page.len() < 100_000, "{} bytes", page.len());
    assert!(["://", "src=", "href=", "url("].iter().all(|link| !page.contains(link)));
}

#[test]
fn a_page_takes_a_part_of_the_game_or_of_the_board() {
    let part = page("3x3: 5 2 1 9 7", &["--from=3", "--to=4", "--analyze", "--nodes=9999"]);
    assert!(part.contains(r#"max="2""#) && part.contains("Move 3") && !part.contains("Move 5"));
    assert!(page("NW.NW.CC.CC", &["--board=NW"]).contains("Board NW. O to move."));
}

#[test]
fn what_a_page_cannot_hold_is_refused() {
    let html = |record: &str, options: &[&str]| {
        feed(&[&["replay", "--html", "-"], options].concat(), record).code(2).stdout("")
    };
    html(&"CC,".repeat(10_001), &[]).stderr(contains("--from and --to"));
    html("NW.NW.CC.CC", &[]).stderr(contains("--board"));
    html("NW.NW.CC.CC", &["--board=NW", "--analyze"]).stderr(contains("depth 1 to 3"));
    supertoe(&["replay", "CC", "--analyze"]).assert().code(2).stderr(contains("--html"));
}
