//! The games that can be played: the list of variants, and their names.

use std::fmt;
use std::str::FromStr;

use super::flat::{Rule, TABLE};
use super::{MAX_DEPTH, MAX_SIDE, Player, Size, flat, nested};

/// The depth of a nested board that nothing else gives one.
pub const USUAL_DEPTH: usize = 2;

/// Which game is played: a set of rules for nested boards, or a flat board such as `7x6k4`.
///
/// ```
/// use supertoe::Variant;
///
/// assert_eq!("Ultimate".parse(), Ok(Variant::ULTIMATE));
/// assert_eq!("15x15".parse::<Variant>()?.to_string(), "15x15k5");
/// # Ok::<(), supertoe::VariantError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant(Rules);

/// The rules of a variant, by its kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    Nested(nested::Rules),
    Flat(flat::Rules),
}

/// An entry in [the list of variants](Variant::LIST).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The name as people write it.
    pub name: &'static str,
    /// What sets the variant apart, in a few words.
    pub summary: &'static str,
    /// The variant that the name stands for.
    pub variant: Variant,
}

impl Listing {
    const fn new(name: &'static str, variant: Variant, summary: &'static str) -> Self {
        Self { name, summary, variant }
    }
}

/// The variants that are listed before those of the flat rules.
const FIRST_LISTED: &[Listing] = &[
    Listing::new("free", Variant::FREE, "nested; play in any small board that is not won"),
    Listing::new("closed", Variant::CLOSED, "as free, but play stops in every won board"),
    Listing::new("ultimate", Variant::ULTIMATE, "as closed, and each move picks the next board"),
    Listing::new("codingame", Variant::CODINGAME, "as ultimate, and more boards win a tie"),
    Listing::new(
        "ultimate-open",
        Variant::ULTIMATE_OPEN,
        "as ultimate, but won boards stay playable",
    ),
    Listing::new("3x3", Variant::sized(3, 3, 3), "flat; any width and height up to 26"),
    Listing::new("7x6k4", Variant::sized(7, 6, 4), "flat, with the length of a winning line"),
];

impl Variant {
    /// Nested boards where only a taken square or a won innermost board refuses a move.
    pub const FREE: Self = Self(Rules::Nested(nested::Rules::FREE));
    /// Nested boards where play stops in every won board, and at the end of the game.
    pub const CLOSED: Self = Self(Rules::Nested(nested::Rules::CLOSED));
    /// As [`CLOSED`](Self::CLOSED), and each move sends the opponent to a board.
    pub const ULTIMATE: Self = Self(Rules::Nested(nested::Rules::ULTIMATE));
    /// As [`ULTIMATE`](Self::ULTIMATE), but if the outermost board fills without a line, the player
    /// who won more of its boards wins.
    pub const CODINGAME: Self = Self(Rules::Nested(nested::Rules::CODINGAME));
    /// As [`ULTIMATE`](Self::ULTIMATE), but a won board takes moves until it is full.
    pub const ULTIMATE_OPEN: Self = Self(Rules::Nested(nested::Rules::ULTIMATE_OPEN));

    /// Every nested variant, then one flat variant for each form of name and for each rule.
    ///
    /// ```
    /// for listing in supertoe::Variant::LIST {
    ///     assert_eq!(listing.name.parse(), Ok(listing.variant));
    /// }
    /// ```
    pub const LIST: &[Listing] = &{
        let mut list = [FIRST_LISTED[0]; FIRST_LISTED.len() + TABLE.len()];
        let (first, of_rules) = list.split_at_mut(FIRST_LISTED.len());
        first.copy_from_slice(FIRST_LISTED);
        let mut index = 0;
        while index < TABLE.len() {
            let ([name, summary], rule) = (TABLE[index].listed, TABLE[index].rule);
            let size = Size { width: 15, height: 15, line: 5 };
            of_rules[index] =
                Listing::new(name, Self(Rules::Flat(flat::Rules { size, rule })), summary);
            index += 1;
        }
        list
    };

    /// The flat board of `width` columns and `height` rows, on which `line` marks in a line win.
    ///
    /// ```
    /// assert_eq!(supertoe::Variant::flat(7, 6, 4), "7x6k4".parse());
    /// ```
    ///
    /// # Errors
    ///
    /// Fails unless each side is 1 to 26, and the line is from 2 to the longer side.
    pub fn flat(width: u8, height: u8, line: u8) -> Result<Self, VariantError> {
        let (shorter, longer) = (width.min(height), width.max(height));
        if shorter == 0 || longer > MAX_SIDE {
            Err(VariantError::Side)
        } else if !(2..=longer).contains(&line) {
            Err(VariantError::Line(longer))
        } else {
            Ok(Self::sized(width, height, line))
        }
    }

    /// The length of a winning line on a flat board whose name gives none.
    ///
    /// ```
    /// assert_eq!(supertoe::Variant::usual_line(19, 19), 5);
    /// ```
    #[must_use]
    pub fn usual_line(width: u8, height: u8) -> u8 {
        width.min(height).clamp(2, 5)
    }

    const fn sized(width: u8, height: u8, line: u8) -> Self {
        Self(Rules::Flat(flat::Rules { size: Size { width, height, line }, rule: Rule::Freestyle }))
    }

    /// This variant under another `rule`. A nested one stays as it is.
    pub(crate) const fn under(self, rule: Rule) -> Result<Self, VariantError> {
        match (self.0, rule.row().line) {
            (Rules::Nested(_), _) => Ok(self),
            (Rules::Flat(rules), Some(line)) if line != rules.size.line => {
                Err(VariantError::LineOfRule(line))
            }
            (Rules::Flat(rules), _) => Ok(Self(Rules::Flat(flat::Rules { rule, ..rules }))),
        }
    }

    /// The rule of a flat variant.
    pub(crate) const fn rule(self) -> Option<Rule> {
        match self.0 {
            Rules::Nested(_) => None,
            Rules::Flat(rules) => Some(rules.rule),
        }
    }

    /// The number of a flat variant's rule in the Gomocup protocol and in SGF.
    ///
    /// ```
    /// assert_eq!("renju".parse::<supertoe::Variant>()?.rule_number(), Some(4));
    /// # Ok::<(), supertoe::VariantError>(())
    /// ```
    #[must_use]
    pub fn rule_number(self) -> Option<u8> {
        self.rule().map(|rule| rule.row().number)
    }

    /// This flat variant under the rule with that [`number`](Self::rule_number), if there is such a
    /// rule and it is for this length of line.
    ///
    /// ```
    /// let variant = supertoe::Variant::flat(19, 19, 5)?;
    /// assert_eq!(variant.with_rule_number(9), "19x19-caro".parse().ok());
    /// assert_eq!(variant.with_rule_number(2), None);
    /// # Ok::<(), supertoe::VariantError>(())
    /// ```
    #[must_use]
    pub fn with_rule_number(self, number: u8) -> Option<Self> {
        self.rule().and(self.under(Rule::find(|row| row.number == number)?).ok())
    }

    /// How a game of `depth` levels is won and where a move may go, in a few short sentences.
    ///
    /// ```
    /// assert_eq!(supertoe::Variant::flat(7, 6, 4)?.describe(1), "4 in a line win.");
    /// # Ok::<(), supertoe::VariantError>(())
    /// ```
    #[must_use]
    pub fn describe(self, depth: usize) -> String {
        match self.0 {
            Rules::Flat(rules) => rules.describe(),
            Rules::Nested(rules) => rules.describe(depth),
        }
    }

    /// The size of a flat variant's board, or `None` for a nested variant.
    #[must_use]
    pub const fn size(self) -> Option<Size> {
        match self.0 {
            Rules::Nested(_) => None,
            Rules::Flat(rules) => Some(rules.size),
        }
    }

    pub(crate) const fn rules(self) -> Rules {
        self.0
    }

    /// Whether a move chooses the board in which the opponent must answer.
    ///
    /// ```
    /// assert!(supertoe::Variant::ULTIMATE.sends() && !supertoe::Variant::CLOSED.sends());
    /// ```
    #[must_use]
    pub const fn sends(self) -> bool {
        matches!(self.0, Rules::Nested(rules) if rules.sends)
    }

    /// Whether some empty squares can be forbidden to X, as in renju.
    ///
    /// ```
    /// let has_fouls = |name: &str| name.parse().map(supertoe::Variant::has_fouls);
    /// assert!(has_fouls("renju")? && !has_fouls("gomoku")?);
    /// # Ok::<(), supertoe::VariantError>(())
    /// ```
    #[must_use]
    pub fn has_fouls(self) -> bool {
        matches!(self.0, Rules::Flat(rules) if rules.has_fouls(Player::X))
    }

    /// Checks that this variant can be played at `depth`.
    pub(crate) fn check_depth(self, depth: usize) -> Result<(), VariantError> {
        match self.0 {
            Rules::Nested(_) if !(1..=MAX_DEPTH).contains(&depth) => Err(VariantError::Depth),
            Rules::Flat(_) if depth != 1 => Err(VariantError::FlatDepth),
            _ => Ok(()),
        }
    }

    /// Parses `WxH` or `WxHkK`, perhaps with the suffix of a rule.
    fn parse_flat(text: &str) -> Result<Self, VariantError> {
        let (text, suffix) = text.split_at(text.find('-').unwrap_or(text.len()));
        let rule = Rule::find(|row| row.suffix.eq_ignore_ascii_case(suffix));
        let rule = rule.ok_or(VariantError::Unknown)?;
        let number = |digits: &str| {
            let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            valid.then(|| digits.parse().unwrap_or(u8::MAX)).ok_or(VariantError::Unknown)
        };
        let (width, rest) = text.split_once(['x', 'X']).ok_or(VariantError::Unknown)?;
        let (height, line) = match rest.split_once(['k', 'K']) {
            Some((height, line)) => (height, Some(number(line)?)),
            None => (rest, None),
        };
        let (width, height) = (number(width)?, number(height)?);
        Self::flat(width, height, line.unwrap_or(Self::usual_line(width, height)))?.under(rule)
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::FREE
    }
}

impl Variant {
    /// Appends the variant's name to `out`, without the cost of `fmt`.
    pub(crate) fn write_name(self, out: &mut Vec<u8>) {
        match self.0 {
            Rules::Flat(flat::Rules { size: Size { width, height, line }, rule }) => {
                for (number, next) in [(width, Some(b'x')), (height, Some(b'k')), (line, None)] {
                    out.extend(itoa::Buffer::new().format(number).bytes().chain(next));
                }
                out.extend_from_slice(rule.row().suffix.as_bytes());
            }
            Rules::Nested(_) => {
                let listing = FIRST_LISTED.iter().find(|listing| listing.variant == self);
                out.extend_from_slice(listing.map_or("", |listing| listing.name).as_bytes());
            }
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = Vec::new();
        self.write_name(&mut name);
        f.write_str(&String::from_utf8_lossy(&name))
    }
}

impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let listing = Self::LIST.iter().find(|listing| listing.name.eq_ignore_ascii_case(text));
        listing.map_or_else(|| Self::parse_flat(text), |listing| Ok(listing.variant))
    }
}

/// Why there is no such game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// The text is neither a name nor a size.
    #[error("a variant is {}", choices())]
    Unknown,
    /// The width or the height is out of range.
    #[error("a flat board's width and height are 1 to {MAX_SIDE}")]
    Side,
    /// The winning line is too short, or longer than the board's longer side, which is given.
    #[error("a winning line is at least 2 long and must fit the board, whose longer side is {0}")]
    Line(u8),
    /// A nested board's depth is out of range.
    #[error("a nested board's depth is 1 to {MAX_DEPTH}")]
    Depth,
    /// A flat board was given a depth other than 1.
    #[error("a flat board's depth is 1")]
    FlatDepth,
    /// The rule is only for a winning line of this length.
    #[error("the rule is only for {0} in a line, which is `k{0}` behind a size")]
    LineOfRule(u8),
}

/// The list of variants as a phrase.
fn choices() -> String {
    let names = |flat: bool| {
        let listed = Variant::LIST.iter().filter(|each| each.variant.size().is_some() == flat);
        listed.map(|listing| listing.name).collect::<Vec<_>>()
    };
    let (nested, mut flat) = (names(false).join(", "), names(true));
    let last = flat.pop().unwrap_or_default();
    format!("{nested}, or a flat board such as {} or {last}", flat.join(", "))
}
