//! Tells a crash from an error that a program reports on purpose.

use std::process::ExitStatus;

/// How the runtimes of .NET, Java, Python, Rust, C++, Go and PHP report an uncaught error.
const TRACE_STARTS: [&str; 8] = [
    "Unhandled exception",
    "Unhandled Exception",
    "Exception in thread \"",
    "Traceback (most recent call last)",
    " panicked at ",
    "terminate called after throwing",
    "goroutine 1 [running]",
    "Fatal error: Uncaught ",
];

/// The exit code that Windows gives a program that calls `abort`, if its runtime reports the fault.
const FATAL_APP_EXIT: u32 = 0x4000_0015;

/// Whether `line` is a frame of a .NET, Java or Node stack trace.
pub fn is_frame(line: &str) -> bool {
    let Some(frame) = line.trim_start().strip_prefix("at ") else { return false };
    let ends_in_place = frame.rsplit(':').take(2).all(|number| number.parse::<u32>().is_ok());
    let is_call =
        frame.split_once('(').is_some_and(|(name, _)| name.contains('.') || frame.contains(':'));
    line.starts_with(char::is_whitespace) && (is_call || ends_in_place && frame.contains(':'))
}

pub fn has_stack_trace(output: &str) -> bool {
    TRACE_STARTS.iter().any(|start| output.contains(start)) || output.lines().any(is_frame)
}

/// The lines that tell one uncaught error in `stderr` from another. Frames are left out, and so are
/// digits, which may number a thread or a process.
pub fn headlines(stderr: &str) -> impl Iterator<Item = String> {
    let report = stderr.lines().skip_while(|line| !has_stack_trace(line));
    report
        .filter(|line| !line.starts_with(char::is_whitespace))
        .map(|line| line.replace(|character: char| character.is_ascii_digit(), ""))
}

/// `exit code 3`, or the name of a signal.
pub fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(name) = std::os::unix::process::ExitStatusExt::signal(&status)
        .and_then(signal_hook::low_level::signal_name)
    {
        return name.into();
    }
    status.code().map_or_else(|| status.to_string(), describe_code)
}

fn describe_code(code: i32) -> String {
    if is_windows_exception(code) {
        format!("exit code {code:#010X}")
    } else {
        format!("exit code {code}")
    }
}

/// Windows ends a process with the status code of its uncaught exception. That has the severity of a
/// warning, as a breakpoint's does, or of an error. Small negative codes are a program's own.
fn is_windows_exception(code: i32) -> bool {
    matches!(code.cast_unsigned(), 0x8000_0000..0xF000_0000 | FATAL_APP_EXIT)
}

/// Whether a program died of a signal, or ended as a runtime does after an exception.
pub fn is_crash(status: ExitStatus) -> bool {
    match status.code() {
        // A signal; a Rust panic; and SIGILL to SIGSEGV as a shell reports them.
        None | Some(101 | 132..=139) => true,
        Some(code) => is_windows_exception(code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_codes_of_windows_exceptions_are_crashes() {
        // An access violation, a fast fail, a breakpoint, a C++ exception and one of .NET.
        for code in [0xC000_0005_u32, 0xC000_0409, 0x8000_0003, 0xE06D_7363, 0xE043_4352] {
            assert!(is_windows_exception(code.cast_signed()), "{code:X}");
        }
        assert!(![0, 1, 3, 255, 1000, -1, -100].into_iter().any(is_windows_exception));
        assert_eq!([-532_462_766, -1].map(describe_code), ["exit code 0xE0434352", "exit code -1"]);
    }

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
