//! One failure, explained for the program's author.

use anstyle::{AnsiColor, Style};
use supertoe::message::counted;
use supertoe::picture::Picture;
use supertoe::{Position, escape};
use textwrap::{Options, WordSplitter};

use crate::grade::answer::Answer;
use crate::grade::check::Check;
use crate::grade::question::Demand;
use crate::grade::result::Failure;
use crate::grade::submission::BuildLog;
use crate::system::terminal::Painted;

pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The most characters in a line of prose or of moves.
const WIDTH: usize = 76;

/// The most rejected moves that are named.
const REJECTIONS: usize = 3;

/// Breaks `text` into lines at its spaces.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

/// A heading with indented `lines` under it, or nothing if there are none.
fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> Option<String> {
    let lines: Vec<_> =
        lines.into_iter().map(|line| format!("  {line}").trim_end().to_owned()).collect();
    (!lines.is_empty()).then(|| format!("{heading}\n{}", lines.join("\n")))
}

/// The fault, the rule, the game, what was expected and what came, a picture, and the command.
pub fn describe(check: &Check, failure: &Failure) -> String {
    let Failure { question, response, .. } = failure;
    let mut parts = vec![
        Some(wrap(&failure.sentence(), WIDTH + 2).join("\n")),
        section("The rule:", wrap(check.rule, WIDTH)),
    ];
    let mut shows_output = true;
    if let Some(game) = &question.game {
        let answer = response.answer(game);
        let moves = game.names();
        let report = supertoe::judge(&game.record);
        let more = report.rejected.len().checked_sub(REJECTIONS).filter(|&more| more > 0);
        let rejections = report.rejected.iter().take(REJECTIONS).map(ToString::to_string);
        let rejections =
            rejections.chain(more.map(|more| format!("rejected moves after these: {more}")));
        let heading = format!("The game, {} with X first:", counted(moves.len(), "move"));
        parts.push(section(&heading, wrap(&moves.join(", "), WIDTH).into_iter().chain(rejections)));
        let argument = failure.argument.as_deref().unwrap_or_default();
        if ![",", ", "].iter().any(|separator| moves.join(separator) == argument) {
            parts.push(section("The argument:", [format!("\"{}\"", escape::controls(argument))]));
        }
        let expected = game.expected.lines();
        let expected =
            expected.split('\n').map(|line| if line.is_empty() { "(an empty line)" } else { line });
        let is_compared =
            question.demand == Demand::Answer && !answer.is_empty() && answer != game.expected;
        // The comparison is all of the output only if that is the three lines, spelled the same way.
        shows_output = !is_compared
            || !response.stdout.lines().map(str::trim_end).eq(answer.lines().split('\n'));
        parts.push(if is_compared {
            let heading = if shows_output {
                "Its answer, as far as one is found in its output:"
            } else {
                "Its answer:"
            };
            section(heading, differences(&game.expected, &answer))
        } else {
            let heading = match question.demand {
                Demand::Answer => "Expected:",
                Demand::Counts => "Expected, though only line 3 is judged here:",
                _ => "Expected, though only a crash or a wrong count fails here:",
            };
            section(heading, expected.map(String::from))
        });
    } else {
        let argument = match failure.argument.as_deref() {
            None => "(none)".into(),
            Some("") => "(empty)".into(),
            Some(text) => escape::controls(text),
        };
        parts.push(section("The argument:", [argument.into_owned()]));
        parts.push(section("Expected:", [failure.expected()]));
    }
    if shows_output {
        let stdout = section("Got on stdout:", excerpt(&response.stdout));
        parts.push(stdout.or(Some("Got nothing on stdout.".into())));
    }
    parts.push(section("Got on stderr:", excerpt(&response.stderr)));
    if let Some(game) = &question.game {
        let picture = Painted(Picture::new(&Position::from(&game.record))).to_string();
        parts.push(section("The board at the end:", picture.lines().map(String::from)));
    }
    let others = failure.others.iter().flat_map(|words| wrap(&format!("It {words}."), WIDTH));
    parts.push(section("Some other runs that go wrong:", others));
    parts.push(section("To repeat it:", [failure.command.clone()]));
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// What a build that has failed printed, and its command.
pub fn describe_build(BuildLog { command, output }: &BuildLog) -> String {
    let lines = plain(output)
        .lines()
        .map(|line| escape::controls(&line.replace('\t', "    ")).into())
        .collect::<Vec<_>>();
    let parts = [section("The build's output:", lines), section("To repeat it:", [command.into()])];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// `text` without its colours.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Each of the three lines as expected and as got, with marks under the items that differ.
fn differences(right: &Answer, got: &Answer) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, (right, got)) in (1..).zip(right.items().iter().zip(&got.items())) {
        if right == got {
            lines.push(format!("line {number} is right"));
            continue;
        }
        lines.push(format!("line {number}"));
        // Where the same items are only out of order, their places are what differs.
        let is_reordered = right.len() == got.len() && right.iter().all(|item| got.contains(item));
        for (name, items, others) in [("expected", right, got), ("got", got, right)] {
            let differs = |index: usize| {
                if number == 3 || is_reordered {
                    others.get(index) != Some(&items[index])
                } else {
                    !others.contains(&items[index]) || items[..index].contains(&items[index])
                }
            };
            let marks =
                (0..items.len()).map(|i| if differs(i) { "^" } else { " " }.repeat(items[i].len()));
            let marks = marks.collect::<Vec<_>>().join("  ");
            let shown = if items.is_empty() {
                "(nothing)".into()
            } else {
                excerpt(&items.join(", ")).concat()
            };
            lines.push(format!("  {name:8}  {shown}"));
            let marks = marks.get(..shown.len()).unwrap_or(&marks).trim_end();
            lines.extend(marks.contains('^').then(|| format!("{:12}{BAD}{marks}{BAD:#}", "")));
        }
    }
    lines
}

/// The most lines that are shown of each end of a program's output, and the most characters of a line.
const EXCERPT_LINES: usize = 15;
const EXCERPT_WIDTH: usize = 400;

/// A program's `output`, made safe to show. A long one keeps its start, where an error is named, and
/// its end, where the answer is.
fn excerpt(output: &str) -> Vec<String> {
    let shorten = |line: &str| {
        let cut = line.char_indices().nth(EXCERPT_WIDTH).map(|(at, _)| at);
        let start = escape::controls(&line[..cut.unwrap_or(line.len())]);
        if cut.is_some() { format!("{start}…") } else { start.into() }
    };
    let mut lines: Vec<_> = output.lines().map(shorten).collect();
    if lines.len() > 2 * EXCERPT_LINES + 1 {
        lines.splice(EXCERPT_LINES..lines.len() - EXCERPT_LINES, ["…".into()]);
    }
    lines
}
