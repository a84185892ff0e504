//! The report to hand to a student, and the exam itself.

use anstyle::{AnsiColor, Style};
use supertoe::escape;

use super::failure::{self, BAD, wrap};
use crate::grade::exam::Exam;
use crate::grade::result::{CheckResult, Grade, Status};
use crate::system::terminal::prose::{counted, shell_word};

const GOOD: Style = AnsiColor::Green.on_default();
const BOLD: Style = Style::new().bold();

/// Where the words about a check start on its line.
const INDENT: usize = 24;

pub fn write(grades: &[Grade]) -> String {
    let mut parts: Vec<_> = grades.iter().map(one).collect();
    parts.extend((grades.len() > 1).then(|| table(grades)));
    parts.join("\n\n\n")
}

fn one(grade: &Grade) -> String {
    let program = escape::controls(&grade.program);
    if let Some(error) = &grade.error {
        let error = escape::controls(error);
        return format!("{BOLD}{program}{BOLD:#} {BAD}could not be started{BAD:#}: {error}");
    }
    let verdict = match grade.failures().count() {
        0 => format!("{GOOD}passed{GOOD:#}"),
        count => format!("{BAD}failed {}{BAD:#}", counted(count, "check")),
    };
    let lines = |is_required| {
        let results = grade.results.iter().filter(|result| result.check.is_required == is_required);
        results.map(line).collect::<Vec<_>>().join("\n")
    };
    let is_strict = grade.results.iter().all(|result| result.counts);
    let optional =
        if is_strict { "--strict counts them" } else { "--strict counts and explains them" };
    let mut parts = vec![
        format!("{BOLD}{program}{BOLD:#} {verdict}"),
        lines(true),
        format!("Points that the format leaves open ({optional}):"),
        lines(false),
    ];
    if grade.results.iter().any(|result| matches!(result.status, Status::Skipped)) {
        parts.push(
            "A check is skipped when another failure hides its result. Mend that one first.".into(),
        );
    }
    for (result, failure) in grade.failures() {
        let title = format!("── {} ", result.check.name);
        let description = failure::describe(result.check, failure);
        parts.push(format!("{BAD}{title:─<78}{BAD:#}\n{description}"));
    }
    parts.join("\n\n")
}

fn line(result: &CheckResult) -> String {
    let (word, style) = match result.status {
        Status::Pass => ("pass", GOOD),
        Status::Fail(_) if result.counts => ("FAIL", BAD),
        Status::Fail(_) => ("differs", AnsiColor::Yellow.on_default()),
        Status::Skipped => ("skipped", Style::new().dimmed()),
    };
    let fault = result
        .failure()
        .map(|failure| wrap(&failure.fault, 79 - INDENT).join(&format!("\n{:INDENT$}", "")));
    format!("  {style}{word:7}{style:#}  {:11}  {}", result.check.name, fault.unwrap_or_default())
        .trim_end()
        .into()
}

/// A row for each program.
fn table(grades: &[Grade]) -> String {
    let names: Vec<_> = grades.iter().map(|grade| escape::controls(&grade.program)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("program".len(), usize::max);
    let rows = grades.iter().zip(&names).map(|(grade, name)| {
        let failed: Vec<_> = grade.failures().map(|(result, _)| result.check.name).collect();
        let (word, style) = if grade.has_passed() { ("passed", GOOD) } else { ("failed", BAD) };
        let details =
            if grade.error.is_some() { "(not started)".into() } else { failed.join(", ") };
        format!("{name:width$}  {style}{word}{style:#}  {details}").trim_end().to_owned()
    });
    let passed = grades.iter().filter(|grade| grade.has_passed()).count();
    let header = format!("{BOLD}{:width$}  result  failed checks{BOLD:#}", "program");
    let rows = rows.collect::<Vec<_>>().join("\n");
    format!("{header}\n{rows}\n\n{passed} of {} passed.", grades.len())
}

/// Each check with its rule, its games and their answers.
pub fn list(exam: &Exam) -> String {
    let mut parts = Vec::new();
    for (check, questions) in &exam.sections {
        let kind = if check.is_required { "required" } else { "optional" };
        parts.push(format!("{BOLD}{}{BOLD:#} ({kind})\n{}", check.name, check.rule));
        if questions.is_empty() {
            parts.push("  It looks at the runs of the other checks.".into());
        }
        for question in questions {
            let argument = question.text.as_deref().map_or("(no argument)".into(), shell_word);
            let answer =
                question.game.as_ref().map_or("an error".into(), |game| game.expected.lines());
            let lines = answer.split('\n').map(|line| format!("    {line}").trim_end().to_owned());
            parts.push(format!("  {argument}\n{}", lines.collect::<Vec<_>>().join("\n")));
        }
    }
    parts.join("\n\n")
}
