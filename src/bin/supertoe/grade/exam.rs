//! The checks with their questions, and how a program is taken through them.

use super::builder::{Win, build};
use super::calls::{Calls, Conditions};
use super::check::{Check, Paper};
use super::checks::{self, CASES};
use super::game::TestGame;
use super::profile::{self, Profile, USUAL_WINS};
use super::random::Random;
use super::result::{CheckResult, Grade, Skip, Status};
use super::sitting::{Section, Sitting};
use super::submission::{Candidate, Mishap};
use super::syllabus::{Syllabus, Terms};
use super::topics::Topics;
use crate::system::terminal::Progress;

pub struct Exam {
    seed: u64,
    random_games: usize,
    cases: Option<Vec<TestGame>>,
    syllabus: Syllabus,
    samples: Vec<TestGame>,
    /// For a program that sees the usual lines.
    usual: Sections,
}

/// The checks' questions for a program that sees certain lines.
#[derive(Default)]
struct Sections {
    /// In the order in which they are reported.
    list: Vec<Section>,
    plain: Vec<TestGame>,
}

impl Exam {
    /// The exam for `seed`, with so many `random_games`, and the user's own `cases` if they have
    /// given a file.
    pub fn new(
        seed: u64,
        random_games: usize,
        cases: Option<Vec<TestGame>>,
        syllabus: Syllabus,
    ) -> Self {
        let samples = profile::samples(&mut Random::new(seed, "samples"));
        let exam =
            Self { seed, random_games, cases, syllabus, samples, usual: Sections::default() };
        Self { usual: exam.sections(USUAL_WINS), ..exam }
    }

    fn sections(&self, wins: [Win; 2]) -> Sections {
        let mut random = Random::new(self.seed, "plain");
        // Each is a short game with nothing in it but its win.
        let plain = wins.map(|win| build(&mut random, win, Topics::empty(), |_| {}));
        let section = |check: &'static Check| {
            let mut paper = Paper {
                random: Random::new(self.seed, check.name),
                samples: &self.samples,
                lines: wins.map(|(_, line)| line),
                plain: &plain,
                random_games: self.random_games,
                cases: self.cases.as_deref().unwrap_or_default(),
            };
            let questions = (check.questions)(&mut paper);
            Section { check, questions, terms: self.syllabus.terms(check) }
        };
        let has_cases = self.cases.is_some() || self.syllabus.only.contains(&CASES.name);
        let checks = checks::LIST.iter().filter(|check| has_cases || check.name != CASES.name);
        Sections { list: checks.map(section).collect(), plain: plain.into() }
    }

    /// The sections that are not left out.
    pub fn taken(&self) -> impl Iterator<Item = (&Section, Terms)> {
        self.usual.list.iter().filter_map(|section| Some((section, section.terms?)))
    }

    /// Grades the `candidate` that is called `program`. `progress` moves on with each check.
    pub fn grade(
        &self,
        program: String,
        candidate: Result<Candidate, Mishap>,
        conditions: Conditions<'_>,
        progress: &Progress,
    ) -> Grade {
        let calls = match candidate.and_then(|candidate| Calls::start(candidate, conditions)) {
            Ok(calls) => calls,
            Err(mishap) => {
                let skipped = |(&Section { check, .. }, terms)| {
                    progress.advance(1);
                    let status = Status::Skipped(Skip::Other("the program was not run".into()));
                    CheckResult { check, terms, status }
                };
                let results = self.taken().map(skipped).collect();
                return Grade { program, mishap: Some(mishap), results, ..Grade::default() };
            }
        };
        let (mut profile, mut results) = self.take(&calls, progress);
        if calls.is_disturbed() {
            (profile, results) = self.take(&calls, &Progress::default());
        }
        let plays = profile.plays();
        let ignores_argument = profile.deafness.is_some();
        Grade { program, mishap: None, plays, ignores_argument, varies: calls.varies(), results }
    }

    fn take(&self, calls: &Calls<'_>, progress: &Progress) -> (Profile, Vec<CheckResult>) {
        let profile = Profile::of(calls, &self.samples);
        let own = (profile.wins != USUAL_WINS).then(|| self.sections(profile.wins));
        let Sections { list, plain } = own.as_ref().unwrap_or(&self.usual);
        let sit = |is_sat: fn(&Section) -> bool, progress| {
            let sections = list.iter().filter(|section| is_sat(section)).collect();
            let sitting = Sitting {
                seed: self.seed,
                syllabus: &self.syllabus,
                calls,
                profile: &profile,
                plain: &plain[0],
                sections,
                findings: Vec::new(),
            };
            sitting.results(progress)
        };
        let mut results = sit(|section| section.terms.is_some(), progress);

        // A failure may come from a fault whose check is left out, so try again with those checks.
        let can_tell = |section: &Section| section.terms.is_some() || section.check.can_excuse();
        let silent = Progress::default();
        if list.iter().filter(|section| can_tell(section)).count() > results.len()
            && !results.iter().all(|result| result.status.is_clean())
        {
            results = sit(can_tell, &silent);
        }
        (profile, results)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use supertoe::{Player, Record};

    use super::*;
    use crate::grade::game::LINES;
    use crate::grade::question::{Demand, Question};

    fn exam(seed: u64) -> Exam {
        Exam::new(seed, 30, None, Syllabus::default())
    }

    #[test]
    fn for_any_seed_a_fair_program_can_meet_each_demand_within_250_runs() {
        for exam in (0..12).map(exam) {
            let all = exam.usual.list.iter().flat_map(|section| &section.questions);
            assert!(all.map(|question| &question.text).collect::<HashSet<_>>().len() <= 245);
            for Section { check, questions, .. } in &exam.usual.list {
                for Question { text, game, demand, .. } in questions {
                    let record = text.as_deref().and_then(|text| text.parse::<Record>().ok());
                    assert_eq!(record.as_ref(), game.as_ref().map(|game| &game.record), "{text:?}");
                    let is_open = game.as_ref().is_some_and(|game| !game.is_fair());
                    assert!(
                        !(check.is_required && is_open && *demand == Demand::Answer),
                        "{text:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn any_row_or_column_can_stand_in_for_the_usual_lines() {
        let (exam, count) = (exam(1), |sections: &Sections| {
            sections.list.iter().map(|it| it.questions.len()).sum::<usize>()
        });
        for (line, winner) in LINES[..6].iter().zip([Player::X, Player::O].repeat(3)) {
            assert_eq!(count(&exam.sections([(winner, *line); 2])), count(&exam.usual));
        }
    }

    #[test]
    fn the_seed_changes_every_check_but_the_example() {
        let texts = |section: &Section| {
            section.questions.iter().map(|q| q.text.clone()).collect::<Vec<_>>()
        };
        for (one, other) in exam(1).usual.list.iter().zip(&exam(2).usual.list) {
            assert_eq!(
                texts(one) == texts(other),
                one.check.name == "example",
                "{}",
                one.check.name
            );
        }
    }
}
