//! The completion scripts, in their own shells.

use std::process::Command;

use predicates::str::contains;

use crate::support::{BINARY, has, on_terminal, shell};

/// What is typed, and what Tab should make of its last word.
const CASES: [(&str, &str); 5] = [
    ("supertoe gen", "generate"),
    ("supertoe --str", "--strict"),
    ("supertoe batch --summ", "--summary"),
    ("supertoe best --opponent cla", "classic"),
    ("supertoe play --variant codi", "codingame"),
];

#[test]
fn bash_completes_commands_options_and_values() {
    for (typed, completed) in CASES {
        let script = format!(
            r#"eval "$(supertoe completions bash)"; COMP_WORDS=({typed})
               COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
               _supertoe supertoe "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
               echo "${{COMPREPLY[@]}}""#
        );
        shell("bash", ".", &script).stdout(format!("{completed}\n"));
    }
}

#[test]
fn fish_completes_commands_options_and_values() {
    for (typed, completed) in CASES.into_iter().filter(|_| has("fish")) {
        let script = format!("supertoe completions fish | source; complete -C '{typed}'");
        shell("fish", ".", &script).stdout(contains(completed));
    }
}

#[test]
fn zsh_completes_commands_options_and_values() {
    if !has("zsh") {
        return;
    }
    let mut zsh = Command::new("zsh");
    zsh.arg("-fi").env("TERM", "vt100");
    let mut terminal = on_terminal(zsh);
    // The function prints the completed words, in a form that the typed line does not have.
    let setup = format!(
        "autoload compinit; compinit -uD; source <('{BINARY}' completions zsh); \
         supertoe() {{ echo \"<$@[-1]>\" }}; supertoe ready"
    );
    terminal.send_line(&setup).unwrap();
    terminal.exp_string("<ready>").unwrap();
    for (typed, completed) in CASES {
        terminal.send_line(&format!("{typed}\t")).unwrap();
        assert_eq!(terminal.exp_regex("<[a-z-]+>").unwrap().1, format!("<{completed}>"));
    }
    terminal.send_line("exit").unwrap();
}
