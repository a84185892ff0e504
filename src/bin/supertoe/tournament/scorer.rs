//! Hands out the pairs of games, and takes in each game as it ends.

use supertoe::opponent::Value;

use super::game::Game;
use super::results::{Forfeited, Repeats, Results, Tally};
use super::statistics::Verdict;
use super::{Plan, report};
use crate::archive::Archive;
use crate::terminal::console::Console;
use crate::terminal::progress::{Progress, Unit};

/// What the jobs of a match share.
pub struct Scorer<'a> {
    plan: &'a Plan,
    archive: Option<Archive>,
    console: Console,
    pub progress: Progress,
    pub results: Results,
    /// The pairs that have been handed out, and those of them that are still being played.
    started: u64,
    pub running: usize,
    /// What stopped the match.
    pub failure: Option<anyhow::Error>,
}

impl<'a> Scorer<'a> {
    pub fn new(plan: &'a Plan, archive: Option<Archive>, console: Console) -> Self {
        let tallies = plan.pairings().map(Tally::new).collect();
        let results = Results { tallies, repeats: Repeats::default() };
        let progress = Progress::new(Unit::ScoredGames, Some(plan.games()));
        Self { plan, archive, console, progress, results, started: 0, running: 0, failure: None }
    }

    /// Whether the pairs so far settle the SPRT. Those that are running may yet reopen it.
    pub fn has_verdict(&self) -> bool {
        self.plan
            .sprt
            .is_some_and(|sprt| sprt.verdict(self.results.tallies[0].pairs) != Verdict::Open)
    }

    /// The number of the next pair to play, from 0.
    pub fn start_pair(&mut self) -> Option<u64> {
        if 2 * self.started == self.plan.games() || self.failure.is_some() || self.has_verdict() {
            return None;
        }
        (self.started, self.running) = (self.started + 1, self.running + 1);
        Some(self.started - 1)
    }

    /// Counts, saves and if need be explains a game of the pairing with this index.
    pub fn add_game(&mut self, pairing: usize, game: &Game, value: Value) -> anyhow::Result<()> {
        let Self { plan, results, console, progress, .. } = self;
        let (record, mover) = (game.position.record(), plan.name(game.mover()));
        let [x, o] = game.players.map(|player| plan.name(player));
        results.tallies[pairing].add_game(value);
        if let Some(forfeit) = &game.forfeit {
            let (number, ply) = (game.number, record.moves().len() + 1);
            let forfeited = Forfeited { game: number, player: game.mover(), cause: forfeit.cause };
            results.tallies[pairing].forfeits.push(forfeited);
            progress.suspend(|| {
                console.note(format_args!(
                    "game {number}, {x} v {o}: {mover} forfeits at move {ply}: {forfeit}\n  \
                     game      {record}"
                ));
            });
        } else {
            results.repeats.add(game.players, record);
        }
        progress.describe(|| report::running_score(plan, results));
        progress.advance(1);

        let Some(archive) = &mut self.archive else { return Ok(()) };
        let cause = game.forfeit.as_ref().map(|forfeit| forfeit.cause.name());
        let forfeit = cause.map(|cause| format!("; {mover} forfeits: {cause}")).unwrap_or_default();
        // A record without moves is an error to its readers, so it is kept as a comment.
        let comment = if record.moves().is_empty() { "# " } else { "" };
        let on_wait =
            || progress.suspend(|| console.note("waiting for the lock on the saved games"));
        archive.append(&format!("{comment}{record} # {x} v {o}{forfeit}"), on_wait).map(drop)
    }
}
