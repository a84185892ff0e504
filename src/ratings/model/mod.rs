//! Ratings for any number of players: the Bradley–Terry model, fitted by maximum likelihood, with a
//! draw as half a win.

mod encounter;
mod groups;
mod information;
mod variances;

use std::f64::consts::LN_10;

pub use self::encounter::Encounter;
use self::encounter::gap;
use self::information::{Information, add_scaled, dot, net_flows};
use super::elo::Z_95;

/// The Elo in one unit of strength, which is the natural logarithm of the odds.
const ELO: f64 = 400.0 / LN_10;

/// The fit ends with a step of fewer standard errors than this.
const PRECISION: f64 = 1e-5;

/// Where a player stands among the others.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Rating {
    /// How many players it has taken points from, itself or through others, less how many have so
    /// taken points from it. This ranks the players between whom there is no finite gap.
    pub dominance: isize,
    /// Its Elo above the mean of the rated players, and half the 95% interval of that.
    pub elo: Option<(f64, f64)>,
}

/// Rates `count` players.
///
/// The gap between two is finite only if each has taken points from the other, itself or through
/// others. So only one group of such players can share a scale, and the largest is rated.
///
/// # Panics
///
/// Panics unless each encounter is between two of those players.
#[must_use]
pub fn rate(count: usize, encounters: &[Encounter]) -> Vec<Rating> {
    let mut ratings = vec![Rating { dominance: 0, elo: None }; count];
    let mut groups = groups::split(count, encounters);
    for group in &groups {
        group.members.iter().for_each(|&member| ratings[member].dominance = group.dominance);
    }
    groups.sort_by_key(|group| group.members.len());
    let mut by_size = groups.iter().rev().map(|group| &group.members);
    if let Some(largest) = by_size.next()
        && largest.len() > by_size.next().map_or(1, Vec::len)
    {
        let within = |&Encounter { players: [first, second], points }| {
            let place = |player| largest.binary_search(&player).ok();
            Some(Encounter { players: [place(first)?, place(second)?], points })
        };
        let encounters: Vec<_> = encounters.iter().filter_map(within).collect();
        let (strengths, information) = fit(largest.len(), &encounters);
        let figures = strengths.into_iter().zip(variances::variances(&information));
        for (&player, (strength, variance)) in largest.iter().zip(figures) {
            ratings[player].elo = Some((ELO * strength, ELO * Z_95 * variance.sqrt()));
        }
    }
    ratings
}

/// The strengths of players between whom all gaps are finite, by Newton's method.
fn fit(count: usize, encounters: &[Encounter]) -> (Vec<f64>, Information) {
    let likelihood = |at: &[f64]| encounters.iter().map(|it| it.log_likelihood(at)).sum::<f64>();
    let mut strengths = vec![0.0; count];
    loop {
        let surpluses = encounters.iter().map(|it| (it.players, it.surplus(&strengths)));
        let gradient = net_flows(count, surpluses);
        let information = Information::new(encounters, &strengths);
        let step = information.solve(&gradient);
        let slope = dot(&step, &gradient);
        let longest = encounters.iter().map(|it| gap(&step, it.players).abs()).fold(0.0, f64::max);
        let after = |share: f64| {
            let mut strengths = strengths.clone();
            add_scaled(&mut strengths, share, &step);
            strengths
        };
        // A step that changes no gap by more than 1 always gains. A longer one could overshoot.
        let (mut share, before) = (1.0, likelihood(&strengths));
        while share * longest > 1.0 && likelihood(&after(share)) < before + share * slope / 4.0 {
            share /= 2.0;
        }
        strengths = after(share);
        if slope < PRECISION * PRECISION {
            return (strengths, information);
        }
    }
}
