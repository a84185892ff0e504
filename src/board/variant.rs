//! The games that can be played: a set of rules for nested boards, or the size of a flat one.

use std::fmt;
use std::str::FromStr;

use super::square::Point;
use super::{MAX_DEPTH, MAX_SIDE};

/// Which game is played: `free`, `closed`, `ultimate`, or a flat board such as `7x6k4`.
///
/// ```
/// use supertoe::Variant;
///
/// assert_eq!("Ultimate".parse(), Ok(Variant::ULTIMATE));
/// assert_eq!("15x15".parse::<Variant>()?.to_string(), "15x15k5");
/// # Ok::<(), supertoe::VariantError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant(pub(crate) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Nested(Rules),
    Flat(Size),
}

/// What sets one nested variant apart from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// A decided board takes no more moves at any level, not only at the innermost.
    pub(crate) closes: bool,
    /// A move chooses the board in which the opponent must answer.
    pub(crate) sends: bool,
}

impl Rules {
    pub(crate) const FREE: Self = Self { closes: false, sends: false };
    pub(crate) const CLOSED: Self = Self { closes: true, sends: false };
    pub(crate) const ULTIMATE: Self = Self { closes: true, sends: true };
}

const NAMED: [(&str, Variant); 3] =
    [("free", Variant::FREE), ("closed", Variant::CLOSED), ("ultimate", Variant::ULTIMATE)];

impl Variant {
    /// Nested boards where only a taken square or a won innermost board refuses a move.
    pub const FREE: Self = Self(Kind::Nested(Rules::FREE));
    /// Nested boards where play stops in every won board, and at the end of the game.
    pub const CLOSED: Self = Self(Kind::Nested(Rules::CLOSED));
    /// As [`CLOSED`](Self::CLOSED), and each move sends the opponent to a board.
    pub const ULTIMATE: Self = Self(Kind::Nested(Rules::ULTIMATE));

    /// The size of a flat variant's board, or `None` for a nested variant.
    #[must_use]
    pub const fn size(self) -> Option<Size> {
        match self.0 {
            Kind::Nested(_) => None,
            Kind::Flat(size) => Some(size),
        }
    }

    /// Checks that this variant can be played at `depth`.
    pub(crate) fn check_depth(self, depth: usize) -> Result<(), VariantError> {
        match self.0 {
            Kind::Nested(_) if !(1..=MAX_DEPTH).contains(&depth) => Err(VariantError::Depth),
            Kind::Flat(_) if depth != 1 => Err(VariantError::FlatDepth),
            _ => Ok(()),
        }
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::FREE
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size() {
            Some(Size { width, height, line }) => write!(f, "{width}x{height}k{line}"),
            None => NAMED
                .iter()
                .filter(|(_, variant)| variant == self)
                .try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}

impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            Some(&(_, variant)) => Ok(variant),
            None => Size::parse(text).map(|size| Self(Kind::Flat(size))),
        }
    }
}

/// The measures of a flat board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Size {
    /// The number of columns, 1 to 26.
    pub width: u8,
    /// The number of rows, 1 to 26.
    pub height: u8,
    /// How many marks in a line win.
    pub line: u8,
}

impl Size {
    fn parse(text: &str) -> Result<Self, VariantError> {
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
        let (shorter, longer) = (width.min(height), width.max(height));
        let line = line.unwrap_or(shorter.clamp(2, 5));
        if shorter == 0 || longer > MAX_SIDE {
            Err(VariantError::Side)
        } else if !(2..=longer).contains(&line) {
            Err(VariantError::Line(longer))
        } else {
            Ok(Self { width, height, line })
        }
    }

    /// The number of squares.
    #[must_use]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The place that is `index` squares from the top left, in reading order.
    pub(crate) const fn point(self, index: usize) -> Point {
        let width = self.width as usize;
        Point { column: (index % width) as u8, row: self.height - 1 - (index / width) as u8 }
    }

    pub(crate) const fn contains(self, point: Point) -> bool {
        point.column < self.width && point.row < self.height
    }
}

/// Why there is no such game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// The text is neither a name nor a size.
    #[error("a variant is free, closed, ultimate, or a flat board such as 3x3 or 7x6k4")]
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
}
