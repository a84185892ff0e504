//! The checks of how a program takes its argument, lays out its answer and ends.

use supertoe::Player::X;

use super::answers::USUAL;
use crate::grade::answer::Answer;
use crate::grade::builder::plain;
use crate::grade::check::{Check, Paper, Scope, Stage, Verdict};
use crate::grade::game::{Question, TestGame};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;
use crate::system::process::Ending;

pub const LAYOUT: Check = Check {
    name: "layout",
    rule: "Stdout has the three lines in their order, and nothing else: no labels, prompts or blank lines.",
    topics: Topics::LAYOUT,
    stage: Stage::InputOutput,
    scope: Scope::Asked,
    takes_spoiled: true,
    judge: |run, question, response| {
        let Some(game) = &question.game else { return Verdict::Untold };
        let answer = response.answer(game);
        let is_whole =
            !(answer.large.is_empty() || answer.small.is_empty() || answer.counts.is_empty());
        if !is_whole || answer != game.expected && run.is_spoiled(game) {
            Verdict::Untold
        } else if response.is_utf16 {
            Verdict::Fail("writes UTF-16, where other programs expect UTF-8".into())
        } else if Answer::read_exactly(&response.stdout, 2).is_some() {
            Verdict::Pass
        } else {
            Verdict::Fail(describe_layout(&response.stdout).into())
        }
    },
    ..USUAL
};

fn describe_layout(output: &str) -> &'static str {
    let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let is_exact = |lines: &[&str]| Answer::read_exactly(&lines.join("\n"), 2).is_some();
    match lines[..] {
        _ if output.contains('\x1b') => {
            "prints escape codes, such as those for colour or to clear the screen"
        }
        _ if is_exact(&lines) => "prints blank lines",
        [a, b, c]
            if [[a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]]
                .iter()
                .any(|order| is_exact(order)) =>
        {
            "prints the three lines in another order"
        }
        [_, _, _] => "puts labels or other text on the three lines",
        [] | [_] | [_, _] => "does not give each answer a line of its own",
        _ => "prints more than the three lines; messages belong on stderr",
    }
}

pub const EXIT: Check = Check {
    name: "exit",
    rule: "After a good game, the program ends by itself with exit code 0.",
    topics: Topics::EXIT,
    stage: Stage::InputOutput,
    scope: Scope::Asked,
    takes_spoiled: true,
    judge: |run, question, response| {
        let Some((ending, game)) = response.bad_ending().zip(question.game.as_ref()) else {
            return Verdict::Pass;
        };
        let answer = response.answer(game);
        if answer != game.expected && game.topics.intersects(run.failed & Topics::FEATURES) {
            return Verdict::Untold;
        }
        let when = if answer.is_empty() { "" } else { " after it has answered" };
        let waits = ["ReadKey", "EOFError", "NoSuchElementException"]
            .iter()
            .any(|sign| response.stderr.contains(sign));
        let why =
            if waits { ", because it waits for a key or a line, and gets neither" } else { "" };
        Verdict::Fail(format!("{ending}{when}{why}"))
    },
    ..USUAL
};

/// Ways to space a game: the text around it, in place of each comma, and in place of each dot.
const SPACINGS: [([&str; 3], &str); 8] = [
    (["", ",", "."], "no space after a comma"),
    (["", ", ", "."], "a space after each comma"),
    (["", "  ,  ", "."], "spaces on both sides of a comma"),
    ([" ", ", ", "."], "spaces before and after the list"),
    (["", ", ", " . "], "spaces around a dot"),
    (["", ",\t", "."], "a tab after each comma"),
    (["", ",\n", "."], "a line break after each comma"),
    (["\r\n", "\t,\r\n", "\t.\n"], "tabs and line breaks around commas and dots"),
];

fn spaced(game: &TestGame, [around, comma, dot]: [&str; 3]) -> Question {
    let question = Question::from(game.clone());
    let text = question
        .text
        .map(|text| format!("{around}{}{around}", text.replace(',', comma).replace('.', dot)));
    Question { text, is_literal: true, game: question.game }
}

pub const WHITESPACE: Check = Check {
    name: "whitespace",
    rule: "Spaces, tabs and line breaks around commas and dots change nothing, and neither does their absence.",
    takes_spoiled: true,
    shrinks: false,
    questions: |Paper { rng, .. }| {
        let game = plain(rng, (X, 0));
        SPACINGS.map(|(spacing, _)| spaced(&game, spacing)).into()
    },
    judge: |run, question, response| {
        let Some(game) = &question.game else { return Verdict::Untold };
        let Some(control) =
            run.ask(&game.clone().into()).filter(|control| !control.answer(game).is_empty())
        else {
            return Verdict::Untold;
        };
        let ending = run.unusual_ending(response);
        if ending.is_none() && response.answer(game) == control.answer(game) {
            return Verdict::Pass;
        }
        let spacing =
            SPACINGS.iter().find(|(spacing, _)| spaced(game, *spacing).text == question.text);
        let what = ending.unwrap_or("answers differently".into());
        Verdict::Fail(format!("{what} with {}", spacing.map_or("other spacing", |(_, name)| name)))
    },
    ..USUAL
};

/// Arguments, each with what is wrong with it. No bad move is the last, as a program may stop
/// early.
const MALFORMED_GAMES: [(Option<&str>, &str); 5] = [
    (Some("NW.CC,XY.CC,NW.NW"), "an unknown board"),
    (Some("NW.CC,NC.WN,NW.NW"), "an unknown square"),
    (Some("NW.CC,NC,NW.NW"), "a move with too few steps"),
    (Some("NW.CC,NC.CC.CC,NW.NW"), "a move with too many steps"),
    (None, "no argument"),
];

fn malformed_questions(_: &mut Paper) -> Vec<Question> {
    MALFORMED_GAMES
        .map(|(text, _)| Question { text: text.map(String::from), is_literal: false, game: None })
        .into()
}

fn malformed_name(question: &Question) -> &'static str {
    let found = MALFORMED_GAMES.iter().find(|(text, _)| *text == question.text.as_deref());
    found.map_or("", |(_, name)| name)
}

pub const MALFORMED: Check = Check {
    name: "malformed",
    rule: "An unknown square, mixed depths or a missing argument gets an error message, with no crash and no report.",
    topics: Topics::MALFORMED,
    stage: Stage::Errors,
    questions: malformed_questions,
    judge: judge_malformed,
    ..USUAL
};

fn judge_malformed(run: &mut GradingRun<'_>, question: &Question, response: &Response) -> Verdict {
    let fail =
        |what: &str| Verdict::Fail(format!("{what} when it is given {}", malformed_name(question)));
    let example = TestGame::example();
    let Some(usual) = run.ask(&example.clone().into()) else { return Verdict::Untold };
    // A line that the program also prints for the example is no error message.
    let says = |output: &str, usual: &str| {
        output
            .lines()
            .any(|line| !line.trim().is_empty() && !usual.lines().any(|other| other == line))
    };
    if usual.answer(&example).is_empty() && run.seen_wins == 0 {
        Verdict::Untold
    } else if !response.answer(&example).counts.is_empty() {
        fail("prints a report")
    } else if let Some(ending) = response
        .bad_ending()
        .filter(|_| response.has_crashed() || response.ending == Ending::TimedOut)
    {
        match (run.unusual_ending(response).is_none(), says(&response.stdout, &usual.stdout)) {
            (true, true) => Verdict::Pass,
            (true, false) => Verdict::Untold,
            (false, _) => fail(&ending),
        }
    } else if says(&response.stdout, &usual.stdout) || says(&response.stderr, &usual.stderr) {
        Verdict::Pass
    } else {
        fail("says nothing")
    }
}

pub const ERROR_EXIT: Check = Check {
    name: "error-exit",
    rule: "An error message goes to stderr, and the exit code is then not 0.",
    is_required: false,
    stage: Stage::Optional,
    questions: malformed_questions,
    judge: |run, question, response| {
        let fail =
            |what| Verdict::Fail(format!("{what} when it is given {}", malformed_name(question)));
        let example = TestGame::example();
        let usual = run.ask(&example.into()).map(|usual| usual.stderr.clone()).unwrap_or_default();
        if !matches!(judge_malformed(run, question, response), Verdict::Pass) {
            Verdict::Untold
        } else if response.stderr.trim().is_empty()
            || response.stderr == usual
            || response.has_crashed()
        {
            fail("prints its error on stdout")
        } else if response.bad_ending().is_none() {
            fail("exits with 0")
        } else {
            Verdict::Pass
        }
    },
    ..USUAL
};
