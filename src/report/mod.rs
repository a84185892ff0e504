//! Reports as text, JSON and TSV.
//!
//! They are written as bytes, since `fmt` would cost more than judging the game does.

mod analysis;
mod json;
mod prose;
mod text;
mod totals;
mod tsv;

pub use prose::{counted, describe_rejection};
use supertoe::opponent::Value;
use supertoe::{Outcome, ParseError, Player, Report, Square};
pub use text::three_lines;
pub use totals::Totals;

/// Where a record came from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// Empty for arguments, and `-` for stdin.
    pub file: &'a str,
    pub line: u64,
    pub label: Option<&'a str>,
}

impl Origin<'_> {
    /// The origin of the record's own `line`, where its first is 1.
    pub fn below(self, line: usize) -> Self {
        Self { line: self.line + line as u64 - 1, ..self }
    }
}

/// A way of writing reports.
pub trait Format: Sync {
    /// Writes what comes before the first report.
    fn header(&self, _out: &mut Vec<u8>) {}

    /// Writes the report of one game among many.
    fn game(&self, out: &mut Vec<u8>, origin: Origin<'_>, report: &Report);

    /// Writes what stands in for the report of a malformed record.
    fn invalid(&self, out: &mut Vec<u8>, origin: Origin<'_>, error: &ParseError);

    /// Writes the whole output of `--summary`.
    fn summary(&self, out: &mut Vec<u8>, totals: &Totals);

    /// Writes the whole output for a single game.
    fn single(&self, out: &mut Vec<u8>, origin: Origin<'_>, report: &Report) {
        self.header(out);
        self.game(out, origin, report);
    }
}

/// The formats that `--format` names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum FormatName {
    #[default]
    Text,
    Json,
    Tsv,
}

impl FormatName {
    pub fn format(self) -> &'static dyn Format {
        match self {
            Self::Text => &text::Text,
            Self::Json => &json::Json,
            Self::Tsv => &tsv::Tsv,
        }
    }
}

/// A player as JSON and TSV name it.
pub fn player_name(player: Player) -> &'static str {
    match player {
        Player::X => "x",
        Player::O => "o",
    }
}

/// A position's value as JSON names it.
pub fn value_name(value: Option<Value>) -> &'static str {
    match value {
        Some(Value::Win) => "win",
        Some(Value::Draw) => "draw",
        Some(Value::Loss) => "loss",
        None => "unknown",
    }
}

fn result_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won(player)) => player_name(player),
        Some(Outcome::Drawn) => "draw",
        None => "unfinished",
    }
}

/// Appends text and figures to a report.
pub trait Append {
    fn text(&mut self, text: &str) -> &mut Self;

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self;

    fn square(&mut self, square: Square) -> &mut Self;

    /// Appends each of `items` with `append`, and `separator` between them.
    #[inline]
    fn list<T: Copy>(
        &mut self,
        items: &[T],
        separator: &str,
        append: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        if let [first, rest @ ..] = items {
            append(self, *first);
            for &item in rest {
                append(self.text(separator), item);
            }
        }
        self
    }

    /// Appends squares as the three lines have them: `NW, CW, SW`.
    #[inline]
    fn squares(&mut self, squares: &[Square]) -> &mut Self {
        self.list(squares, ", ", Self::square)
    }

    /// Appends a player's boards as the three lines have them: `1.3`.
    fn wins(&mut self, wins: &[u32]) -> &mut Self {
        self.list(wins, ".", |out, count| out.number(count))
    }
}

impl Append for Vec<u8> {
    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        match itoa::Buffer::new().format(number).as_bytes() {
            &[digit] => self.push(digit),
            digits => self.extend_from_slice(digits),
        }
        self
    }

    #[inline]
    fn square(&mut self, square: Square) -> &mut Self {
        square.write_name(self);
        self
    }
}
