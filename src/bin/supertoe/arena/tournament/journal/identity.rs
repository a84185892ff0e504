//! The comments that tell a match and the number of each game. Records and labels are as in any list.
//!
//! ```text
//! # match 5f3a9c1e: 3x3k3; seed 1; 0 random plies; a=random at 100ms; b=random at 100ms
//! # match 5f3a9c1e, game 1
//! 3x3k3: b2, a1, b1, a2, b3 # a v b
//! ```

use crate::arena::standings::MATCH_COMMENT as PREFIX;
use crate::arena::tournament::plan::Plan;

/// What stands between two settings.
const SEPARATOR: &str = "; ";

pub struct Identity {
    /// The checksum of the settings.
    pub id: String,
    settings: String,
}

/// A comment that some match wrote.
pub enum Comment<'a> {
    OwnHeader,
    /// It stands before the game with this number.
    OwnGame(u64),
    /// It holds these settings.
    OtherHeader(&'a str),
    Other,
}

impl Identity {
    pub fn of(plan: &Plan) -> Self {
        let settings = supertoe::escape::controls(&plan.settings().join(SEPARATOR)).into_owned();
        let mut checksum = flate2::Crc::new();
        checksum.update(settings.as_bytes());
        Self { id: format!("{:08x}", checksum.sum()), settings }
    }

    pub fn header(&self) -> String {
        format!("{PREFIX}{}: {}", self.id, self.settings)
    }

    pub fn game(&self, number: u64) -> String {
        format!("{PREFIX}{}, game {number}", self.id)
    }

    pub fn read<'a>(&self, line: &'a str) -> Option<Comment<'a>> {
        let comment = line.trim().strip_prefix(PREFIX)?;
        let number = |rest: &str| rest.strip_prefix(", game ")?.parse().ok().filter(|&n| n > 0);
        Some(match (comment.strip_prefix(&self.id), comment.split_once(": ")) {
            (Some(rest), _) => number(rest).map_or(Comment::OwnHeader, Comment::OwnGame),
            (None, Some((_, settings))) => Comment::OtherHeader(settings),
            (None, None) => Comment::Other,
        })
    }

    /// The first of some other `settings` that differs, and this match's in its place.
    pub fn difference<'a>(&'a self, settings: &'a str) -> Option<(&'a str, &'a str)> {
        let [theirs, ours] =
            [settings, &self.settings].map(|all| all.split(SEPARATOR).chain(["no more settings"]));
        theirs.zip(ours).find(|(theirs, ours)| theirs != ours)
    }
}
