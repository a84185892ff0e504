//! Takes a program through the checks in turn, so that each allows for the failures before it.

use std::iter;

use super::calls::Calls;
use super::check::{Check, Leniency, Stage};
use super::checks::{LINES, RANDOM};
use super::diagnosis::diagnose;
use super::game::TestGame;
use super::playouts;
use super::profile::Profile;
use super::question::Question;
use super::random::Random;
use super::result::{CheckResult, Failure, Skip, Status};
use super::run::{Finding, GradingRun};
use super::syllabus::{Syllabus, Terms};
use super::topics::Topics;
use super::verdict;
use crate::system::terminal::Progress;

/// The longest game that a program must take. It is more than one byte can count.
const MAX_MOVES: usize = 301;

/// A check with its own questions.
pub struct Section {
    pub check: &'static Check,
    pub questions: Vec<Question>,
    /// `None` if it is left out.
    pub terms: Option<Terms>,
}

/// One pass of a program through some of the sections.
pub struct Sitting<'a> {
    pub seed: u64,
    pub syllabus: &'a Syllabus,
    pub calls: &'a Calls<'a>,
    pub profile: &'a Profile,
    pub plain: &'a TestGame,
    pub sections: Vec<&'a Section>,
    pub findings: Vec<Finding>,
}

impl Sitting<'_> {
    pub fn results(mut self, progress: &Progress) -> Vec<CheckResult> {
        let mut statuses: Vec<_> = self.sections.iter().map(|_| None).collect();
        // A limit on length comes first, since it would spoil games of any check.
        let has_long_games =
            |section: &&Section| section.check.name == RANDOM.name && !section.questions.is_empty();
        if let Some(index) = self.sections.iter().position(has_long_games) {
            statuses[index] = self.look_for_limit();
        }
        let mut order: Vec<_> = self.sections.iter().copied().zip(&mut statuses).collect();
        order.sort_by_key(|(section, _)| section.check.stage);
        for (section, status) in order {
            status.get_or_insert_with(|| self.examine(section));
            progress.advance(1);
        }
        let results = self.sections.iter().zip(statuses).filter_map(|(section, status)| {
            let (check, terms) = (section.check, section.terms?);
            Some(CheckResult { check, terms, status: self.explain(section, status?) })
        });
        results.collect()
    }

    fn look_for_limit(&mut self) -> Option<Status> {
        let (most, game) = self.profile.plays().then(|| self.find_limit())??;
        self.findings.push(Finding { max_moves: Some(most), ..RANDOM.finding() });
        let fault = format!(
            "has a limit on a game's length: it takes {most} moves, rejected ones included, and goes \
             wrong with more"
        );
        Some(Status::Fail(Box::new(Failure::new(self.calls, game.into(), fault, Vec::new()))))
    }

    /// Finds a limit on the number of moves, such as the size of an array. Returns the most moves that
    /// the program takes, if that is under [`MAX_MOVES`], and a game with one more.
    ///
    /// The plain game is made longer by rejected moves, which change no answer. A game of other moves
    /// must go wrong at the same length, so that the rejections themselves are not the cause.
    fn find_limit(&self) -> Option<(usize, TestGame)> {
        let Self { calls, plain, .. } = *self;
        let usual = calls.play(plain)?.faults(plain);
        let fails = |game: &TestGame| {
            let is_wrong = || calls.play(game).is_some_and(|it| !usual.contains(it.faults(game)));
            is_wrong() && (!calls.repeat(&game.clone().into()) || is_wrong())
        };
        let shortest = plain.attempts.len();
        let padded = |length: usize| {
            let moves = plain.record.moves();
            TestGame::new(iter::repeat_n(moves[0], length - shortest).chain(moves.iter().copied()))
        };
        if !fails(&padded(MAX_MOVES)) || (1..=3).any(|more| fails(&padded(shortest + more))) {
            return None;
        }
        let lengths: Vec<_> = (shortest + 4..MAX_MOVES).collect();
        let most = shortest + 3 + lengths.partition_point(|&length| !fails(&padded(length)));
        let random = &mut Random::new(self.seed, "length");
        let full = playouts::full_game(random, TestGame::is_fair);
        let rejections = (most + 1).saturating_sub(full.attempts.len());
        let other = playouts::with_rejections(random, &full, rejections);
        (fails(&padded(most + 2)) && fails(&other)).then(|| (most, padded(most + 1)))
    }

    /// The run as `check` sees it, with the failures of other checks that it allows for.
    fn run_for(&self, check: &Check) -> GradingRun<'_> {
        let is_allowed = |finding: &&Finding| {
            let is_waived = self.syllabus.skip.contains(&finding.check) && self.profile.plays();
            finding.check != check.name && (check.leniency == Leniency::All || is_waived)
        };
        let findings = self.findings.iter().filter(is_allowed).copied().collect();
        GradingRun { calls: self.calls, profile: self.profile, findings }
    }

    fn examine(&mut self, section @ Section { check, questions, .. }: &Section) -> Status {
        let hidden = Status::Skipped(Skip::HiddenBy(vec![LINES.name]));
        if questions.is_empty() {
            return Status::Skipped(Skip::NoGames);
        } else if check.needs_play && !self.profile.plays() {
            return hidden;
        }
        let run = self.run_for(check);
        let is_lender = |other: &&&Section| {
            other.check.name != check.name
                && (other.terms.is_some() || section.terms.is_none())
                && (self.profile.plays() || !other.check.needs_play)
                // With a fault in finding lines, only games that are made for a rule can show it.
                && !(check.stage <= Stage::Answers && run.has_failed(Topics::LINES))
        };
        let shared = self.sections.iter().filter(is_lender).flat_map(|other| {
            other.questions.iter().filter(|question| (check.shares)(other.check, question))
        });
        let shared: Vec<_> = shared.collect();
        match verdict::reach(check, questions, &shared, &run) {
            // A program that ignores the game can be right only by accident, which earns nothing.
            Status::Pass if self.profile.deafness.is_some() => hidden,
            status @ Status::Fail(_) if check.is_required => {
                self.findings.push(check.finding());
                status
            }
            status => status,
        }
    }

    /// Adds to a `status` what can be told only once all the failures are known.
    fn explain(&self, Section { check, questions, .. }: &Section, mut status: Status) -> Status {
        match &mut status {
            Status::Fail(failure) if self.profile.plays() => {
                let unfinished = TestGame::new(self.plain.record.moves()[..5].to_vec());
                let run = self.run_for(check);
                let shown = failure.question.game.as_ref();
                if let Some(words) =
                    shown.and_then(|game| diagnose(check, game, questions, &unfinished, &run))
                {
                    failure.fault = words;
                }
            }
            Status::Skipped(Skip::HiddenBy(names))
                if !names.is_empty() && names.iter().all(|name| !self.syllabus.takes(name)) =>
            {
                let words = format!("hidden by a fault that --only {} shows", names.join(","));
                return Status::Skipped(Skip::Other(words));
            }
            _ => {}
        }
        status
    }
}
