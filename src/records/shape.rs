//! Recognises one game that was broken into lines.

use super::Block;

/// What some consecutive records of a file have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    records: u64,
    last_ends_in_comma: bool,
    /// Whether they must be separate games: one is finished, or one before the last ends in no
    /// comma.
    several_games: bool,
}

impl Shape {
    /// The shape of a `block` before any of its records is added.
    #[must_use]
    pub fn of(block: &Block) -> Self {
        // Only in a plain list could lines be the parts of one game.
        let several_games = !block.is_plain();
        Self { records: several_games.into(), last_ends_in_comma: false, several_games }
    }

    /// Adds the next record.
    #[inline]
    pub fn add(&mut self, record: &[u8], finished: bool) {
        if !self.several_games {
            let record = record.split(|&byte| byte == b'#').next().unwrap_or_default();
            let last = record.iter().rfind(|&&byte| !byte.is_ascii_whitespace() && byte != b'"');
            let last_ends_in_comma = matches!(last, Some(b',' | b';'));
            self.extend(Self { records: 1, last_ends_in_comma, several_games: finished });
        }
    }

    /// Adds the records that come next.
    pub fn extend(&mut self, next: Self) {
        if next.records > 0 {
            self.several_games |=
                next.several_games || self.records > 0 && !self.last_ends_in_comma;
            self.last_ends_in_comma = next.last_ends_in_comma;
            self.records += next.records;
        }
    }

    /// Whether they are all unfinished, and each but the last ends in a comma.
    #[must_use]
    pub fn looks_like_one_game(self) -> bool {
        self.records > 1 && !self.several_games
    }
}
