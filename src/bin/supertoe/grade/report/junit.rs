//! `JUnit` XML: a suite for each program, and a case for each check.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use supertoe::escape;

use super::failure;
use crate::grade::result::{CheckResult, Grade, Status};
use crate::grade::submission::Mishap;

pub fn write(grades: &[Grade]) -> anyhow::Result<String> {
    let mut report = Report::new("supertoe grade");
    for grade in grades {
        let program = clean(&escape::controls(&grade.program));
        let start = grade.mishap.as_ref().map(|mishap| {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(clean(mishap.error()));
            if let Some(log) = mishap.log() {
                status.set_description(clean(&failure::describe_build(log)));
            }
            TestCase::new(if let Mishap::Start(_) = mishap { "start" } else { "build" }, status)
        });
        let mut suite = TestSuite::new(&*program);
        for mut case in start.into_iter().chain(grade.results.iter().map(case)) {
            case.set_classname(&*program);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?.trim_end().into())
}

/// An optional check that fails but does not count is skipped, so that it does not fail the build.
fn case(result: &CheckResult) -> TestCase {
    let mut status = match result.status {
        Status::Pass => TestCaseStatus::success(),
        Status::Fail(_) if result.terms.worth.is_some() => {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        }
        Status::Fail(_) | Status::Skipped(_) => TestCaseStatus::skipped(),
    };
    if let Some(failure) = result.failure() {
        status.set_message(clean(&failure.message(result.check)));
        status.set_description(clean(&failure::describe(result.check, failure)));
    } else if let Status::Skipped(skip) = &result.status {
        status.set_message(clean(&skip.to_string()));
    }
    TestCase::new(result.check.name, status)
}

/// `text` without colours, and without the two characters beyond the controls that XML forbids.
fn clean(text: &str) -> String {
    failure::plain(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
