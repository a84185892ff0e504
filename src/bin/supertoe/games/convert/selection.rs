//! `--result`, `--first` and `--unique`, in that order.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use supertoe::report::result_name;
use supertoe::{Game, fingerprint};

pub struct Selection {
    /// The names of the results to keep, or none to keep all.
    results: Vec<&'static str>,
    first: Option<NonZeroUsize>,
    /// The games so far. A hash table would need three times the memory of this tree while it
    /// grows.
    seen: Option<BTreeSet<[u32; 3]>>,
}

impl Selection {
    pub fn new(results: Vec<&'static str>, first: Option<NonZeroUsize>, unique: bool) -> Self {
        Self { results, first, seen: unique.then(BTreeSet::new) }
    }

    /// The part of a `game` that is selected, if any.
    pub fn select<'a, 'b>(&mut self, game: &'b Game<'a>) -> Option<Cow<'b, Game<'a>>> {
        if !self.results.is_empty() && !self.results.contains(&result_name(game.result())) {
            return None;
        }
        let part =
            self.first.map_or(Cow::Borrowed(game), |first| Cow::Owned(game.opening(first.get())));
        let is_new = |seen: &mut BTreeSet<_>| seen.insert(fingerprint(&part));
        self.seen.as_mut().is_none_or(is_new).then_some(part)
    }
}
