//! The main job, where golden files can't tell stdout from stderr or spell the input.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{REFERENCE, REFERENCE_LINES, feed, supertoe, texts};

#[test]
fn the_reference_game_prints_its_three_lines_and_nothing_else() {
    supertoe(&[REFERENCE]).assert().success().stdout(REFERENCE_LINES).stderr("");
}

#[test]
fn an_unquoted_list_is_joined() {
    supertoe(&REFERENCE.split(' ').collect::<Vec<_>>()).assert().success().stdout(REFERENCE_LINES);
}

#[test]
fn notes_go_to_stderr_and_only_with_text() {
    supertoe(&["CC, CC"]).assert().success().stdout("\n\n0, 0\n").stderr(contains("occupied"));
    for quiet in ["-q", "--format=json", "--format=tsv"] {
        supertoe(&["CC, CC", quiet]).assert().success().stderr("");
    }
}

#[test]
fn a_fault_after_the_win_prints_no_report() {
    let game = format!("{REFERENCE}, XX.CC");
    supertoe(&["-q", &game]).assert().code(1).stdout("").stderr(contains("move 20"));
}

#[test]
fn a_word_that_is_no_square_gets_the_commands_too() {
    supertoe(&["solve", "3"]).assert().code(1).stderr(contains("the commands are batch, "));
    for moves in ["XY", "NW, solve", "ultimate"] {
        supertoe(&[moves]).assert().code(1).stderr(contains("commands").not());
    }
}

#[test]
fn no_arguments_is_wrong_usage() {
    supertoe(&[]).assert().code(2).stdout("").stderr(contains("Usage:"));
}

#[test]
fn a_game_that_is_piped_in_with_no_argument_gets_a_short_remedy() {
    let (_, error) = texts(&supertoe(&[]).write_stdin("CC.CC\n").assert().code(2).stdout(""));
    assert_eq!(error.lines().count(), 3, "{error}");
    assert!(error.contains("| supertoe - ") && error.contains("| supertoe batch"), "{error}");
}

#[cfg(unix)]
#[test]
fn with_no_argument_and_no_input_it_shows_the_help() {
    crate::support::shell("sh", ".", "supertoe < /dev/null")
        .code(2)
        .stderr(contains("The three lines"));
}

#[test]
fn each_commands_help_starts_with_its_line_in_the_list() {
    let (help, _) = texts(&supertoe(&["--help"]).assert().success());
    let lists = help.split("\n\n").filter(|part| part.starts_with("Commands for"));
    let lines: Vec<_> = lists.flat_map(|list| list.lines().skip(1)).collect();
    assert!(lines.len() >= 14, "{help}");
    for (command, about) in lines.iter().map(|line| line.trim().split_once(' ').unwrap()) {
        let (own, _) = texts(&supertoe(&[command, "--help"]).assert().success());
        assert_eq!(own.lines().next(), Some(about.trim()));
    }
}

#[test]
fn each_help_says_what_the_variant_is_there() {
    let help =
        |command| texts(&supertoe(&[command, "--help"]).assert().success()).0.replace('\n', " ");
    for command in ["grade", "completions", "man"] {
        assert!(!help(command).contains("variant"), "{command}");
    }
    for (command, is_free) in
        [("batch", true), ("generate", true), ("match", false), ("engine", false), ("play", false)]
    {
        let help = help(command).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(help.contains("--variant") && help.contains("7x6k4"), "{command}");
        assert_eq!(help.contains("[default: free]"), is_free, "{command}");
    }
    supertoe(&["grade", "--list", "--variant", "3x3"]).assert().success();
}

#[test]
fn an_excerpt_is_short_and_harmless() {
    let game = format!("{}\x1b[2J\u{9b}{}", "NW,\t".repeat(9999), "\x07CC,".repeat(9999));
    let (_, error) = texts(&feed(&["-", "--color=always"], game).code(1));
    assert!(error.contains("column 39997") && error.contains(r"\u{1b}"), "{error}");
    assert!(error.len() < 600 && !error.contains(['\t', '\x07', '\u{9b}']), "{error}");
    assert!(!error.contains("\x1b[2J"), "{error}");
}

#[test]
fn bad_options_and_file_names_are_repeated_harmlessly() {
    for option in ["--variant", "--file"] {
        let assert = supertoe(&["--color=always", option, "\x1b[2J"]).assert().code(2);
        assert.stderr(contains(r"\u{1b}[2J").and(contains("\x1b[2J").not()));
    }
}

#[test]
fn colour_follows_the_option_then_the_environment() {
    for bad in ["WN", "--nonsense"] {
        for (when, variable, coloured) in [
            ("auto", "UNRELATED", false),
            ("auto", "CLICOLOR_FORCE", true),
            ("always", "NO_COLOR", true),
            ("never", "CLICOLOR_FORCE", false),
        ] {
            let (_, error) = texts(&supertoe(&["--color", when, bad]).env(variable, "1").assert());
            assert_eq!(error.contains('\x1b'), coloured, "{bad} {when} {variable}");
        }
    }
}

#[test]
fn help_version_completions_and_manual_go_to_stdout() {
    for (arguments, expected) in [
        (&["--help"][..], "CW CC CE"),
        (&["--version"], concat!("supertoe ", env!("CARGO_PKG_VERSION"))),
        (&["completions", "bash"], "--strict"),
        (&["completions", "powershell"], "--strict"),
        (&["man"], ".SH \"EXIT STATUS\""),
        (&["man"], "summary"),
        (&["man"], ".TH SUPERTOE 1 \"\" \"supertoe "),
    ] {
        supertoe(arguments).assert().success().stdout(contains(expected)).stderr("");
    }
}

#[test]
fn the_main_job_is_the_first_screen_of_the_help() {
    let (help, _) = texts(&supertoe(&["--help"]).assert().success());
    let screen = help.lines().take(24).collect::<Vec<_>>().join("\n");
    assert!(screen.contains("SW SC SE") && !screen.contains("Commands"), "{screen}");
    let (lines, _) = texts(&supertoe(&["CC, NW, NC, NE, SC"]).assert().success());
    assert!(screen.replace("\n  ", "\n").contains(&format!("\"CC, NW, NC, NE, SC\"\n{lines}")));
    assert!(help.contains("Commands for bot authors:\n  match "));
}
