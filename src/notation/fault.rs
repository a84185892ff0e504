//! What can be wrong with a record, and the words for it.

use std::ops::Range;

use super::{Parser, nested};
use crate::board::nine::NAMES;
use crate::board::{MAX_DEPTH, Point, Size, Square, VariantError};

const MANY_GAMES: &str = "if these are several games, `supertoe batch` reads one game a line";

/// A cause, and the bytes that it concerns.
pub(super) struct Fault {
    pub(super) cause: Cause,
    pub(super) span: Range<usize>,
    /// Whether it lies in the move after the one that was being read.
    in_next_move: bool,
}

impl Fault {
    /// The number of the move at fault, given that of the move that was being read.
    pub(super) fn move_number(&self, reading: usize) -> Option<usize> {
        match self.cause {
            Cause::TooLong | Cause::NoMoves | Cause::Variant(_) => None,
            _ => Some(reading + usize::from(self.in_next_move)),
        }
    }

    /// The same fault, seen another way.
    pub(super) fn restated(self, cause: Cause, span: Range<usize>) -> Self {
        Self { cause, span, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    TooLong,
    NoMoves,
    Variant(VariantError),
    LatePrefix,
    MissingColon,
    EmptyMove,
    Unexpected(char),
    NotUtf8(u8),
    UnknownSquare,
    TrailingDot,
    MissingDot,
    MissingComma,
    OtherDepth { found: usize, expected: usize },
    TooDeep,
    NotFlatSquare,
    DotOnFlatBoard,
    MixedForms,
    OffBoard(Size),
}

impl Cause {
    pub(super) fn at(self, span: Range<usize>) -> Fault {
        Fault { cause: self, span, in_next_move: self == Self::MissingComma }
    }

    /// Says what is wrong with `marked`, the text at fault.
    pub(super) fn message(self, marked: &str) -> String {
        match self {
            Self::TooLong => {
                format!("the record is longer than the limit of {} MiB", Parser::MAX_BYTES >> 20)
            }
            Self::NoMoves => "the record is empty: it has no moves".into(),
            Self::Variant(VariantError::Unknown) => format!("unknown variant `{marked}`"),
            Self::Variant(error) => format!("impossible board `{marked}`: {error}"),
            Self::LatePrefix => format!("a second or misplaced prefix, `{marked}:`"),
            Self::MissingColon => format!("`{marked}` is a variant, not a move"),
            Self::EmptyMove => "empty move: nothing stands before this separator".into(),
            Self::Unexpected(character) if character.is_ascii_graphic() => {
                format!("unexpected character `{character}`")
            }
            Self::Unexpected(character) => {
                format!("unexpected character `{marked}` (U+{:04X})", u32::from(character))
            }
            Self::NotUtf8(byte) => format!("the byte 0x{byte:02X} is not valid UTF-8"),
            Self::UnknownSquare => format!("unknown square `{marked}`"),
            Self::TrailingDot => "the move ends in a dot".into(),
            Self::MissingDot => format!("missing dot before `{marked}`"),
            Self::MissingComma => format!("missing comma before `{marked}`"),
            Self::OtherDepth { found, expected } => {
                format!("`{marked}` has depth {found}, but the first move has depth {expected}")
            }
            Self::TooDeep => format!("the move is deeper than the limit of {MAX_DEPTH} levels"),
            Self::NotFlatSquare => format!("`{marked}` is not a square of a flat board"),
            Self::DotOnFlatBoard => "unexpected dot after a square of a flat board".into(),
            Self::MixedForms => format!("`{marked}` mixes numbers and coordinates in one record"),
            Self::OffBoard(Size { width, height, .. }) => {
                format!("`{marked}` is off the {width}x{height} board")
            }
        }
    }

    /// Suggests a remedy. `starts_line` tells whether the fault is first on a later line.
    pub(super) fn hint(self, marked: &str, starts_line: bool) -> Option<String> {
        Some(match self {
            Self::MissingComma | Self::OtherDepth { .. } | Self::MixedForms if starts_line => {
                MANY_GAMES.into()
            }
            Self::TooLong | Self::LatePrefix => MANY_GAMES.into(),
            Self::NoMoves => "a record looks like `NW.CC, NC.CC` or `3x3: 5 1 9`".into(),
            Self::Variant(error @ VariantError::Unknown) => error.to_string(),
            Self::MissingColon => format!("a prefix comes first and ends in a colon: `{marked}:`"),
            Self::EmptyMove => "remove the extra separator, or put the missing move here".into(),
            Self::Unexpected('\0') | Self::NotUtf8(_) => {
                "save the text as UTF-8, or as UTF-16 with a byte-order mark".into()
            }
            Self::Unexpected('#') => "comments are allowed in files and on stdin only".into(),
            Self::UnknownSquare => nested_square_hint(marked),
            Self::TrailingDot => "a square's name follows each dot, as in `NW.CC`".into(),
            Self::MissingDot => "the steps of a move are joined by dots, as in `NW.CC`".into(),
            Self::MissingComma => "moves are separated by commas, as in `NW.CC, NC.CC`".into(),
            Self::OtherDepth { .. } => "every move needs as many steps as the first".into(),
            Self::NotFlatSquare => {
                "a square is a number such as `5`, or a column and a row such as `b2`".into()
            }
            Self::DotOnFlatBoard | Self::MixedForms => {
                "write every square as a number or every one like `b2`, without move numbers".into()
            }
            Self::OffBoard(size) => {
                let corner = Square::from(Point { column: size.width - 1, row: size.height - 1 });
                format!("its squares are 1 to {}, or a1 to {corner}", size.area())
            }
            Self::Variant(_) | Self::Unexpected(_) | Self::TooDeep => return None,
        })
    }
}

fn nested_square_hint(marked: &str) -> String {
    let meant = match *marked.as_bytes() {
        [b'0'..=b'9', ..] | [_, b'0'..=b'9', ..] => {
            return "numbers and coordinates need a flat board: add `--variant 3x3`, say, or start \
                    the record with `3x3:`"
                .into();
        }
        [only] => nested::step([only, b'C']).or_else(|| nested::step([b'C', only])),
        [first, second] => nested::step([second, first]),
        _ => None,
    };
    match meant {
        Some(step) => format!("did you mean `{}`?", NAMES[step].escape_ascii()),
        None => format!("the squares are {}", NAMES.join(&b' ').escape_ascii()),
    }
}
