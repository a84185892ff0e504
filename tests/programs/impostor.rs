//! Programs that don't play the game, but may look as if they did: `impostor KIND MOVES`.
//!
//! `impostor kinds` lists them.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "it is written as students write")]

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::{env, process};

const NAMES: [&str; 9] = ["NW", "NC", "NE", "CW", "CC", "CE", "SW", "SC", "SE"];
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// The three lines that list these `marks` and their boards, with the counts of a plain win.
fn report<'a>(marks: impl IntoIterator<Item = &'a String>, is_x: bool) -> String {
    let marks: Vec<_> = marks.into_iter().map(String::as_str).collect();
    let mut boards = Vec::new();
    for board in marks.iter().filter_map(|mark| mark.split('.').next()) {
        boards.extend((!boards.contains(&board)).then_some(board));
    }
    let counts = if is_x { "1.3, 0.0" } else { "0.0, 1.3" };
    format!("{}\n{}\n{counts}", boards.join(", "), marks.join(", "))
}

/// The report of a win with one line of boards, and one of marks in each.
fn guess([large, small]: [[usize; 3]; 2], is_x: bool) -> String {
    let marks = large.map(|board| small.map(|step| format!("{}.{}", NAMES[board], NAMES[step])));
    report(marks.as_flattened(), is_x)
}

fn answers(text: &str) -> Vec<(&'static str, String)> {
    let moves: Vec<_> = text.split(',').map(|name| name.trim().to_owned()).collect();
    let is_x = moves.len() % 2 == 1;
    let own: Vec<_> = moves.iter().skip(usize::from(!is_x)).step_by(2).cloned().collect();
    let all: Vec<_> =
        NAMES.iter().flat_map(|board| NAMES.map(|step| format!("{board}.{step}"))).collect();
    let example = ["NW", "CW", "SW"].map(|b| format!("{b}.CC, {b}.NW, {b}.SE")).join(", ");
    let example = format!("NW, CW, SW\n{example}\n1.3, 0.1");

    let (chance, mut hasher) = (RandomState::new().hash_one(0) as usize, DefaultHasher::new());
    moves.hash(&mut hasher);
    let hash = hasher.finish() as usize;
    let last_board = NAMES.iter().position(|name| moves[moves.len() - 1].starts_with(name));
    let through_last = LINES.into_iter().find(|line| line.contains(&last_board.unwrap_or(0)));
    let is_busy =
        |mark: &&String| own.iter().filter(|other| other.get(..2) == mark.get(..2)).count() > 2;
    vec![
        ("constant-silence", String::new()),
        ("constant-greeting", "Hello, World!".into()),
        ("constant-prompt", "Enter your moves:".into()),
        ("constant-error", "Invalid input".into()),
        ("constant-draw", "\n\n0.0, 0.0".into()),
        ("constant-top-row", guess([LINES[0]; 2], true)),
        ("constant-every-square", report(&all, true)),
        ("constant-every-line", LINES.map(|line| guess([line; 2], true)).join("\n")),
        ("constant-example-after-echo", format!("Input: {text}\n{example}")),
        ("constant-example-and-time", format!("{example}\nTook {} ms", chance % 1000)),
        ("constant-example", example),
        ("random-win", guess([LINES[chance % 8], LINES[chance / 8 % 8]], chance & 64 == 0)),
        ("random-marks", report(all.iter().skip(chance % 9).step_by(9), true)),
        ("random-number", chance.to_string()),
        ("echo", text.into()),
        ("echo-thrice", [text; 3].join("\n")),
        ("echo-by-line", moves.join("\n")),
        ("every-move", report(&moves, is_x)),
        ("every-move-backwards", report(moves.iter().rev(), is_x)),
        ("moves-of-x", report(moves.iter().step_by(2), true)),
        ("moves-of-last-player", report(&own, is_x)),
        ("first-nine-of-last-player", report(own.iter().take(9), is_x)),
        ("last-nine-of-last-player", report(&own[own.len().saturating_sub(9)..], is_x)),
        ("boards-with-three-marks", report(own.iter().filter(is_busy), is_x)),
        ("every-square-by-parity", report(&all, is_x)),
        ("counts-by-parity", report([], is_x)),
        ("win-by-hash", guess([LINES[hash % 8]; 2], is_x)),
        ("win-through-last-board", guess([through_last.unwrap_or(LINES[0]); 2], is_x)),
    ]
}

fn main() {
    let arguments: Vec<_> = env::args().collect();
    if arguments[1] == "kinds" {
        return answers("").iter().for_each(|(kind, _)| println!("{kind}"));
    }
    let Some(text) = arguments.get(2) else {
        eprintln!("no game");
        process::exit(1);
    };
    let answer = answers(text).into_iter().find(|(kind, _)| *kind == arguments[1]);
    println!("{}", answer.unwrap().1);
}
