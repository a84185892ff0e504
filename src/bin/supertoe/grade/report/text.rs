//! The report to hand to a student, and the table of a class.

use anstyle::{AnsiColor, Style};
use supertoe::escape;
use supertoe::message::counted;

use super::failure::{self, BAD, wrap};
use crate::grade::points::Points;
use crate::grade::result::{CheckResult, Grade, Skip, Status};
use crate::grade::submission::Mishap;

const GOOD: Style = AnsiColor::Green.on_default();
pub const BOLD: Style = Style::new().bold();

/// The most characters in a check's line.
const WIDTH: usize = 79;

pub const ABOUT_SKIPS: &str = "A check is skipped when another fault hides its result, and then it earns \
                               nothing.\nMend that fault first.";

pub fn write(grades: &[Grade]) -> String {
    let mut parts: Vec<_> = grades.iter().map(|grade| one(grade, true)).collect();
    parts.extend((grades.len() > 1).then(|| table(grades)));
    parts.join("\n\n\n")
}

/// The report on one program, without the open points that don't count.
pub fn for_student(grade: &Grade) -> String {
    one(grade, false)
}

/// The verdict, the score and what to mend first. If the program did not take the exam, this is its
/// whole report.
pub fn heading(grade: &Grade) -> String {
    let verdict = match (&grade.mishap, grade.failures().len()) {
        (Some(Mishap::Start(error)), _) => {
            format!("{BAD}could not be started{BAD:#}: {}", escape::controls(error))
        }
        (Some(Mishap::Build { error, .. }), _) => {
            format!("{BAD}was not built{BAD:#}: {}", escape::controls(error))
        }
        (None, 0) if grade.has_passed() => format!("{GOOD}passed{GOOD:#}"),
        (None, 0) => format!("{BAD}did not pass{BAD:#}, as a check was skipped"),
        (None, count) => format!("{BAD}failed {}{BAD:#}", counted(count, "check")),
    };
    let program = escape::controls(&grade.program);
    let heading = format!("{BOLD}{program}{BOLD:#} {verdict}\nScore: {}", score(grade));
    let first = grade.failures().first().map(|(check, failure)| {
        format!("Mend this first, under {}: {}", check.name, failure.sentence())
    });
    let remark = if grade.ignores_argument {
        Some("A program earns nothing while its answers don't depend on the game.")
    } else if grade.varies {
        Some(
            "It gave two different answers to one game. Only failures that came twice are counted.",
        )
    } else {
        None
    };
    let prose =
        first.iter().map(String::as_str).chain(remark).map(|text| wrap(text, WIDTH).join("\n"));
    let log = grade.mishap.as_ref().and_then(Mishap::log).map(failure::describe_build);
    [heading].into_iter().chain(prose).chain(log).collect::<Vec<_>>().join("\n\n")
}

fn score(grade: &Grade) -> String {
    format!("{} of {}", grade.score(), grade.max_score())
}

fn one(grade: &Grade, has_open_points: bool) -> String {
    let mut parts = vec![heading(grade)];
    if grade.mishap.is_some() {
        return parts.concat();
    }
    // Points are worth a column only if they differ from a count of the passes.
    let is_weighted = grade.counted().any(|result| result.terms.worth != Some(Points::ONE));
    let points = |result: &CheckResult| match result.terms.worth {
        Some(worth) if is_weighted => format!("{}/{worth}  ", result.score()),
        _ => String::new(),
    };
    let width = grade.results.iter().map(|result| points(result).len()).max().unwrap_or_default();
    let lines = |results: &[&CheckResult]| {
        let lines =
            results.iter().map(|result| line(result, &format!("{:>width$}", points(result))));
        lines.collect::<Vec<_>>().join("\n")
    };
    let has_open_points = has_open_points && grade.plays;
    let shown =
        grade.results.iter().filter(|result| has_open_points || result.terms.worth.is_some());
    let (required, optional): (Vec<_>, Vec<_>) = shown.partition(|result| result.terms.is_required);
    parts.extend((!required.is_empty()).then(|| lines(&required)));
    if let Some(first) = optional.first() {
        let is_strict = first.terms.worth.is_some();
        let how =
            if is_strict { "--strict counts them" } else { "--strict counts and explains them" };
        parts.extend([format!("Points that the format leaves open ({how}):"), lines(&optional)]);
    }
    if grade.counted().any(|result| matches!(result.status, Status::Skipped(Skip::HiddenBy(_)))) {
        parts.push(ABOUT_SKIPS.into());
    }
    // If the answers don't depend on the game, all failures have that one cause.
    let told = if grade.ignores_argument { 1 } else { usize::MAX };
    for (check, failure) in grade.failures().into_iter().take(told) {
        let title = format!("── {} ", check.name);
        let description = failure::describe(check, failure);
        parts.push(format!("{BAD}{title:─<78}{BAD:#}\n{description}"));
    }
    parts.join("\n\n")
}

fn line(result: &CheckResult, points: &str) -> String {
    let (word, style, details) = match &result.status {
        Status::Pass => ("pass", GOOD, String::new()),
        Status::Fail(failure) if result.terms.worth.is_some() => {
            ("FAIL", BAD, failure.fault.clone())
        }
        Status::Fail(failure) => ("differs", AnsiColor::Yellow.on_default(), failure.fault.clone()),
        Status::Skipped(skip) => ("skipped", Style::new().dimmed(), skip.to_string()),
    };
    let name = format!("  {:11}  {points}", result.check.name);
    let indent = "  skipped".len() + name.len();
    let details = wrap(&details, WIDTH - indent).join(&format!("\n{:indent$}", ""));
    format!("  {style}{word:7}{style:#}{name}{details}").trim_end().into()
}

/// A row for each program.
fn table(grades: &[Grade]) -> String {
    let names: Vec<_> = grades.iter().map(|grade| escape::controls(&grade.program)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("program".len(), usize::max);
    let digits = grades.iter().map(|grade| score(grade).len()).fold("score".len(), usize::max);
    let rows = grades.iter().zip(&names).map(|(grade, name)| {
        let (word, style) = if grade.has_passed() { ("passed", GOOD) } else { ("failed", BAD) };
        let row = format!(
            "{name:width$}  {style}{word}{style:#}  {:>digits$}  {}",
            score(grade),
            losses(grade)
        );
        row.trim_end().to_owned()
    });
    let passed = grades.iter().filter(|grade| grade.has_passed()).count();
    let header =
        format!("{BOLD}{:width$}  result  {:>digits$}  failed checks{BOLD:#}", "program", "score");
    let rows = rows.collect::<Vec<_>>().join("\n");
    format!("{header}\n{rows}\n\n{passed} of {} passed.", grades.len())
}

/// Where a program has lost its points.
fn losses(grade: &Grade) -> String {
    let failed = grade.counted().filter(|result| result.failure().is_some());
    let failed: Vec<_> = failed.map(|result| result.check.name).collect();
    let skipped =
        grade.counted().filter(|result| matches!(result.status, Status::Skipped(_))).count();
    let parts = [
        (!failed.is_empty()).then(|| failed.join(", ")),
        (skipped > 0 && grade.mishap.is_none()).then(|| format!("({skipped} skipped)")),
        grade.review().map(|review| format!("(review: {review})")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
