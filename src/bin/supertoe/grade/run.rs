//! One program's run through the exam: what is known of it so far, for a check to judge by.

use super::answer::Faults;
use super::calls::Calls;
use super::crash;
use super::game::TestGame;
use super::profile::Profile;
use super::question::Question;
use super::response::Response;
use super::topics::Topics;

/// A check that has failed, and what the later ones therefore allow for.
#[derive(Clone, Copy)]
pub struct Finding {
    pub check: &'static str,
    pub topics: Topics,
    pub faults: Faults,
    /// The most moves that the program can take, if that is the fault.
    pub max_moves: Option<usize>,
}

impl Finding {
    /// Whether `game` has what the program is known to get wrong.
    fn spoils(&self, game: &TestGame) -> bool {
        game.topics.intersects(self.topics)
            || self.max_moves.is_some_and(|most| game.attempts.len() > most)
    }
}

pub struct GradingRun<'a> {
    pub calls: &'a Calls<'a>,
    pub profile: &'a Profile,
    /// The failures that the check in hand allows for.
    pub findings: Vec<Finding>,
}

impl GradingRun<'_> {
    pub fn has_failed(&self, topic: Topics) -> bool {
        self.findings.iter().any(|finding| finding.topics.contains(topic))
    }

    /// The differences in an answer that other checks have named.
    pub fn known_faults(&self) -> Faults {
        let mut faults: Faults = self.findings.iter().map(|finding| finding.faults).collect();
        if self.has_failed(Topics::LINES) {
            faults |= self.profile.always & Faults::LACKING;
        }
        faults
    }

    /// The faults of the `response` to `game` that no other check has named.
    pub fn new_faults(&self, game: &TestGame, response: &Response) -> Faults {
        response.faults(game) - self.known_faults()
    }

    /// Whether the `response` to `game` has no new faults, and enough is left of it to show that the
    /// game was played by the rules.
    pub fn is_sound(&self, game: &TestGame, response: &Response) -> bool {
        let faults = response.faults(game);
        self.known_faults().contains(faults) && self.profile.is_telling(faults)
    }

    /// Whether the program's response to `game` [is sound](Self::is_sound).
    pub fn plays_soundly(&self, game: &TestGame) -> bool {
        self.calls.play(game).is_some_and(|response| self.is_sound(game, &response))
    }

    /// Whether a known fault keeps `question` from showing anything.
    pub fn is_spoiled(&self, question: &Question) -> bool {
        let game = question.game.as_ref();
        game.is_some_and(|game| self.findings.iter().any(|finding| finding.spoils(game)))
    }

    /// The failed checks whose faults may be why these `questions` have shown nothing.
    pub fn suspects(&self, questions: &[Question]) -> Vec<&'static str> {
        let is_suspect = |finding: &&Finding| {
            questions.iter().any(|question| match &question.game {
                Some(game) if self.is_spoiled(question) => finding.spoils(game),
                Some(game) => self.calls.ask(question).is_some_and(|response| {
                    response.faults(game).intersects(finding.faults)
                        || finding.topics.contains(Topics::LINES)
                }),
                None => finding.topics.contains(Topics::MALFORMED),
            })
        };
        self.findings.iter().filter(is_suspect).map(|finding| finding.check).collect()
    }

    /// Whether `response` ends as the program does after a good answer. If so, its question is not the
    /// cause of that.
    pub fn ends_as_usual(&self, response: &Response) -> bool {
        self.profile.usual.as_ref().is_some_and(|usual| response.ends_like(usual))
    }

    /// Whether `response` has a line on stdout, and one on stderr, that the program does not also
    /// print with a good answer. Only such a line can be an error message.
    pub fn says_more(&self, response: &Response) -> [bool; 2] {
        let usual = self.profile.usual.as_ref();
        let usual =
            usual.map_or([""; 2], |usual| [&usual.stdout, &usual.stderr].map(String::as_str));
        [(&response.stdout, usual[0]), (&response.stderr, usual[1])].map(|(output, usual)| {
            let is_new = |line: &str| !usual.lines().any(|other| other == line);
            let before_crash = output.lines().take_while(|line| !crash::has_stack_trace(line));
            before_crash.filter(|line| !line.trim().is_empty()).any(is_new)
        })
    }
}
