//! The three lines, as the referee gives them and as they can be found in a program's output.

use supertoe::{Report, Square};

bitflags::bitflags! {
    /// The ways in which an answer can differ from the right one. The boards are line 1, and the
    /// marks are line 2.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Faults: u8 {
        const BOARDS_LACKING = 1;
        const BOARDS_STRAY = 1 << 1;
        const BOARDS_ORDER = 1 << 2;
        const MARKS_LACKING = 1 << 3;
        const MARKS_STRAY = 1 << 4;
        const MARKS_ORDER = 1 << 5;
        /// The first figure of each count, which tells who has won the game.
        const WINNER = 1 << 6;
        /// The other figures, which count the boards won.
        const TALLY = 1 << 7;

        const LACKING = Self::BOARDS_LACKING.bits() | Self::MARKS_LACKING.bits();
        const STRAY = Self::BOARDS_STRAY.bits() | Self::MARKS_STRAY.bits();
        const ORDER = Self::BOARDS_ORDER.bits() | Self::MARKS_ORDER.bits();
        const COUNTS = Self::WINNER.bits() | Self::TALLY.bits();
        const BOARDS = Self::BOARDS_LACKING.bits() | Self::BOARDS_STRAY.bits();
        const MARKS = Self::MARKS_LACKING.bits() | Self::MARKS_STRAY.bits();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub large: Vec<Square>,
    pub small: Vec<Square>,
    /// Line 3's figures, such as `1.3` and `0.1`.
    pub counts: Vec<String>,
}

impl Answer {
    pub fn of(report: &Report) -> Self {
        let figure =
            |wins: &Vec<u32>| wins.iter().map(u32::to_string).collect::<Vec<_>>().join(".");
        let counts = [&report.x_wins, &report.o_wins].map(figure).into();
        Self { large: report.large.clone(), small: report.small.clone(), counts }
    }

    /// The items of each line.
    pub fn items(&self) -> [Vec<String>; 3] {
        let names = |squares: &[Square]| squares.iter().map(Square::to_string).collect();
        [names(&self.large), names(&self.small), self.counts.clone()]
    }

    /// The three lines, with no line feed after the last.
    pub fn lines(&self) -> String {
        self.items().map(|items| items.join(", ")).join("\n")
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_lists(&self) -> bool {
        !self.large.is_empty() || !self.small.is_empty()
    }

    /// The ways in which this differs from the `right` answer.
    pub fn faults(&self, right: &Self) -> Faults {
        let mut faults = Faults::empty();
        for (got, right, list) in [
            (&self.large, &right.large, Faults::BOARDS | Faults::BOARDS_ORDER),
            (&self.small, &right.small, Faults::MARKS | Faults::MARKS_ORDER),
        ] {
            let mut common: Vec<&Square> = Vec::new();
            for square in got.iter().filter(|square| right.contains(square)) {
                common.extend((!common.contains(&square)).then_some(square));
            }
            faults.set(list & Faults::LACKING, common.len() < right.len());
            faults.set(list & Faults::STRAY, common.len() < got.len());
            let in_order = right.iter().filter(|square| got.contains(square));
            faults.set(list & Faults::ORDER, !in_order.eq(common));
        }
        // If one list is right, the win was found, and wrong items in the other are only stray.
        if [Faults::BOARDS, Faults::MARKS].contains(&(faults & (Faults::LACKING | Faults::STRAY))) {
            faults -= Faults::LACKING;
        }
        let [(got_winner, got_tally), (winner, tally)] = [self, right].map(Self::split_counts);
        faults.set(Faults::WINNER, got_winner != winner);
        faults.set(Faults::TALLY, got_tally != tally);
        faults
    }

    /// The first figure of each count, and the rest of each.
    fn split_counts(&self) -> (Vec<&str>, Vec<&str>) {
        self.counts.iter().map(|count| count.split_once('.').unwrap_or((count, ""))).unzip()
    }

    /// The gravest of these `faults` of it, as the rest of a sentence that starts with "It".
    pub fn describe(&self, right: &Self, faults: Faults) -> String {
        let lines = |kind: Faults| match faults & kind {
            both if both == kind => "lines 1 and 2",
            one if one.intersects(Faults::BOARDS | Faults::BOARDS_ORDER) => "line 1",
            _ => "line 2",
        };
        let is_within = |got: &[Square], right: &[Square]| got.iter().all(|it| right.contains(it));
        if self.is_empty() {
            "gives no answer".into()
        } else if faults.intersects(Faults::LACKING) && !self.has_lists() {
            "lists no win".into()
        } else if faults.intersects(Faults::STRAY)
            && is_within(&self.large, &right.large)
            && is_within(&self.small, &right.small)
        {
            format!("lists a square twice on {}", lines(Faults::STRAY))
        } else if faults.intersects(Faults::STRAY) {
            format!("lists squares on {} that are no part of the win", lines(Faults::STRAY))
        } else if faults.intersects(Faults::LACKING) {
            format!("leaves some or all of the win out of {}", lines(Faults::LACKING))
        } else if faults.intersects(Faults::ORDER) {
            format!("has {} out of order", lines(Faults::ORDER))
        } else if self.counts.is_empty() {
            "prints no counts in the form of line 3".into()
        } else {
            let [got, right] = [self, right].map(|answer| answer.counts.join(", "));
            format!("counts {got} where it should count {right}")
        }
    }

    /// The answer in `output`, if that is three lines of the right kinds and nothing else.
    pub fn read_exactly(output: &str, depth: usize) -> Option<Self> {
        let output = output.replace("\r\n", "\n").replace([' ', '\t'], "");
        let lines: Vec<_> = output.strip_suffix('\n').unwrap_or(&output).split('\n').collect();
        let [large, small, counts] = <[&str; 3]>::try_from(lines)
            .ok()?
            .map(|line| line.split(',').filter(|_| !line.is_empty()).collect::<Vec<_>>());
        let squares = |names: Vec<&str>, depth| {
            let exactly = |name| square(name, depth).filter(|square| square.to_string() == name);
            names.into_iter().map(exactly).collect::<Option<_>>()
        };
        let figures = counts.into_iter().map(|word| is_figure(word).then(|| word.into()));
        let counts = figures.collect::<Option<_>>()?;
        Some(Self { large: squares(large, 1)?, small: squares(small, depth)?, counts })
    }

    /// The answer in `output`, if that is the first two lines of depth 2 and nothing else.
    pub fn read_lists(output: &str) -> Option<Self> {
        Self::read_exactly(&format!("{}\n\n", output.trim_end()), 2)
    }

    /// Finds the answer in `output`, among labels, headings and whatever else. If several lines
    /// could hold a part of it, the `right` one is taken, in the program's favour. A line that
    /// repeats the `moves` is no answer.
    pub fn find(output: &str, right: &Self, moves: &[Square]) -> Self {
        let depth = moves.first().map_or(1, |first| first.steps().count());
        if let Some(answer) = Self::read_exactly(output, depth) {
            return answer;
        }
        let output = anstream::adapter::strip_str(output).to_string();
        let squares = |line: &[String], depth| -> Vec<_> {
            line.iter().filter_map(|word| square(word, depth)).collect()
        };
        let mut lines: Vec<_> = output.lines().map(words).collect();
        lines.retain(|line| squares(line, depth) != moves);
        let figures = |line: &[String], is_wanted: &dyn Fn(&str) -> bool| {
            let figures: Vec<_> =
                line.iter().filter(|word| is_figure(word) && is_wanted(word)).collect();
            figures.last_chunk::<2>().map_or(Vec::new(), |pair| pair.map(String::clone).into())
        };
        let counts = best(&lines, &right.counts, |line| {
            figures(line, &|word| word.split('.').count() == depth)
        });
        // A line that is two figures and nothing else is a count, even with the wrong levels.
        let bare = |line: &[String]| figures(line, &|_| line.len() == 2);
        Self {
            large: best(&lines, &right.large, |line| squares(line, 1)),
            small: best(&lines, &right.small, |line| squares(line, depth)),
            counts: if counts.is_empty() { best(&lines, &right.counts, bare) } else { counts },
        }
    }
}

/// Picks one part of the answer from the output. That is the `right` items, if one line or the
/// whole output has exactly those. Otherwise it is the line with the most items, the last among
/// equals.
fn best<T: PartialEq>(
    lines: &[Vec<String>],
    right: &[T],
    items: impl Fn(&[String]) -> Vec<T>,
) -> Vec<T> {
    let by_line = || lines.iter().map(|line| items(line));
    let all = items(&lines.concat());
    let most = by_line().max_by_key(Vec::len).unwrap_or_default();
    let is_right = |found: &Vec<T>| !right.is_empty() && found == right;
    // Output with one item a line has no line that holds a list.
    by_line().find(is_right).unwrap_or(if most.len() <= 1 || is_right(&all) { all } else { most })
}

/// The runs of letters, digits and inner dots in `line`.
fn words(line: &str) -> Vec<String> {
    let line = line.replace(" .", ".").replace(". ", ".");
    let words = line.split(|character: char| !character.is_alphanumeric() && character != '.');
    let parts = words.flat_map(|word| {
        // A dot between a figure and a name ends a sentence, or follows a line's number.
        let steps: Vec<_> = word.split('.').filter(|step| !step.is_empty()).collect();
        let kind = |step: &str| (is_figure(step), square(step, 1).is_some());
        let parts = steps.chunk_by(|left, right| kind(left) == kind(right));
        parts.map(|part| part.join(".")).collect::<Vec<_>>()
    });
    parts.collect()
}

fn square(word: &str, depth: usize) -> Option<Square> {
    word.parse().ok().filter(|square: &Square| square.steps().count() == depth)
}

fn is_figure(word: &str) -> bool {
    word.split('.').all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}
