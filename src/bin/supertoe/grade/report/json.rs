//! An object on one line for each program.

use serde::Serialize;

use crate::grade::points::Points;
use crate::grade::result::{CheckResult, Grade, Skip, Status};
use crate::grade::submission::Mishap;

/// The most characters of a program's output that are repeated.
const MAX_OUTPUT: usize = 2000;

#[derive(Serialize)]
pub struct GradeObject<'a> {
    program: &'a str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    build_output: Option<&'a str>,
    checks: Vec<CheckObject<'a>>,
    score: Points,
    max_score: Points,
    review: Option<&'static str>,
}

#[derive(Serialize)]
struct CheckObject<'a> {
    name: &'a str,
    required: bool,
    status: &'a str,
    #[serde(flatten)]
    failure: Option<FailureMembers<'a>>,
    #[serde(flatten)]
    skip: Option<SkipMembers<'a>>,
}

#[derive(Serialize)]
struct SkipMembers<'a> {
    message: String,
    hidden_by: &'a [&'a str],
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
        error: grade.mishap.as_ref().map(Mishap::error),
        build_output: grade.mishap.as_ref().and_then(Mishap::log).map(|log| log.output.as_str()),
        checks: grade.results.iter().map(check).collect(),
        score: grade.score(),
        max_score: grade.max_score(),
        review: grade.review(),
    }
}

/// A program's `output` without its last line feed, and without its middle if it is long.
fn ends(output: &str) -> String {
    let mut characters: Vec<_> = output.strip_suffix('\n').unwrap_or(output).chars().collect();
    if characters.len() > MAX_OUTPUT {
        characters.splice(MAX_OUTPUT / 2..=characters.len() - MAX_OUTPUT / 2, ['…']);
    }
    characters.into_iter().collect()
}

fn check(result @ CheckResult { check, terms, status }: &CheckResult) -> CheckObject<'_> {
    let failure = result.failure().map(|failure| FailureMembers {
        game: failure.argument.as_deref().unwrap_or_default(),
        expected: failure.expected(),
        got: ends(&failure.response.stdout),
        stderr: ends(&failure.response.stderr),
        message: failure.message(check),
        command: &failure.command,
    });
    let skip = match status {
        Status::Skipped(skip) => {
            let hidden_by = if let Skip::HiddenBy(checks) = skip { &checks[..] } else { &[] };
            Some(SkipMembers { message: skip.to_string(), hidden_by })
        }
        _ => None,
    };
    CheckObject {
        name: check.name,
        required: terms.is_required,
        status: status.name(),
        failure,
        skip,
    }
}
