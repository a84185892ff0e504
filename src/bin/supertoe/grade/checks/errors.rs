//! The checks of what a program does with an argument that is no game.

use crate::grade::answer::Answer;
use crate::grade::check::{Check, Paper, Stage, USUAL};
use crate::grade::evidence::{Evidence, Harm};
use crate::grade::game::TestGame;
use crate::grade::question::{Demand, Question};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

/// Where a bad move stands in a game that is otherwise won.
#[derive(Clone, Copy)]
enum Place {
    First,
    Middle,
    InWonBoard,
    Last,
    /// In place of a move of the loser's.
    Instead,
}

/// Makes a bad move from a good one's board `b` and square `s`.
type Spoil = fn(&str, &str) -> String;

/// A bad move stands before the good one that it is made from, or repeats an earlier move. So a
/// program that skips it, or reads it as the good one, goes on to print a report. So does one that
/// reads it as any other square, if it stands instead of a move that doesn't matter.
const BAD_MOVES: &[(Spoil, &str, &[Place])] = {
    use Place::{First, InWonBoard, Instead, Last, Middle};
    &[
        (|_, s| format!("XY.{s}"), "an unknown board", &[First, Instead, Last]),
        (|b, _| format!("{b}.XY"), "an unknown square", &[Middle, Instead, InWonBoard, Last]),
        (|b, s| format!("X{}.{s}", &b[1..]), "a board in an unknown row", &[Middle]),
        (|b, s| format!("{b}.{}X", &s[..1]), "a square in an unknown column", &[Middle]),
        (|_, s| format!("WN.{s}"), "a board with its letters swapped", &[Middle]),
        (|b, _| format!("{b}.NN"), "a square with two letters for its row", &[First]),
        (|b, s| format!("{b}X.{s}"), "a board with a letter too many", &[Middle]),
        (|b, s| format!("{b}.{s}X"), "a square with a letter too many", &[Middle]),
        (|b, s| format!("{b}.{s}1"), "a square with a digit", &[Middle]),
        (|b, s| format!("{}.{}", &b[..1], &s[..1]), "names of one letter", &[Middle]),
        (|_, s| format!(".{s}"), "a move that starts with its dot", &[Middle]),
        (|b, _| format!("{b}."), "a move that ends at its dot", &[Middle]),
        (|b, s| format!("{b}{s}"), "a move without its dot", &[Middle]),
        (|b, s| format!("{b}..{s}"), "a move with two dots", &[Middle]),
        (|b, s| format!("{b}-{s}"), "a move with a dash for its dot", &[Middle]),
        (|b, s| format!("{b}.{s}."), "a move with a dot after it", &[Middle]),
        (|b, s| format!(".{b}.{s}"), "a move with a dot before it", &[Middle]),
        (|b, s| format!("{b}.{s} {b}.{s}"), "two moves with a space for their comma", &[Middle]),
        (|b, s| format!("{b}.{s}{b}.{s}"), "two moves without their comma", &[Middle]),
        // .NET's `Enum.Parse` and `Enum.TryParse` take any number for a name.
        (|_, s| format!("0.{s}"), "a number for a board", &[Middle, Instead]),
        (|b, _| format!("{b}.4"), "a number for a square", &[Middle, Instead]),
        (|b, _| format!("{b}.42"), "a large number for a square", &[Middle]),
        (|b, _| format!("{b}.-1"), "a negative number for a square", &[Middle]),
        (|b, _| b.into(), "a move with too few steps", &[First, Middle, Instead, Last]),
        (|b, s| format!("{b}.{s}.CC"), "a move with too many steps", &[First, Middle, Last]),
    ]
};

fn errors(paper: &mut Paper<'_>) -> Vec<Question> {
    let names = paper.plain[1].names();
    // The winner makes the last move.
    let losers_first = names.len() % 2;
    let question = |spoil: Spoil, what: &str, place| {
        let (middle, end) = (names.len() / 2, names.len());
        let (index, good, words) = match place {
            Place::First => (0, &names[0], " as the first move"),
            Place::Middle => (middle, &names[middle], ""),
            Place::Instead => (losers_first, &names[losers_first], ""),
            Place::InWonBoard => (middle, &names[0], " in a board that is won"),
            Place::Last => (end, &names[end - 1], " after the winning move"),
        };
        let (board, square) = good.split_once('.').expect("the game has depth 2");
        let mut names = names.clone();
        names.splice(
            index..index + usize::from(matches!(place, Place::Instead)),
            [spoil(board, square)],
        );
        Question::malformed(Some(names.join(",")), format!("{what} ({}){words}", names[index]))
    };
    let bad = BAD_MOVES.iter().flat_map(|&(spoil, what, places)| {
        places.iter().map(move |&place| question(spoil, what, place))
    });
    bad.chain([Question::malformed(None, "no argument")]).collect()
}

pub const MALFORMED: Check = Check {
    name: "malformed",
    rule: "A bad move anywhere in the list, or a missing argument, gets an error message and no report. The program never crashes, whatever it is given.",
    stage: Stage::Errors,
    topics: Topics::MALFORMED,
    questions: |paper| {
        let good = Question::from(paper.plain[1].clone());
        let with_empty_move = good.text.as_ref().map(|text| text.replacen(',', ",,", 1));
        // A program may read these or refuse them.
        let doubtful = [
            Question::malformed(Some(String::new()), "an empty argument"),
            Question::malformed(with_empty_move, "an empty move"),
            good.rewritten(|text| format!("{text},")).with_quirk("a comma after the last move"),
        ];
        [errors(paper), doubtful.map(|question| question.demanding(Demand::NoCrash)).into()]
            .concat()
    },
    // It may also refuse other depths and lower case, but not crash on them.
    shares: |owner, question| {
        !owner.is_required && question.quirk.is_some() && question.demand != Demand::Error
    },
    judge: judge_malformed,
    ..USUAL
};

fn judge_malformed(run: &GradingRun<'_>, question: &Question, response: &Response) -> Evidence {
    let answer = response.answer(question.game.as_ref().unwrap_or(TestGame::example()));
    let is_report = !answer.counts.is_empty()
        || (answer.large.len(), answer.small.len()) == (3, 9)
        || Answer::read_lists(&response.stdout).is_some_and(|lists| !lists.large.is_empty());
    let is_charged =
        run.ends_as_usual(response) || response.waits() && run.has_failed(Topics::EXIT);
    if let Some(breakdown) = response.breakdown().filter(|_| !is_charged) {
        return response
            .explain(question.blame_quirk(Evidence::against(Harm::Breakdown, breakdown)));
    }
    question.blame_quirk(if question.demand != Demand::Error {
        Evidence::Neither
    } else if is_report {
        Evidence::against(Harm::WrongAnswer, "prints a report")
    } else if run.says_more(response) == [false; 2] {
        Evidence::against(Harm::Blemish, "says nothing of an error")
    } else {
        Evidence::For
    })
}

pub const ERROR_EXIT: Check = Check {
    name: "error-exit",
    rule: "An error message goes to stderr, and the exit code is then not 0.",
    is_required: false,
    stage: Stage::Optional,
    questions: errors,
    judge: |run, question, response| {
        match judge_malformed(run, question, response) {
            Evidence::For => {}
            _ if run.has_failed(Topics::MALFORMED) => return Evidence::Neither,
            evidence => return evidence,
        }
        question.blame_quirk(match run.says_more(response) {
            [true, false] => Evidence::against(Harm::Blemish, "prints its error on stdout"),
            _ if response.bad_ending().is_none() => {
                Evidence::against(Harm::Blemish, "exits with 0")
            }
            _ => Evidence::for_if(response.breakdown().is_none()),
        })
    },
    ..USUAL
};
