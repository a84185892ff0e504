//! Whole matches as a dialogue, and progress bars, on a pseudo-terminal.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use rexpect::session::PtySession;

use crate::support::{REFERENCE, REFERENCE_LINES, on_terminal, shell, watching_settings};

/// A shell script on a terminal, where `$0` is the binary.
struct Terminal(PtySession);

impl Terminal {
    /// Runs `script`, then prints its exit code and whether the terminal's settings were kept.
    fn run(folder: &Path, term: &str, script: &str) -> Self {
        let mut command = watching_settings("stty rows 24 cols 200", script);
        command.current_dir(folder).env("TERM", term);
        Self(on_terminal(command))
    }

    fn play(folder: &Path, arguments: &str) -> Self {
        Self::run(folder, "xterm", &format!(r#""$0" play --plain --color never {arguments}"#))
    }

    /// Waits for `text`, and returns what came before it.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        // Each byte comes as a character of its own.
        let bytes: Vec<_> =
            self.0.exp_string(text).unwrap().chars().map(|byte| byte as u8).collect();
        String::from_utf8_lossy(&bytes).into()
    }

    /// Gives each answer when its question comes, and waits until the line is taken.
    #[track_caller]
    fn answers(&mut self, exchanges: &[(&str, &str)]) {
        for (question, answer) in exchanges {
            self.sees(question);
            self.0.send_line(answer).unwrap();
            self.sees("\n");
        }
    }

    #[track_caller]
    fn ends_with(mut self, code: u8) -> String {
        self.sees(&format!("exit {code}, terminal as it was"))
    }
}

#[test]
fn a_match_of_two_people_from_the_first_question_to_the_score() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::play(folder.path(), "--save games");
    terminal.answers(&[
        ("person or the computer?", "x"),
        ("Answer `person`", "M"),
        ("Which board?", "3x3k9"),
    ]);
    terminal.sees("must fit the board");
    terminal.answers(&[("Which board?", "4 3 3"), ("How many rounds?", "0")]);
    terminal.sees("1 or more");
    terminal.answers(&[("How many rounds?", "2"), ("X> ", "1"), ("O> ", "1")]);
    terminal.sees("the square is taken");
    terminal.answers(&[("O> ", "13"), ("O> ", ""), ("O> ", "12"), ("X> ", "undo"), ("O> ", "5")]);
    // A left arrow, then a letter: the line is edited into `b3`.
    terminal.answers(&[("X> ", "3\x1b[Db"), ("O> ", "6"), ("X> ", "hint")]);
    terminal.sees("Hint: 3 (c3).");
    terminal.answers(&[("X> ", "3")]);
    terminal.sees("supertoe replay --file games --line 1");

    terminal.answers(&[("Replay?", "2-9")]);
    terminal.sees("moves 1 to 5");
    terminal.answers(&[("Replay?", "2-3")]);
    assert!(!terminal.sees("Move 3: X plays 2 (b3)").contains("Move 1"));
    terminal.answers(&[("Replay?", "y"), ("From which move?", "5"), ("To which move?", "")]);
    terminal.sees("and wins the game");
    terminal.answers(&[("Replay?", "y"), ("From which move?", "2-4")]);
    terminal.sees("Move 4: O plays");
    terminal.answers(&[("Replay?", "save Copy")]);
    terminal.sees("supertoe replay --file Copy --line 1");
    terminal.answers(&[("Replay?", "analyze")]);
    terminal.sees("urning point");
    terminal.answers(&[("Replay?", "")]);

    assert!(terminal.sees("Round 2 of 2").contains("Score so far: X 1, O 0, drawn 0."));
    // Lines that are pasted or typed ahead all count.
    terminal.answers(&[("X> ", "1\n5\n2\n6\n12\n7"), ("Replay?", "n")]);
    assert!(terminal.ends_with(0).contains("Score: X 1, O 1, drawn 0.\r\nThe match is level."));
    let saved = fs::read_to_string(folder.path().join("games")).unwrap();
    assert_eq!(saved, "4x3k3: a3, a2, b3, b2, c3\n4x3k3: a3, a2, b3, b2, d1, c2\n");
}

#[test]
fn every_question_has_a_default() {
    let mut terminal = Terminal::play(Path::new("."), "");
    terminal.answers(&[("[computer]", "")]);
    assert!(!terminal.sees("more").contains("random"));
    terminal.answers(&[("[easy]", "more")]);
    terminal.sees("random");
    terminal.answers(&[("[easy]", "")]);
    assert!(!terminal.sees("more").contains("renju"));
    terminal.answers(&[("[ultimate]", "more")]);
    terminal.sees("renju");
    terminal.answers(&[("[ultimate]", ""), ("[1]", ""), ("X> ", "cc ne"), ("X> ", "resign")]);
    terminal.sees("ultimate: CC.NE, NE.");
    terminal.sees("# you v easy");
    terminal.answers(&[("`again`", "again")]);
    terminal.sees("Round 2 of 2");
    terminal.answers(&[("X> ", "quit")]);
    terminal.ends_with(0);

    let mut terminal = Terminal::play(Path::new("."), "--opponent classic");
    terminal.answers(&[("[3x3]", "quit")]);
    terminal.ends_with(0);
}

#[test]
fn levels_are_offered_and_a_board_can_be_given_one_number_at_a_time() {
    let mut terminal = Terminal::play(Path::new("."), "--rounds 1 --seed 1");
    terminal.answers(&[("[computer]", "")]);
    terminal.sees("misses a threat");
    terminal.answers(&[("Which computer?", "e"), ("Which board?", "other"), ("Width?", "300")]);
    terminal.sees("1 to 26");
    terminal.answers(&[("Width?", "7"), ("Height? [7]", "6"), ("in a line win? [5]", "8")]);
    terminal.sees("must fit the board");
    terminal.answers(&[("in a line win?", "4"), ("X> ", "d3"), ("X> ", "quit")]);
    assert!(terminal.ends_with(0).contains("7x6k4: d3, "));
}

#[test]
fn a_turn_is_one_board_with_both_moves_and_fits_a_small_screen() {
    let fits = |screen: &str| {
        screen.trim_start().lines().count() < 24
            && screen.lines().all(|line| line.chars().count() <= 80)
    };
    let mut terminal = Terminal::play(Path::new("."), "codingame: --opponent easy --seed 1");
    let opening = terminal.sees("X to move.\r\n") + "X to move.";
    assert!(fits(&opening), "{opening}");
    terminal.answers(&[("X> ", "5 1")]);
    let turn = terminal.sees("X to move");
    assert!(fits(&turn) && turn.matches('┏').count() == 1, "{turn}");
    assert!(["X plays", "O plays", "(X)", "(O)"].iter().all(|part| turn.contains(part)), "{turn}");
}

#[test]
fn the_three_lines_are_left_out_where_they_say_nothing() {
    let almost_won = REFERENCE.rsplit_once(',').unwrap().0;
    for (game, last, told) in [
        ("3x3: 1 4 2 5", "3", "X wins.\r\nRecord:".to_owned()),
        ("3x3: 1 5 9 2 8 7 3 6", "4", "a draw.\r\nRecord:".to_owned()),
        (almost_won, "sw se", format!("X wins.\n{REFERENCE_LINES}Record:").replace('\n', "\r\n")),
    ] {
        let mut terminal = Terminal::play(Path::new("."), &format!("'{game}' --opponent human"));
        terminal.answers(&[("X> ", last)]);
        assert!(terminal.sees("Replay?").contains(&told), "{game}");
    }
}

#[test]
fn only_open_questions_are_asked_and_answers_must_fit_together() {
    let mut terminal = Terminal::play(Path::new("."), "ultimate: --rounds 1");
    terminal.answers(&[("person or the computer?", "A"), ("Which computer", "classic")]);
    terminal.sees("flat boards only");
    terminal.answers(&[("Which computer", "random")]);
    assert!(!terminal.sees("X> ").contains("? ["));
    terminal.0.send_control('d').unwrap();
    terminal.ends_with(0);

    let mut terminal = Terminal::play(Path::new("."), "--variant 4x4 --opponent classic --second");
    assert!(!terminal.sees("O> ").contains("? ["));
    terminal.0.send_line("quit").unwrap();
    terminal.ends_with(0);
}

#[test]
fn ctrl_c_prints_and_saves_the_unfinished_game() {
    for (term, script, cue) in [
        ("xterm", r#""$0" play 3x3: 5 --plain --opponent human --save games"#, "O> "),
        ("dumb", r#""$0" play 3x3: 5 --opponent human --save games"#, "O> "),
        ("xterm", r#"sleep 600 | "$0" play 3x3: 5 --opponent human --save games"#, "O> "),
        (
            "xterm",
            r#""$0" play 15x15: b2 --plain --opponent strong --time 1h --save games"#,
            "O to move",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = Terminal::run(folder.path(), term, script);
        terminal.sees(cue);
        terminal.0.send_control('c').unwrap();
        let output = terminal.ends_with(130);
        let saved = fs::read_to_string(folder.path().join("games")).unwrap();
        let record = saved.trim_end().trim_end_matches(" # you v strong");
        assert!(record.ends_with(": b2") && output.contains(saved.trim_end()), "{output}");
    }
}

#[test]
fn a_signal_at_the_prompt_saves_the_game_and_restores_the_terminal() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let play = r#"sh -c 'echo $$ > pid; exec "$0" play 3x3: 5 --plain --opponent human --save f' "$0""#;
        let mut terminal = Terminal::run(folder.path(), "xterm", play);
        terminal.sees("O> ");
        shell("sh", &folder, &format!("kill -s {signal} $(cat pid)")).success();
        terminal.ends_with(130);
        assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), "3x3k3: b2\n");
    }
}

#[test]
fn a_pipeline_has_one_progress_bar() {
    let script = r#""$0" generate --seed 1 --games 9999999999 | "$0" batch --summary"#;
    let mut terminal = Terminal::run(Path::new("."), "xterm", script);
    let shown: String = (0..5).map(|_| terminal.sees(" read, ")).collect();
    terminal.0.send_control('c').unwrap();
    terminal.sees("partial");
    assert!(!shown.contains("games"), "{shown}");
}

#[test]
fn a_progress_bar_shows_on_a_long_run_but_not_among_reports() {
    let folder = tempfile::tempdir().unwrap();
    // The games keep coming until the bar has been seen.
    let slow = r#"{ until [ -e seen ]; do echo CC; sleep 0.1; done; } | "$0" batch > reports"#;
    let mut terminal = Terminal::run(folder.path(), "xterm", slow);
    terminal.sees(" read, ");
    fs::write(folder.path().join("seen"), "").unwrap();
    terminal.ends_with(0);
    let reports = fs::read_to_string(folder.path().join("reports")).unwrap();
    assert!(!reports.is_empty() && reports.replace("\n\n0, 0\n", "").is_empty(), "{reports:?}");

    let shared = r#"{ echo CC; until [ -e due ]; do sleep 0.1; done; echo CC; } | "$0" batch"#;
    let mut terminal = Terminal::run(folder.path(), "xterm", shared);
    let report = "\r\n\r\n0, 0\r\n";
    assert_eq!(terminal.sees(report), "");
    // A bar is due after half a second. The run has begun, so a busy machine only makes it longer.
    sleep(Duration::from_secs(1));
    fs::write(folder.path().join("due"), "").unwrap();
    assert_eq!(terminal.ends_with(0), report);
}

#[test]
fn grade_shows_its_progress() {
    // The games take over a quarter of an hour, so the run lasts until it is interrupted.
    let script =
        r#""$0" grade --jobs 1 --games 10000 --timeout 2m "sh -c 'sleep 0.1; \"\$0\" \"\$@\"' $0""#;
    let mut terminal = Terminal::run(Path::new("."), "xterm", script);
    terminal.sees(" of 21 checks");
    terminal.0.send_control('c').unwrap();
    terminal.sees("interrupted");
}

#[test]
fn analyze_counts_the_games_of_a_file_and_keeps_its_summary_after_ctrl_c() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games"), "CC.CC # one v two\n".repeat(900)).unwrap();
    let mut terminal =
        Terminal::run(folder.path(), "xterm", r#""$0" analyze --each games --summary"#);
    terminal.sees(" of 900 games");
    terminal.0.send_control('c').unwrap();
    assert!(terminal.sees("partial").contains("mean loss"));
}

#[test]
fn analyze_shows_its_progress() {
    // No position here can be solved, so the three searches outlast the half second before a bar.
    let mut terminal =
        Terminal::run(Path::new("."), "xterm", r#""$0" analyze CC.CC, NW.NW --time 400ms"#);
    terminal.sees(" of 3 positions");
    assert!(terminal.ends_with(0).contains("urning point"));
}
