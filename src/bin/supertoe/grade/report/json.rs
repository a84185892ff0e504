//! An object on one line for each program.

use supertoe::escape;

use crate::grade::Grade;
use crate::grade::result::CheckResult;

/// The most characters of a program's output that are repeated.
const MAX_OUTPUT: usize = 2000;

pub fn write(grades: &[Grade]) -> String {
    let object = |grade: &Grade| {
        let error = grade.error.as_deref().map(|error| member("error", error)).unwrap_or_default();
        let checks = grade.results.iter().map(check).collect::<Vec<_>>().join(",");
        format!(
            r#"{{"program":{},"passed":{}{error},"checks":[{checks}]}}"#,
            string(&grade.program),
            grade.has_passed()
        )
    };
    grades.iter().map(object).collect::<Vec<_>>().join("\n")
}

fn check(result: &CheckResult) -> String {
    let details = result.failure().map(|failure| {
        let start = |output: &str| {
            output.strip_suffix('\n').unwrap_or(output).chars().take(MAX_OUTPUT).collect()
        };
        let members = [
            ("game", failure.argument.clone().unwrap_or_default()),
            ("expected", failure.expected()),
            ("got", start(&failure.stdout)),
            ("stderr", start(&failure.stderr)),
            ("message", failure.message(result.check)),
            ("command", failure.command.clone()),
        ];
        members.map(|(key, value)| member(key, &value)).concat()
    });
    format!(
        r#"{{"name":"{}","required":{},"status":"{}"{}}}"#,
        result.check.name,
        result.check.is_required,
        result.status.name(),
        details.unwrap_or_default(),
    )
}

/// A member that is not its object's first.
fn member(key: &str, value: &str) -> String {
    format!(r#","{key}":{}"#, string(value))
}

fn string(text: &str) -> String {
    let mut out = Vec::new();
    escape::json_string(text, &mut out);
    String::from_utf8_lossy(&out).into_owned()
}
