//! What the command's tests share.

use std::path::Path;
use std::process::Output;
#[cfg(unix)]
use std::time::{Duration, Instant};

use assert_cmd::Command;
use assert_cmd::assert::Assert;

pub const BINARY: &str = env!("CARGO_BIN_EXE_supertoe");

pub const REFERENCE: &str = "NW.CC, NC.CC, NW.NW, NE.CC, NW.SE, CE.CC, CW.CC, SE.CC, CW.NW, \
    CC.CC, CW.SE, CC.NW, CC.SE, CE.NW, SW.CC, CE.SE, SW.NW, SE.SE, SW.SE";

pub const REFERENCE_LINES: &str =
    "NW, CW, SW\nNW.CC, NW.NW, NW.SE, CW.CC, CW.NW, CW.SE, SW.CC, SW.NW, SW.SE\n1.3, 0.1\n";

/// How long a test waits for something before it fails. Only a hang should take this long.
#[cfg(unix)]
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Waits until `condition` holds. `event` names it for the failure's message.
#[cfg(unix)]
#[track_caller]
pub fn wait_until(event: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {event}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Lets signals reach the commands that are started from now on, even if the tests run under `nohup`
/// or in the background. A child inherits an ignored signal, but not a handled one.
#[cfg(unix)]
pub fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};

    for signal in [SIGHUP, SIGINT, SIGQUIT] {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal, always).unwrap();
    }
}

/// Starts `command` on a pseudo-terminal.
#[cfg(unix)]
pub fn on_terminal(command: std::process::Command) -> rexpect::session::PtySession {
    heed_signals();
    let options = rexpect::session::Options::new().timeout_ms(Some(PATIENCE.as_secs() * 1000));
    rexpect::spawn_with_options(command, options).unwrap()
}

/// A shell that runs `prelude` and `script`, where `$0` is the binary. It then prints the script's
/// exit code, and whether the script kept the terminal's settings. Those are `$before`, and
/// `settings` gives the present ones.
#[cfg(unix)]
pub fn watching_settings(prelude: &str, script: &str) -> std::process::Command {
    // On macOS, going back from raw mode sets `pendin`, which is a state and not a setting.
    let script = format!(
        r#"settings() {{ stty -a | sed 's/-*pendin//'; }}
           trap : INT; {prelude}; before=$(settings); {script}
           code=$?; [ "$before" = "$(settings)" ] && echo "exit $code, terminal as it was""#
    );
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &script, BINARY]);
    command
}

/// The command with `arguments`, whatever colours the environment asks for.
pub fn supertoe(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

/// Runs the command with `input` on stdin.
pub fn feed(arguments: &[&str], input: impl Into<Vec<u8>>) -> Assert {
    supertoe(arguments).write_stdin(input).assert()
}

/// Runs the command in `folder`.
pub fn run_in(folder: impl AsRef<Path>, arguments: &[&str]) -> Assert {
    supertoe(arguments).current_dir(folder).assert()
}

/// Whether the tests that need `program` are to run. They are passed over where it is not installed,
/// unless `SUPERTOE_TEST_ALL` is set, as it is in CI.
#[cfg(unix)]
pub fn has(program: &str) -> bool {
    tests_all() || Command::new(program).arg("--version").ok().is_ok()
}

/// Runs a shell script in `folder`, with `supertoe` on the PATH.
#[cfg(unix)]
pub fn shell(shell: &str, folder: impl AsRef<Path>, script: &str) -> Assert {
    let path = std::env::var("PATH").unwrap();
    let path = format!("{}:{path}", Path::new(BINARY).parent().unwrap().display());
    let mut command = Command::new(shell);
    command.args(["-c", script]).current_dir(folder).env("PATH", path);
    command.timeout(PATIENCE).assert()
}

/// What a command wrote to stdout and to stderr.
pub fn texts(assert: &Assert) -> (String, String) {
    let Output { stdout, stderr, .. } = assert.get_output().clone();
    (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// The objects of JSON Lines.
pub fn objects(lines: &str) -> Vec<serde_json::Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// `text`, whose lines end in LF, in every encoding and with every line ending.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for ending in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', ending);
        let marked = format!("\u{FEFF}{text}");
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.extend([marked.into(), text.trim_end().into(), text.into()]);
    }
    files
}

/// Whether a missing tool is to fail its test, rather than skip it.
#[cfg(unix)]
pub fn tests_all() -> bool {
    std::env::var_os("SUPERTOE_TEST_ALL").is_some()
}
