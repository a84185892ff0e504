//! Which checks a course takes, and what each is worth.

use super::check::Check;
use super::points::Points;

/// The checks are given by their names.
#[derive(Default)]
pub struct Syllabus {
    /// If there are any, all other checks are left out.
    pub only: Vec<&'static str>,
    pub skip: Vec<&'static str>,
    /// The optional checks that count.
    pub require: Vec<&'static str>,
    /// Whether all optional checks count.
    pub is_strict: bool,
    pub points: Vec<(&'static str, Points)>,
}

/// How a check that is taken stands in the grade.
#[derive(Clone, Copy)]
pub struct Terms {
    pub is_required: bool,
    /// What a pass earns, if the check counts.
    pub worth: Option<Points>,
}

impl Syllabus {
    /// The terms of `check`, or `None` if it is left out.
    pub fn terms(&self, check: &Check) -> Option<Terms> {
        let is_required = check.is_required || self.require.contains(&check.name);
        let points = self.points.iter().rfind(|(name, _)| *name == check.name);
        let worth = self.counts(check).then(|| points.map_or(Points::ONE, |&(_, points)| points));
        self.takes(check.name).then_some(Terms { is_required, worth })
    }

    /// Whether the check with this `name` is not left out.
    pub fn takes(&self, name: &str) -> bool {
        (self.only.is_empty() || self.only.contains(&name)) && !self.skip.contains(&name)
    }

    /// Whether the course holds programs to the rule of `check`, even if `only` leaves that out.
    pub fn counts(&self, check: &Check) -> bool {
        (check.is_required || self.is_strict || self.require.contains(&check.name))
            && !self.skip.contains(&check.name)
    }
}
