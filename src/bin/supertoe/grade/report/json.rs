//! An object on one line for each program.

use serde::Serialize;

use crate::grade::result::{CheckResult, Grade};

/// The most characters of a program's output that are repeated.
const MAX_OUTPUT: usize = 2000;

#[derive(Serialize)]
pub struct GradeObject<'a> {
    program: &'a str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    checks: Vec<CheckObject<'a>>,
}

#[derive(Serialize)]
struct CheckObject<'a> {
    name: &'a str,
    required: bool,
    status: &'a str,
    #[serde(flatten)]
    failure: Option<FailureMembers<'a>>,
}

#[derive(Serialize)]
struct FailureMembers<'a> {
    game: &'a str,
    expected: String,
    got: String,
    stderr: String,
    message: String,
    command: &'a str,
}

pub fn object(grade: &Grade) -> GradeObject<'_> {
    GradeObject {
        program: &grade.program,
        passed: grade.has_passed(),
        error: grade.error.as_deref(),
        checks: grade.results.iter().map(check).collect(),
    }
}

fn check(result @ CheckResult { check, status, .. }: &CheckResult) -> CheckObject<'_> {
    let start = |output: &str| {
        output.strip_suffix('\n').unwrap_or(output).chars().take(MAX_OUTPUT).collect()
    };
    let failure = result.failure().map(|failure| FailureMembers {
        game: failure.argument.as_deref().unwrap_or_default(),
        expected: failure.expected(),
        got: start(&failure.stdout),
        stderr: start(&failure.stderr),
        message: failure.message(check),
        command: &failure.command,
    });
    CheckObject { name: check.name, required: check.is_required, status: status.name(), failure }
}
