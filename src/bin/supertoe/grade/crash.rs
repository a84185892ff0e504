//! Tells a crash from an error that a program reports on purpose.

use std::process::ExitStatus;

/// How the runtimes of .NET, Java, Python and Rust begin a stack trace.
const TRACE_STARTS: [&str; 5] = [
    "Unhandled exception",
    "Unhandled Exception",
    "Exception in thread \"",
    "Traceback (most recent call last)",
    " panicked at ",
];

/// Whether `line` is a frame of a .NET, Java or Node stack trace.
fn is_frame(line: &str) -> bool {
    let Some(frame) = line.trim_start().strip_prefix("at ") else { return false };
    let ends_in_place = frame.rsplit(':').take(2).all(|number| number.parse::<u32>().is_ok());
    let is_call =
        frame.split_once('(').is_some_and(|(name, _)| name.contains('.') || frame.contains(':'));
    line.starts_with(char::is_whitespace) && (is_call || ends_in_place && frame.contains(':'))
}

pub fn has_stack_trace(output: &str) -> bool {
    TRACE_STARTS.iter().any(|start| output.contains(start)) || output.lines().any(is_frame)
}

/// `exit code 3`, or the name of a signal.
pub fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(name) = std::os::unix::process::ExitStatusExt::signal(&status)
        .and_then(signal_hook::low_level::signal_name)
    {
        return name.into();
    }
    status.code().map_or_else(|| status.to_string(), |code| format!("exit code {code}"))
}

/// Whether a program died of a signal, or ended as a runtime does after an exception.
pub fn is_crash(status: ExitStatus) -> bool {
    match status.code() {
        // A signal; a Rust panic; and SIGILL to SIGSEGV as a shell reports them.
        None | Some(101 | 132..=139) => true,
        // The codes of Windows exceptions, which include that of .NET. Small negative ones are not.
        Some(code) => (0xC000_0000..0xF000_0000).contains(&code.cast_unsigned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stack_traces_are_told_from_messages() {
        for trace in [
            "System.FormatException: bad\n   at Game.Parse(String move) in /a/Game.cs:line 7",
            "java.lang.Error\n\tat Game.main(Game.java:3)",
            "TypeError: x\n    at parse (/a/game.js:3:9)",
            "TypeError: x\n    at /a/game.js:3:9",
            "Traceback (most recent call last):",
            "thread 'main' (7) panicked at src/main.rs:2:5:",
        ] {
            assert!(has_stack_trace(trace), "{trace}");
        }
        for message in ["Exception: bad move", "bad square\n  at move 3 (XX)", "error at line 1:4"]
        {
            assert!(!has_stack_trace(message), "{message}");
        }
    }
}
