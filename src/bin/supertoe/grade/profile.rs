//! What sample games show of a program before any check is taken: above all, whether it plays.

use std::cmp::Reverse;
use std::iter;
use std::rc::Rc;

use supertoe::Player::{O, X};

use super::answer::{Answer, Faults};
use super::builder::{COLUMN, GameBuilder, ROW, Win, build};
use super::calls::Calls;
use super::game::{LINES, TestGame, square};
use super::question::{Question, questions};
use super::random::Random;
use super::response::Response;
use super::schedule;
use super::topics::Topics;

/// The wins of the plain games, for a program that sees them.
pub const USUAL_WINS: [Win; 2] = [(X, ROW), (X, COLUMN)];

/// The parts of an answer that can show that a program plays, each with the number of samples in which
/// it must be right. A guess gets one in eight.
const TELLING_PARTS: [(Faults, usize); 3] =
    [(Faults::MARKS, 9), (Faults::BOARDS, 12), (Faults::TALLY, 12)];

/// How many of those samples are tried with a twin that has no win.
const TWINS: usize = 3;

/// How many samples are repeated, to see whether a program that does not play answers at random.
const REPEATS: usize = 8;

/// Each line is completed at each of its squares, and the players take turns to win.
fn sample_wins() -> impl Iterator<Item = Win> {
    let lines = LINES.into_iter().flat_map(|[a, b, c]| [[a, b, c], [c, a, b], [b, c, a]]);
    [X, O].into_iter().cycle().zip(lines)
}

/// A game for each of [`sample_wins`], with a decoy, in which the loser takes up to two boards.
pub fn samples(random: &mut Random) -> Vec<TestGame> {
    let sample = |(win, boards_lost)| {
        build(random, win, Topics::empty(), |game: &mut GameBuilder| {
            game.add_decoy();
            (0..boards_lost).for_each(|_| _ = game.win_board(game.winner.other()));
        })
    };
    sample_wins().zip((0..3).cycle()).map(sample).collect()
}

/// How a program's answers fail to depend on the game.
#[derive(Clone, Copy)]
pub enum Deafness {
    Alike,
    Random,
}

impl Deafness {
    /// What the program does, of which `response` is a case, as the rest of a sentence that starts with
    /// "It".
    pub fn words(self, response: &Response) -> String {
        let question = "is it reading the game from its argument?";
        match (self, response.bad_ending()) {
            (Self::Alike, Some(ending)) => {
                format!("answers every game alike, and {ending}; {question}")
            }
            (Self::Alike, None) => format!("answers every game alike; {question}"),
            (Self::Random, _) => {
                format!("answers one game in different ways, and wrongly; {question}")
            }
        }
    }
}

pub struct Profile {
    /// The parts of an answer that it is known to work out. There are none if it does not play.
    telling_parts: Vec<Faults>,
    /// The faults that it has in every sample.
    pub always: Faults,
    /// The two wins with a row or a column that it sees best.
    pub wins: [Win; 2],
    /// Its response to the sample that it answers best.
    pub usual: Option<Rc<Response>>,
    pub deafness: Option<Deafness>,
}

impl Profile {
    pub fn of(calls: &Calls<'_>, samples: &[TestGame]) -> Self {
        choose_separator(calls, samples);
        let respond = |(win, game)| Some((win, game, calls.play(game)?));
        let is_right = |game| calls.play(game).is_some_and(|it| it.faults(game).is_empty());
        let mut usual = sample_wins()
            .zip(samples)
            .filter(|&((_, line), _)| USUAL_WINS.iter().any(|(_, usual)| is_same(line, *usual)));
        // This spares a right program the other samples, if the checks that need them are left out.
        if usual.all(|(_, game)| is_right(game))
            && TELLING_PARTS.iter().all(|&(part, _)| heeds_twin(calls, &samples[0], part))
        {
            return Self {
                telling_parts: TELLING_PARTS.map(|(part, _)| part).into(),
                always: Faults::empty(),
                wins: USUAL_WINS,
                usual: calls.play(&samples[0]),
                deafness: None,
            };
        }

        calls.ask_ahead(&questions(samples.to_vec()));
        let responses: Vec<_> = sample_wins().zip(samples).filter_map(respond).collect();
        let faults: Vec<_> =
            responses.iter().map(|(win, game, response)| (*win, response.faults(game))).collect();
        let is_telling = |&(part, enough): &(Faults, usize)| {
            let right = responses.iter().filter(|(_, game, it)| !it.faults(game).intersects(part));
            let right: Vec<_> = right.map(|&(_, game, _)| game).collect();
            right.len() >= enough && right[..TWINS].iter().any(|game| heeds_twin(calls, game, part))
        };
        let telling_parts: Vec<_> =
            TELLING_PARTS.into_iter().filter(is_telling).map(|(part, _)| part).collect();
        let best = responses.iter().min_by_key(|(_, game, response)| weight(response.faults(game)));
        Self {
            always: faults.iter().fold(Faults::all(), |always, &(_, faults)| always & faults),
            wins: best_wins(&faults),
            usual: best.map(|(.., response)| Rc::clone(response)),
            deafness: telling_parts.is_empty().then(|| deafness(calls, samples)).flatten(),
            telling_parts,
        }
    }

    pub fn plays(&self) -> bool {
        !self.telling_parts.is_empty()
    }

    /// Whether an answer with these `faults` still shows that the game was played by the rules.
    pub fn is_telling(&self, faults: Faults) -> bool {
        self.telling_parts.iter().any(|&part| !faults.intersects(part))
    }
}

/// Whether this `part` of the answer to `game` is gone from the answer to its twin, in which the first
/// winning mark is made elsewhere. It stays in a guess, and in a list of every possible win.
fn heeds_twin(calls: &Calls<'_>, game: &TestGame, part: Faults) -> bool {
    let twin = schedule::without(game, |attempt| attempt.square == game.expected.small[0]);
    twin.and_then(|twin| calls.play(&twin))
        .is_some_and(|response| response.faults(game).intersects(part))
}

fn is_same(line: [u8; 3], other: [u8; 3]) -> bool {
    line.iter().all(|step| other.contains(step))
}

/// How far an answer with these `faults` is from having seen the game.
fn weight(faults: Faults) -> u32 {
    (faults & (Faults::LACKING | Faults::COUNTS)).bits().count_ones()
}

/// Has the program get a space after each comma if it does better with one. A program that needs
/// spaces, or can't take them, then shows what else it can do.
fn choose_separator(calls: &Calls<'_>, samples: &[TestGame]) {
    let mut weights = [(0, ","), (0, ", ")];
    for game in iter::once(TestGame::example()).chain(samples.iter().step_by(11)) {
        for (sum, separator) in &mut weights {
            calls.use_separator(separator);
            let faults = calls.play(game).map_or(Faults::all(), |response| response.faults(game));
            if faults.is_empty() {
                return;
            }
            *sum += weight(faults);
        }
    }
    calls.use_separator(weights[usize::from(weights[1].0 < weights[0].0)].1);
}

/// The two rows or columns whose samples have the fewest `faults`, each with the player who does better
/// with it. The usual ones come first among equals.
fn best_wins(faults: &[(Win, Faults)]) -> [Win; 2] {
    let mean_weight = |is_wanted: &dyn Fn(Win) -> bool| {
        let wanted = faults.iter().filter(|&&(win, _)| is_wanted(win));
        let weights: Vec<_> = wanted.map(|&(_, faults)| weight(faults)).collect();
        (6 * weights.iter().sum::<u32>()).checked_div(weights.len() as u32)
    };
    let mut lines = LINES[..6].to_vec();
    lines.sort_by_key(|&line| {
        (mean_weight(&|(_, own)| is_same(own, line)), Reverse([ROW, COLUMN].contains(&line)))
    });
    [lines[0], lines[1]].map(|line| {
        let weight = |player| mean_weight(&|(winner, own)| winner == player && is_same(own, line));
        (if weight(O) < weight(X) { O } else { X }, line)
    })
}

/// Whether a program that does not play even heeds the game that it is given.
fn deafness(calls: &Calls<'_>, samples: &[TestGame]) -> Option<Deafness> {
    // What is compared: the answer on stdout, or if there is none, all of stdout and stderr's answer.
    let gist = |game: &TestGame| {
        let response = calls.play(game)?;
        let find = |text| Answer::find(text, &TestGame::example().expected, game.record.moves());
        Some(match find(&response.stdout) {
            answer if answer.is_empty() => (find(&response.stderr), response.stdout.clone()),
            answer => (answer, String::new()),
        })
    };
    let gists: Vec<_> = samples.iter().map(gist).collect::<Option<_>>()?;
    // A program that stumbles on one board or square may do so in every whole game, but not in a first
    // move. One that sends each player to a board, as in ultimate, has a board won only in the last game.
    let sent = [[4, 0], [0, 4], [4, 1], [1, 4], [4, 2]];
    let short = [&[[0, 0]][..], &[[4, 4]], &sent]
        .map(|moves| TestGame::new(moves.iter().map(|steps| square(steps))));
    let mut others = short.iter().chain([TestGame::example()]).filter_map(gist);
    if gists.iter().all(|other| *other == gists[0]) && others.all(|other| other == gists[0]) {
        return Some(Deafness::Alike);
    }
    let varies = |(game, first): (&TestGame, _)| {
        let has_ended = calls.play(game).is_some_and(|response| !response.has_timed_out());
        has_ended && calls.repeat(&Question::from(game.clone())) && gist(game) != Some(first)
    };
    samples.iter().zip(gists).take(REPEATS).any(varies).then_some(Deafness::Random)
}
