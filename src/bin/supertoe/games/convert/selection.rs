//! `--result`, `--first` and `--unique`, in that order.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use supertoe::report::result_name;
use supertoe::{Game, Outcome, Player, fingerprint};

use crate::cli::options;

const RESULTS: [Option<Outcome>; 4] =
    [Some(Outcome::Won(Player::X)), Some(Outcome::Won(Player::O)), Some(Outcome::Drawn), None];

#[derive(Debug, clap::Args)]
pub struct Selection {
    /// Keep only games with this result; give it again for several
    #[arg(long, value_name = "R", value_parser = options::one_of(RESULTS.map(result_name)))]
    result: Vec<&'static str>,

    /// Cut each game to its first N played moves
    #[arg(long, value_name = "N")]
    first: Option<NonZeroUsize>,

    /// Keep only the first of games that are equal under a turn or mirror of the board
    #[arg(long)]
    unique: bool,

    /// The games so far. A hash table would need three times the memory of this tree while it
    /// grows.
    #[arg(skip)]
    seen: BTreeSet<[u32; 3]>,
}

impl Selection {
    /// The part of a `game` that is selected, if any.
    pub fn select<'a, 'b>(&mut self, game: &'b Game<'a>) -> Option<Cow<'b, Game<'a>>> {
        if !self.result.is_empty() && !self.result.contains(&result_name(game.result())) {
            return None;
        }
        let part =
            self.first.map_or(Cow::Borrowed(game), |first| Cow::Owned(game.opening(first.get())));
        let is_kept = !self.unique || self.seen.insert(fingerprint(&part));
        is_kept.then_some(part)
    }
}
