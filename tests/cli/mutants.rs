//! Measures the exam of `grade` by mutation: each small change to a right solution must fail it,
//! unless the change can't show on a point that the format settles.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::grade::grade;

const SOLUTION: &str = include_str!("../programs/student.rs");

/// Each piece of code, and what it is changed to. So are numbers, conditions and whole statements.
const SWAPS: [(&str, &[&str]); 20] = [
    (" == ", &[" != ", " <= ", " >= "]),
    (" != ", &[" == ", " < ", " > "]),
    (" < ", &[" <= ", " > "]),
    (" && ", &[" || "]),
    (" || ", &[" && "]),
    (" + ", &[" - ", " * "]),
    (" * ", &[" + ", " / "]),
    (" += ", &[" -= ", " *= ", " = "]),
    ("true", &["false"]),
    ("false", &["true"]),
    ("continue", &["break"]),
    ("break", &["continue"]),
    ("'X'", &["'O'"]),
    ("'O'", &["'X'"]),
    ("'D'", &["'X'", "'O'", "' '"]),
    ("' '", &["'X'", "'O'", "'D'"]),
    ("[board]", &["[cell]"]),
    ("[cell]", &["[board]"]),
    (".trim()", &["", ".trim_start()", ".trim_end()"]),
    (".push(", &[".insert(0, "]),
];

/// The mutants that pass, under the reason why they must. Each is given as its changed line.
const SURVIVORS: &[&str] = &[
    // No character below a space is in use, none between a space and `D`, and none above `X`.
    "if mark == ' ' || mark == 'D' { => if mark <= ' ' || mark == 'D' {",
    "if mark == ' ' || mark == 'D' { => if mark == ' ' || mark <= 'D' {",
    "if self.winner == ' ' && self.filled == 9 { => if self.winner <= ' ' && self.filled == 9 {",
    "if small[board].cells[cell] != ' ' { => if small[board].cells[cell] > ' ' {",
    "if small[board].winner != ' ' { => if small[board].winner > ' ' {",
    "if small[board].winner != ' ' { => if small[board].winner > ' ' {",
    "if large.winner != ' ' { => if large.winner > ' ' {",
    "player = if player == 'X' { 'O' } else { 'X' }; => player = if player >= 'X' { 'O' } else { 'X' };",
    // A drawn board is not marked. It is full, so it rejects every move anyway, and is nobody's.
    "self.filled += 1; => self.filled -= 1;",
    "self.filled += 1; => self.filled *= 1;",
    "self.filled += 1; => self.filled = 1;",
    "self.filled += 1; => self.filled += 0;",
    "self.filled += 1; => self.filled += 2;",
    "self.filled += 1; => ",
    "if self.winner == ' ' && self.filled == 9 { => if self.winner == 'D' && self.filled == 9 {",
    "if self.winner == ' ' && self.filled == 9 { => if self.winner == ' ' && self.filled == 10 {",
    "if self.winner == ' ' && self.filled == 9 { => if false {",
    "self.winner = 'D'; => self.winner = ' ';",
    "self.winner = 'D'; => ",
    // A board never has more than nine marks, and a tenth board is never used.
    "if self.winner == ' ' && self.filled == 9 { => if self.winner == ' ' && self.filled >= 9 {",
    "let mut small = [Board::new(); 9]; => let mut small = [Board::new(); 10];",
    // The exit code after an error is open: `error-exit`.
    "process::exit(1) => process::exit(0)",
    "process::exit(1) => process::exit(2)",
    // The moves after the win are played, which is open: `late-moves`.
    "if large.winner != ' ' { => if large.winner < ' ' {",
    "if large.winner != ' ' { => if false {",
    "break; => continue;",
    "break; => ",
];

/// The ways to change one `line` of code.
fn mutations(line: &str) -> Vec<String> {
    let replace =
        |at: usize, old: &str, new: &str| [&line[..at], new, &line[at + old.len()..]].concat();
    let mut lines = Vec::new();
    for (old, news) in SWAPS {
        for (at, _) in line.match_indices(old) {
            lines.extend(news.iter().map(|new| replace(at, old, new)));
        }
    }
    for (at, digit) in line.match_indices(|character: char| character.is_ascii_digit()) {
        let number: i8 = digit.parse().unwrap();
        lines.extend([number - 1, number + 1].map(|new| replace(at, digit, &new.to_string())));
    }
    if line.starts_with("if ") {
        lines.extend(["if true {".into(), "if false {".into()]);
    } else if line.ends_with(';') {
        lines.push(String::new());
    }
    lines
}

/// Each mutant's changed line, as `old => new`, and its source.
fn mutants() -> impl Iterator<Item = (String, String)> {
    let lines: Vec<_> = SOLUTION.lines().map(str::trim).collect();
    let start = lines.iter().position(|line| line.starts_with("impl")).unwrap();
    (start..lines.len()).flat_map(move |index| {
        let (old, before, after) =
            (lines[index], lines[..index].join("\n"), lines[index + 1..].join("\n"));
        let mutant = move |new| (format!("{old} => {new}"), format!("{before}\n{new}\n{after}"));
        mutations(old).into_iter().map(mutant)
    })
}

/// The grade of the program with this `source`, or `None` if it does not compile.
fn grade_source(source: &str, folder: &Path) -> Option<Value> {
    fs::write(folder.join("mutant.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    // Numbers wrap, as they do in most students' languages, so that fewer mutants simply crash.
    rustc.args(["--edition=2024", "--cap-lints=allow", "-Coverflow-checks=off", "-Cstrip=symbols"]);
    let is_built = rustc.arg("mutant.rs").current_dir(folder).output().unwrap().status.success();
    let program = format!("'{}'", folder.join("mutant").display());
    is_built.then(|| grade(&program, &[]))
}

/// Grades every `step`th mutant. Returns the grades of those that compile, and the names of those that pass.
fn survivors(step: usize) -> (Vec<Value>, Vec<String>) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    assert_eq!(grade_source(SOLUTION, folder.path()).unwrap()["passed"], true);
    let results = mutants()
        .step_by(step)
        .filter_map(|(name, source)| Some((grade_source(&source, folder.path())?, name)));
    let (grades, names): (Vec<_>, Vec<_>) = results.unzip();
    let passed = grades.iter().zip(names).filter(|(grade, _)| grade["passed"] == true);
    let passed = passed.map(|(_, name)| name).collect();
    (grades, passed)
}

#[test]
fn a_sample_of_mutants_fails() {
    let (grades, mut passed) = survivors(19);
    let count = grades.len();
    passed.retain(|name| !SURVIVORS.contains(&name.as_str()));
    assert!(count >= 10 && passed.is_empty(), "of {count} mutants, these pass: {passed:#?}");
}

#[test]
#[ignore = "it compiles and grades some hundreds of programs"]
#[expect(clippy::print_stdout, reason = "the docs give this count")]
fn every_mutant_fails_unless_it_is_fair() {
    let (grades, mut passed) = survivors(1);
    let (count, mut expected) = (grades.len(), SURVIVORS.to_vec());
    println!("{} of {count} mutants pass: {passed:#?}", passed.len());
    let mut marks = BTreeMap::new();
    for grade in &grades {
        *marks.entry((grade["review"].as_str(), grade["score"].as_u64())).or_insert(0) += 1;
    }
    println!("mutants by review and score: {marks:?}");
    passed.sort();
    expected.sort_unstable();
    assert!(count >= 100);
    assert_eq!(passed, expected);
}
