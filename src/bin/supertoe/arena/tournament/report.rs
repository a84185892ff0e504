//! The results of a match, for people.

use std::collections::BTreeMap;

use super::game::FinishedGame;
use super::plan::Plan;
use super::results::{Results, Tally};
use crate::arena::statistics::{Sprt, Verdict, elo};

/// The likelihood of superiority at which the 95% interval leaves out 0.
const SIGNIFICANT: f64 = 0.975;

/// With fewer pairs than this, their variance is too rough to conclude from.
const FEW_PAIRS: u64 = 5;

/// Explains the forfeit that ended a game, if one did.
pub fn forfeit(plan: &Plan, game: &FinishedGame) -> Option<String> {
    let (forfeit, record) = (game.forfeit.as_ref()?, game.position.record());
    let ([x, o], mover) = (game.players.map(|player| plan.name(player)), plan.name(game.mover()));
    let (number, ply) = (game.number, record.moves().len() + 1);
    Some(format!(
        "game {number}, {x} v {o}: {mover} forfeits at move {ply}: {forfeit}\n  game      {record}"
    ))
}

/// A game as `--save` writes it.
pub fn saved_line(plan: &Plan, game: &FinishedGame) -> String {
    let ([x, o], mover) = (game.players.map(|player| plan.name(player)), plan.name(game.mover()));
    let (record, cause) = (game.position.record(), game.forfeit.as_ref().map(|it| it.cause.name()));
    let forfeit = cause.map(|cause| format!("; {mover} forfeits: {cause}")).unwrap_or_default();
    // A record without moves is an error to its readers, so it is kept as a comment.
    let comment = if record.moves().is_empty() { "# " } else { "" };
    format!("{comment}{record} # {x} v {o}{forfeit}")
}

/// The score in a few words.
pub fn running_score(plan: &Plan, results: &Results) -> String {
    if let [tally @ Tally { wins, draws, losses, .. }] = &results.tallies[..] {
        let llr = plan.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(tally.pairs)));
        let (score, llr) = (100.0 * tally.score(), llr.unwrap_or_default());
        return format!("{:.20} +{wins} ={draws} -{losses}, {score:.0}%{llr}", plan.name(0));
    }
    let (leader, points, games) = results.standings(plan.players.len())[0];
    format!("{:.20} leads with {points} of {games}", plan.name(leader))
}

/// The figures of every two players, a table if there are more, and then what to conclude.
pub fn text(plan: &Plan, results: &Results) -> String {
    let mut parts: Vec<_> = results.tallies.iter().map(|tally| figures(plan, tally)).collect();
    if plan.players.len() > 2 {
        parts.push(cross_table(plan, results));
    }
    let conclusions: Vec<_> = results.tallies.iter().map(|tally| conclusion(plan, tally)).collect();
    parts.push(conclusions.join("\n"));
    parts.join("\n\n")
}

fn figures(plan: &Plan, tally: &Tally) -> String {
    let Tally { players, wins, draws, losses, pairs, .. } = tally;
    let [first, second] = players.map(|player| plan.name(player));
    let lead = match (elo(tally.score()), pairs.elo_error()) {
        (Some(lead), Some(error)) => format!("{lead:+.1} ± {error:.1} (95%)"),
        (Some(lead), None) => format!("{lead:+.1}, with no bound on one side"),
        (None, _) => "infinite".into(),
    };
    let mut lines = vec![
        format!("{first} v {second}: {wins} won, {draws} drawn, {losses} lost"),
        format!("  score     {:.1}% of {} games", 100.0 * tally.score(), tally.games()),
        format!("  pairs     {:?} with 0, ½, 1, 1½ and 2 points", pairs.0),
        format!("  Elo       {lead}"),
        format!("  LOS       {:.1}% likelihood of superiority", 100.0 * pairs.superiority()),
    ];
    if let Some(sprt) = plan.sprt {
        let (llr, bound) = (sprt.llr(*pairs), Sprt::bound());
        lines.push(format!("  SPRT      LLR {llr:.2}, which decides at ±{bound:.2}"));
    }
    let mut forfeits = BTreeMap::<_, u64>::new();
    for forfeit in &tally.forfeits {
        *forfeits.entry((plan.name(forfeit.player), forfeit.cause.name())).or_default() += 1;
    }
    for ((name, cause), count) in forfeits {
        lines.push(format!("  forfeits  {count} by {name}: {cause}"));
    }
    lines.join("\n")
}

/// The standings, with each player's points against each other one.
fn cross_table(plan: &Plan, results: &Results) -> String {
    let standings = results.standings(plan.players.len());
    let width = plan.names.iter().map(|name| name.chars().count()).fold(6, usize::max);
    let row = |place: &str, name: &str, cells: Vec<String>| {
        let cells: Vec<_> = cells.iter().map(|cell| format!("{cell:>7}")).collect();
        format!("{place:>2}  {name:width$} {}", cells.join(" "))
    };
    let against = |player, other| {
        let points = results.tallies.iter().find_map(|tally| {
            let side =
                [[player, other], [other, player]].iter().position(|&two| two == tally.players);
            Some(format!("{:.1}", tally.points()[side?]))
        });
        points.unwrap_or("-".into())
    };
    let places = (1..=standings.len()).map(|place| format!("v {place}"));
    let headings = ["points", "score"].map(String::from).into_iter().chain(places);
    let mut lines = vec![row("", "player", headings.collect())];
    for (place, &(player, points, games)) in (1..).zip(&standings) {
        let totals =
            [format!("{points:.1}"), format!("{:.1}%", 100.0 * points / games.max(1) as f64)];
        let cells =
            totals.into_iter().chain(standings.iter().map(|other| against(player, other.0)));
        lines.push(row(&u32::to_string(&place), plan.name(player), cells.collect()));
    }
    lines.join("\n")
}

fn conclusion(plan: &Plan, tally: &Tally) -> String {
    let [first, second] = tally.players.map(|player| plan.name(player));
    let finding = match plan.sprt.map(|sprt| (sprt, sprt.verdict(tally.pairs))) {
        Some((Sprt { elo0, elo1 }, Verdict::H1)) => {
            format!("H1 is accepted: {first} leads {second} by {elo1} Elo rather than by {elo0}.")
        }
        Some((Sprt { elo0, elo1 }, Verdict::H0)) => {
            format!("H0 is accepted: {first} leads {second} by {elo0} Elo rather than by {elo1}.")
        }
        Some((_, Verdict::Open)) => "The SPRT is still open: it needs more --games.".into(),
        None => comparison(first, second, tally),
    };
    match tally.forfeits.len() {
        0 => finding,
        count => format!(
            "{finding}\nForfeits, not play, decided {count} of these {} games.",
            tally.games()
        ),
    }
}

fn comparison(first: &str, second: &str, tally: &Tally) -> String {
    let superiority = tally.pairs.superiority();
    let (leader, other) = if superiority >= 0.5 { (first, second) } else { (second, first) };
    let interval = elo(tally.score()).map(f64::abs).zip(tally.pairs.elo_error());
    match (superiority.max(1.0 - superiority) >= SIGNIFICANT, interval) {
        _ if tally.pairs.count() < FEW_PAIRS => {
            format!("These are too few games to compare {first} with {second}.")
        }
        (true, Some((lead, error))) if lead > error => format!(
            "{leader} is stronger than {other}, by about {:.0} to {:.0} Elo (95% confidence).",
            lead - error,
            lead + error
        ),
        (true, _) => {
            format!("{leader} is stronger than {other}, but these games can't say by how much.")
        }
        (false, Some((lead, error))) if error > 0.0 => format!(
            "These games don't show whether {first} or {second} is stronger: a gap of up to {:.0} \
             Elo fits them.",
            lead + error
        ),
        (false, _) => format!("These games don't show whether {first} or {second} is stronger."),
    }
}
