//! `--result`, `--first` and `--unique`, in that order.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use supertoe::report::result_name;
use supertoe::{Record, Referee, Report};

use super::symmetry::{self, Fingerprint};

pub struct Selection {
    /// The names of the results to keep, or none to keep all.
    results: Vec<&'static str>,
    first: Option<NonZeroUsize>,
    /// The games so far. A hash table would need three times the memory of this tree while it
    /// grows.
    seen: Option<BTreeSet<Fingerprint>>,
}

impl Selection {
    pub fn new(results: Vec<&'static str>, first: Option<NonZeroUsize>, unique: bool) -> Self {
        Self { results, first, seen: unique.then(BTreeSet::new) }
    }

    /// The part of `record` that is selected, if any, and the report on that part.
    pub fn select<'a, 'b>(
        &mut self,
        record: &'a Record,
        referee: &'b mut Referee,
    ) -> Option<(Cow<'a, Record>, &'b Report)> {
        let mut record = Cow::Borrowed(record);
        if let Some(first) = self.first {
            let report = referee.judge(&record);
            if !self.wants(report) {
                return None;
            }
            record = Cow::Owned(report.opening(&record, first.get()));
        }
        let report = referee.judge(&record);
        let is_kept = (self.first.is_some() || self.wants(report))
            && self.seen.as_mut().is_none_or(|seen| {
                seen.insert(symmetry::fingerprint(&record, report.played_moves(&record)))
            });
        is_kept.then_some((record, report))
    }

    fn wants(&self, report: &Report) -> bool {
        self.results.is_empty() || self.results.contains(&result_name(report.outcome))
    }
}
