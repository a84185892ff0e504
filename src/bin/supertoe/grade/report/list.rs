//! The exam itself: each check with its rule, its games and their answers.

use serde::Serialize;

use super::text::BOLD;
use crate::grade::exam::Exam;
use crate::grade::question::{Demand, Question};
use crate::grade::sitting::Section;
use crate::system::shell::Shell;

pub fn text(exam: &Exam) -> String {
    let mut parts = Vec::new();
    for (Section { check, questions, .. }, terms) in exam.taken() {
        let kind = if terms.is_required { "required" } else { "optional" };
        parts.push(format!("{BOLD}{}{BOLD:#} ({kind})\n{}", check.name, check.rule));
        for Question { text, game, demand, .. } in questions {
            let argument =
                text.as_deref().map_or("(no argument)".into(), |text| Shell::NATIVE.quote(text));
            let answer = game.as_ref().map_or("an error".into(), |game| game.expected.lines());
            let remark = match demand {
                Demand::Counts => Some("(only line 3 is judged)"),
                Demand::NoCrash => Some("(any wording will do, but no crash and no wrong count)"),
                Demand::Answer | Demand::Error => None,
            };
            let lines = answer
                .split('\n')
                .chain(remark)
                .map(|line| format!("    {line}").trim_end().to_owned());
            parts.push(format!("  {argument}\n{}", lines.collect::<Vec<_>>().join("\n")));
        }
    }
    parts.join("\n\n")
}

#[derive(Serialize)]
pub struct GameObject<'a> {
    check: &'a str,
    required: bool,
    game: &'a str,
    expected: Option<[String; 3]>,
    judged: Demand,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_argument: bool,
}

pub fn objects(exam: &Exam) -> impl Iterator<Item = GameObject<'_>> {
    exam.taken().flat_map(|(Section { check, questions, .. }, terms)| {
        questions.iter().map(move |Question { text, game, demand, .. }| GameObject {
            check: check.name,
            required: terms.is_required,
            game: text.as_deref().unwrap_or_default(),
            expected: game.as_ref().map(|game| game.expected.items().map(|items| items.join(", "))),
            judged: *demand,
            no_argument: text.is_none(),
        })
    })
}
