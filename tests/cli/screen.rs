//! The screen of `play` and `replay --step`, on a pseudo-terminal.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use rexpect::process::PtyProcess;
use rexpect::session::PtySession;
use tempfile::TempDir;
use vt100::MouseProtocolMode;

use crate::screenshot;
use crate::support::{BINARY, heed_signals, on_terminal, shell, wait_until, watching_settings};

/// A shell with job control, on a terminal of 80 × 24 that is emulated.
struct Emulator {
    session: PtySession,
    parser: vt100::Parser,
    folder: TempDir,
}

impl Emulator {
    /// Runs `script`, then prints its exit code and whether the terminal's settings were kept. The
    /// command `play` leaves its process's number in the file `pid`.
    fn run(script: &str) -> Self {
        let prelude = r#"play() { sh -c 'echo $$ > pid; exec "$0" play --save games "$@"' "$0" "$@"; }
                         set -m; stty rows 24 cols 80"#;
        let (folder, mut command) =
            (tempfile::tempdir().unwrap(), watching_settings(prelude, script));
        command.current_dir(&folder).env("TERM", "xterm");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR");
        Self { session: on_terminal(command), parser: vt100::Parser::default(), folder }
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        wait_until(&format!("the screen has {text:?}"), || {
            // Each byte comes as a character of its own.
            let bytes: Vec<_> =
                std::iter::from_fn(|| self.session.try_read()).map(|it| it as u8).collect();
            self.parser.process(&bytes);
            self.parser.screen().contents().contains(text)
        });
        self
    }

    fn sends(&mut self, keys: &str) -> &mut Self {
        self.session.send(keys).unwrap();
        self.session.flush().unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        shell("sh", &self.folder, &format!("kill -s {name} $(cat pid)")).success();
        self
    }

    fn is_taken_over(&self) -> bool {
        let screen = self.parser.screen();
        screen.alternate_screen()
            || screen.mouse_protocol_mode() != MouseProtocolMode::None
            || screen.bracketed_paste()
            || screen.hide_cursor()
    }

    /// Waits for the end, and returns what the terminal then shows.
    #[track_caller]
    fn ends_with(&mut self, code: u8) -> String {
        self.sees(&format!("exit {code}, terminal as it was"));
        assert!(!self.is_taken_over());
        self.parser.screen().contents()
    }

    fn saved(&self) -> String {
        fs::read_to_string(self.folder.path().join("games")).unwrap_or_default()
    }

    fn has_colour(&self) -> bool {
        let mut cells = (0..24 * 80).filter_map(|at| self.parser.screen().cell(at / 80, at % 80));
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    }
}

#[test]
fn a_whole_game_from_the_questions_to_the_scrollback() {
    let mut terminal = Emulator::run("play");
    terminal
        .sees("[computer]")
        .sends("person\r")
        .sees("[ultimate]")
        .sends("3x3\r")
        .sees("[1]")
        .sends("\r");
    assert!(terminal.sees("Cursor: 5").is_taken_over());
    // Enter with a line feed behind it, an arrow and Enter, a click on c3, and two typed moves.
    terminal.sends("\r\n").sees("O to move. Cursor: 2").sends("\x1b[D\r").sees("O plays 1");
    terminal.sends("\x1b[<0;14;4M\x1b[<0;14;4m").sees("X plays 3").sends("2\r7\r");
    assert!(terminal.sees("Result: X wins.").has_colour());
    let shown = terminal.sees("b3??").sends("\x1b[A").sees("*A*").sends("\r").ends_with(0);
    for part in ["│{X}│ 8 │ 9 │", "Result: X wins.", "--file games --line 1", "Score: X 1"]
    {
        assert!(shown.contains(part), "{shown}");
    }
    assert_eq!(terminal.saved(), "3x3k3: b2, a3, c3, b3, a1\n");
}

#[test]
fn a_whole_game_against_another_program() {
    let game = "5x5k5: a1 a5 b1 b5 c1 c5 d1 d5 a3";
    let opponent = r#"--opponent "gomocup:'$0' engine --protocol gomocup""#;
    let mut terminal = Emulator::run(&format!("play '{game}' --at 7 --second {opponent}"));
    terminal.sees("Cursor").sends("d5\r").sees("Result: X (the computer) wins.").sends("\r");
    terminal.ends_with(0);
    let label = format!("'{BINARY}' engine --protocol gomocup v you");
    assert_eq!(terminal.saved(), format!("5x5k5: a1, a5, b1, b5, c1, c5, d1, d5, e1 # {label}\n"));
}

#[test]
fn however_it_ends_the_terminal_is_put_back_and_the_game_is_saved() {
    for (opponent, cue, label) in
        [("human", "Cursor", ""), ("strong", "thinking", " # you v strong")]
    {
        let start = || Emulator::run(&format!("play 15x15: h8 --opponent {opponent} --time 1h"));
        let check = |terminal: &mut Emulator, code| {
            assert!(terminal.ends_with(code).contains("(X)"));
            assert_eq!(terminal.saved(), format!("15x15k5: h8{label}\n"));
        };
        for (keys, code) in [("quit\r", 0), ("\x04", 0), ("\x03", 130), ("\x1c", 130)] {
            check(start().sees(cue).sends(keys), code);
        }
        for signal in ["INT", "TERM", "HUP", "QUIT", "USR1"] {
            check(start().sees(cue).signal(signal), 130);
        }
    }
}

#[test]
fn a_closed_terminal_saves_the_game_even_if_no_signal_tells_of_it() {
    heed_signals();
    for prelude in ["", "trap '' HUP;"] {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("sh"));
        let play = r#"stty rows 24 cols 80; "$0" play 3x3: 5 --opponent human --save games; :"#;
        command.args(["-c", &format!("{prelude} {play}"), BINARY]);
        command.current_dir(&folder).env("TERM", "xterm");
        // A session would keep the terminal open, for its thread that reads.
        let terminal = PtyProcess::new(command).unwrap();
        let mut output = BufReader::new(terminal.get_file_handle().unwrap());
        assert!(output.skip_until(b'X').unwrap() > 0);
        drop((output, terminal));
        let saved = || fs::read_to_string(folder.path().join("games")).unwrap_or_default();
        wait_until("the game is saved", || saved() == "3x3k3: b2\n");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let stopped = r#"[ "$before" = "$(settings)" ] && echo stopped cleanly; read -r _; fg"#;
    let mut terminal =
        Emulator::run(&format!("play 3x3: 5 --opponent human; {stopped}; clear; {stopped}"));
    assert!(!terminal.sees("Cursor").sends("\x1a").sees("stopped cleanly").is_taken_over());
    assert!(terminal.sends("\r").sees("(X)").sends("1\r").sees("(O)").is_taken_over());
    assert!(!terminal.signal("TSTP").sees("stopped cleanly").is_taken_over());
    terminal.sends("\r").sees("(O)").sends("quit\r").ends_with(0);
    assert_eq!(terminal.saved(), "3x3k3: b2, a3\n");
}

#[test]
fn without_colour_the_cursor_is_still_seen() {
    let mut terminal = Emulator::run("export NO_COLOR=1; play ultimate: CC.NW --opponent human");
    assert!(!terminal.sees("help quit").has_colour());
    let cursor = terminal.parser.screen().cell(4, 7).unwrap();
    assert!(cursor.inverse() && cursor.contents() == "+");
}

#[test]
fn a_pipe_and_a_dumb_terminal_get_the_dialogue() {
    for script in
        ["play --plain", "export TERM=dumb; play", "cat | play", "f() { play \"$@\" | cat; }; f"]
    {
        let mut terminal = Emulator::run(&format!("{script} 3x3: 5 --opponent human"));
        assert!(!terminal.sees("O> ").is_taken_over(), "{script}");
    }
}

#[test]
fn a_piped_game_can_be_stepped_through_and_played_on() {
    let mut terminal = Emulator::run(r#"echo '3x3: 5 2 1 9 7 3 4 # a v b' | "$0" replay --step -"#);
    terminal.sees("a v b").sees("Turning point").sends("\x1b[B").sees("*A*").sends("retry\r");
    terminal.sees("O (you)").sends("1\r").sees("Move 3: X plays").sends("quit\r");
    assert!(terminal.ends_with(0).contains("3x3k3: b2, a3, "));
}

/// `TRYCMD=overwrite` has this write the picture.
#[test]
fn the_picture_of_the_screen_is_current() {
    let game = "ultimate: CC.NW, NW.CC, CC.SE, SE.CC, CC.CC, NE.SW, SW.NE, NE.NW, NW.NE, NE.CW";
    let mut terminal = Emulator::run(&format!("play '{game}' --opponent easy --seed 1"));
    terminal.sees("Cursor").sends("\x1b[C\r").sees("Move 12").sends("\x1b[A");
    terminal.sees("Cursor: SC.NC").sees("the cursor sends").sees("O to NC.");
    let picture = screenshot::svg(terminal.parser.screen());
    let path = Path::new("docs/screen.svg");
    if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        fs::write(path, &picture).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), picture);
}

#[test]
fn a_review_takes_moves_in_the_games_notation() {
    let mut terminal =
        Emulator::run(r#""$0" replay --step --variant ultimate --notation index 40,36"#);
    terminal.sees("X to move").sends("2\rtry 3\r").sees("X plays 3.").sees("O to move, in CW");
}
