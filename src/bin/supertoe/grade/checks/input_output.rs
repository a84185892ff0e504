//! The checks of how a program takes a good game, lays out its answer and ends.

use crate::grade::answer::{Answer, Faults};
use crate::grade::check::{Check, Paper, Stage, USUAL};
use crate::grade::evidence::{Evidence, Harm};
use crate::grade::game::{STEPS, TestGame, board_of, square};
use crate::grade::playouts;
use crate::grade::question::{Demand, Question, questions};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

pub const LAYOUT: Check = Check {
    name: "layout",
    rule: "Stdout has the three lines in their order, and nothing else: no labels, prompts or blank lines.",
    stage: Stage::Output,
    topics: Topics::LAYOUT,
    can_be_spoiled: false,
    needs_play: false,
    questions: |paper| questions(paper.plain.clone()),
    shares: |owner, question| owner.is_required && question.fair_game().is_some(),
    judge: |run, question, response| {
        let Some(game) = &question.game else { return Evidence::Neither };
        let (answer, output) = (response.answer(game), &response.stdout);
        let is_exact = Answer::read_exactly(output, 2).is_some() && !answer.counts.is_empty();
        // A line that is missing is a matter for the check of that line.
        let lacks_list = answer.large.is_empty() || answer.small.is_empty();
        let lacks_counts = answer.counts.is_empty() && Answer::read_lists(output).is_some();
        // So is an odd item in an answer that another fault has spoiled.
        let is_spoiled = run.is_spoiled(question) && output.lines().count() <= 3;
        if response.is_utf16 && !answer.is_empty() {
            Evidence::against(Harm::Blemish, "writes UTF-16, where other programs expect UTF-8")
        } else if response.answers_on_stderr() {
            Evidence::against(Harm::Blemish, "prints the three lines on stderr")
        } else if is_exact || lacks_list || is_spoiled {
            Evidence::for_if(is_exact)
        } else if lacks_counts {
            Evidence::for_if(run.known_faults().contains(Faults::COUNTS))
        } else {
            Evidence::against(Harm::Blemish, describe_layout(output))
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
        [_, _, _] => "puts labels or other text on the three lines, or writes them in another form",
        [] | [_] | [_, _] => "prints fewer than three lines",
        _ => "prints more than the three lines; messages belong on stderr",
    }
}

pub const EXIT: Check = Check {
    name: "exit",
    rule: "After a won game, the program ends by itself with exit code 0. No game makes it crash or hang, not even an unfinished or a drawn one.",
    stage: Stage::Output,
    topics: Topics::EXIT,
    needs_play: false,
    questions: |paper| {
        let open = open_games(paper).map(|game| Question::from(game).demanding(Demand::NoCrash));
        questions(paper.plain.clone()).into_iter().chain(open).collect()
    },
    shares: |_, question| question.quirk.is_none(),
    judge: judge_exit,
    ..USUAL
};

fn judge_exit(run: &GradingRun<'_>, question: &Question, response: &Response) -> Evidence {
    let Some(game) = &question.game else { return Evidence::Neither };
    let answer = response.answer(game);
    // Any exit code will do if nobody has won, or if another fault makes the program think so.
    let is_won = game.is_fair() && (answer.has_lists() || !run.profile.plays());
    let Some(ending) = (if is_won { response.bad_ending() } else { response.breakdown() }) else {
        return Evidence::for_if(is_won && !answer.is_empty() || run.is_sound(game, response));
    };
    let (harm, when) = if !answer.is_empty() {
        (Harm::Blemish, " after it has answered")
    } else if run.profile.plays() && run.ends_as_usual(response) {
        return Evidence::Neither;
    } else if game.topics.contains(Topics::NO_WINNER) {
        (Harm::Breakdown, " on a game that nobody has won")
    } else if game.topics.contains(Topics::LATE_MOVES) {
        (Harm::Breakdown, " on a game with moves after its end")
    } else {
        (Harm::Breakdown, " and gives no answer")
    };
    response.explain(Evidence::against(harm, format!("{ending}{when}")))
}

/// Games that nobody wins, and games that go on after their end. No late move changes a count.
fn open_games(Paper { random, plain, .. }: &mut Paper<'_>) -> [TestGame; 9] {
    // Its last move wins a board, which a program that stops too soon does not count.
    let drawn = playouts::random_game(random, 2, |game| {
        let before = game.record.moves()[..game.attempts.len() - 1].to_vec();
        game.topics == Topics::NO_WINNER
            && TestGame::new(before).expected.counts != game.expected.counts
    });
    let full = playouts::full_game(random, |game| game.topics.contains(Topics::NO_WINNER));
    let [won, drawn, full] = [&plain[0], &drawn, &full].map(|game| game.record.moves());
    let [in_won_board, in_open_board] = [won[0], won[1]].map(|first| {
        let mut squares = STEPS.into_iter().map(|step| square(&[board_of(first), step]));
        squares.find(|square| !won.contains(square)).expect("a plain game fills no board")
    });
    let parts = [
        [&won[..1], &[]],
        [&won[..5], &[]],
        [&won[..won.len() - 1], &[]],
        [drawn, &[]],
        [full, &[]],
        // These end with a rejected move, or with one after the end.
        [&won[..6], &won[5..6]],
        [full, &full[..1]],
        [won, &[in_open_board]],
        [won, &[won[1], in_won_board, won[0]]],
    ];
    parts.map(|parts| TestGame::new(parts.concat()))
}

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

pub const WHITESPACE: Check = Check {
    name: "whitespace",
    rule: "Spaces, tabs and line breaks around commas and dots change nothing, and neither does their absence.",
    stage: Stage::Input,
    topics: Topics::WHITESPACE,
    questions: |paper| {
        let spaced = |([around, comma, dot], quirk): ([&str; 3], &str)| {
            let space = |text: &str| text.replace(',', comma).replace('.', dot);
            let question = Question::from(paper.plain[0].clone())
                .rewritten(|text| format!("{around}{}{around}", space(text)));
            Question { is_literal: true, ..question.with_quirk(quirk) }
        };
        SPACINGS.map(spaced).into()
    },
    judge: |run, question, response| {
        let Some(game) = &question.game else { return Evidence::Neither };
        let twin = run.calls.play(game).filter(|twin| run.profile.is_telling(twin.faults(game)));
        let Some(twin) = twin else { return Evidence::Neither };
        let (answer, usual) = (response.answer(game), twin.answer(game));
        let varies_anyway = run.calls.varies() && run.new_faults(game, response).is_empty();
        let ending = response.bad_ending().filter(|_| twin.bad_ending().is_none());
        question.blame_quirk(match ending {
            _ if answer.is_empty() => response.blame(game, Faults::all()),
            _ if answer != usual && !varies_anyway => {
                Evidence::against(Harm::WrongAnswer, "answers differently")
            }
            Some(ending) => Evidence::against(Harm::Blemish, ending),
            None => Evidence::For,
        })
    },
    ..USUAL
};
