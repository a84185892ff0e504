//! The options of `grade` that choose the checks and their points.

use anyhow::{Context, ensure};
use clap::builder::TypedValueParser;

use super::checks;
use super::exam::Exam;
use super::points::Points;
use super::syllabus::Syllabus;
use crate::cli::options;
use crate::system::terminal::Console;

const MARKS: &str = "Checks and points";

type Name = &'static str;

#[derive(Debug, clap::Args)]
pub struct MarkingArgs {
    /// Run only these checks
    #[arg(long, value_name = "CHECK,...", value_delimiter = ',', value_parser = name(), help_heading = MARKS)]
    only: Vec<Name>,

    /// Leave these checks out, and forgive their faults in the others
    #[arg(long, value_name = "CHECK,...", value_delimiter = ',', value_parser = name(), hide_possible_values = true, help_heading = MARKS)]
    skip: Vec<Name>,

    /// Count these optional checks
    #[arg(long, value_name = "CHECK,...", value_delimiter = ',', value_parser = name(), hide_possible_values = true, help_heading = MARKS)]
    require: Vec<Name>,

    /// Count all the optional checks
    #[arg(long, help_heading = MARKS)]
    strict: bool,

    /// What a pass earns in these checks [default: 1]
    #[arg(long, value_name = "CHECK=N,...", value_delimiter = ',', value_parser = price, help_heading = MARKS)]
    points: Vec<(Name, Points)>,
}

fn names() -> impl Iterator<Item = Name> {
    checks::LIST.iter().map(|check| check.name)
}

fn name() -> impl TypedValueParser<Value = Name> {
    options::one_of(names().collect::<Vec<_>>())
}

fn price(text: &str) -> anyhow::Result<(Name, Points)> {
    let (check, points) =
        text.split_once('=').context("expected a check and its points, such as lines=2")?;
    let all = || format!("expected one of the checks: {}", names().collect::<Vec<_>>().join(", "));
    let name = names().find(|name| *name == check.trim()).with_context(all)?;
    Ok((name, points.trim().parse().map_err(anyhow::Error::msg)?))
}

impl MarkingArgs {
    pub fn syllabus(&self) -> Syllabus {
        Syllabus {
            only: self.only.clone(),
            skip: self.skip.clone(),
            require: self.require.clone(),
            is_strict: self.strict,
            points: self.points.clone(),
        }
    }

    /// Says where these options do less to the `exam` than they seem to.
    pub fn review(&self, exam: &Exam, console: Console) -> anyhow::Result<()> {
        ensure!(exam.taken().next().is_some(), "every check is left out");
        let counted: Vec<_> = exam
            .taken()
            .filter(|(_, terms)| terms.worth.is_some())
            .map(|(section, _)| section)
            .collect();
        let empty = counted.iter().filter(|section| section.questions.is_empty());
        for name in empty.map(|section| section.check.name) {
            console.note(format_args!(
                "{name} has no game to run, and earns nothing; --skip {name} leaves it out"
            ));
        }
        if counted.is_empty() {
            console.note("none of these checks counts; --require or --strict makes them");
        }
        let priced = self.points.iter().map(|&(name, _)| ("--points", name));
        for (option, name) in priced.chain(self.require.iter().map(|&name| ("--require", name))) {
            if exam.taken().all(|(section, _)| section.check.name != name) {
                console.warning(format_args!("{option} names {name}, which is not in this exam"));
            } else if counted.iter().all(|section| section.check.name != name) {
                console.warning(format_args!(
                    "{option} names {name}, which counts only with --require {name}"
                ));
            }
        }
        Ok(())
    }
}
