//! What each player's moves cost, over many games.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::figures::{Chances, value_name};
use super::{Analysis, Evaluation};
use crate::caption::{self, aligned};
use crate::escape;
use crate::game::Game;
use crate::notation::Notation;
use crate::report::Origin;

/// How many of a player's costliest moves are kept.
const WORST: usize = 3;

/// The players' names where a game has none.
const SIDES: [&str; 2] = ["X", "O"];

const KEY: &str = "\
A move's loss is the fall in its player's chances, in points of 100. A blunder
is proven. A mistake is an estimated loss of 20 points or more.";

#[derive(Clone, Debug, Serialize)]
struct CostlyMove {
    file: String,
    line: u64,
    game: u64,
    ply: usize,
    r#move: String,
    best: String,
    before: &'static str,
    after: &'static str,
    loss: Chances,
    #[serde(skip)]
    evaluations: [Evaluation; 2],
}

#[derive(Debug, Default)]
struct Tally {
    games: u64,
    moves: u64,
    loss: f64,
    mistakes: u64,
    blunders: u64,
    /// The costliest first, and of equal ones the earliest.
    worst: Vec<CostlyMove>,
}

impl Tally {
    fn mean_loss(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.loss / self.moves as f64)
    }
}

/// What each player's moves cost, over many games.
#[derive(Debug, Default)]
pub struct Summary(BTreeMap<String, Tally>);

#[derive(Serialize)]
struct PlayerObject<'a> {
    name: &'a str,
    games: u64,
    moves: u64,
    mean_loss: Option<f64>,
    mistakes: u64,
    blunders: u64,
    worst: &'a [CostlyMove],
}

impl Summary {
    /// Adds a `game`, which has this number and origin as its `source`. It leaves out the first moves, as
    /// many as the `opening` has.
    pub fn add(
        &mut self,
        game: &Game<'_>,
        analysis: &Analysis,
        source: (u64, Origin<'_>),
        opening: usize,
        notation: Notation,
    ) {
        let (number, origin) = source;
        let players = game.players().unwrap_or(SIDES.map(Cow::from));
        // One who plays both sides has one game more, not two.
        for name in BTreeSet::from(players.clone()) {
            let tally = self.0.entry(name.to_string()).or_default();
            tally.games += 1;
            for row in
                analysis.rows.iter().skip(opening).filter(|row| players[row.player.index()] == name)
            {
                tally.moves += 1;
                tally.loss += row.loss();
                tally.mistakes += u64::from(row.is_mistake());
                tally.blunders += u64::from(row.is_blunder());
                tally.worst.extend((row.loss() > 0.0).then(|| CostlyMove {
                    file: origin.file.into(),
                    line: origin.line,
                    game: number,
                    ply: row.ply,
                    r#move: notation.name(analysis.variant, row.square),
                    best: notation.name(analysis.variant, row.best),
                    before: value_name(row.before.value()),
                    after: value_name(row.after.value()),
                    loss: Chances(row.loss()),
                    evaluations: [row.before, row.after],
                }));
            }
            tally.worst.sort_by(|left, right| right.loss.0.total_cmp(&left.loss.0));
            tally.worst.truncate(WORST);
        }
    }

    /// The players by name, and then X and O.
    fn players(&self) -> impl Iterator<Item = (&str, &Tally)> {
        let mut all: Vec<_> = self.0.iter().map(|(name, tally)| (&**name, tally)).collect();
        all.sort_by_key(|&(name, _)| SIDES.iter().position(|&side| side == name));
        all.into_iter()
    }

    /// An object for each player, as `analyze --summary` gives them.
    pub fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        self.players().map(|(name, tally @ &Tally { games, moves, mistakes, blunders, .. })| {
            let mean_loss = tally.mean_loss().map(|loss| (loss * 1e5).round() / 1e5);
            PlayerObject { name, games, moves, mean_loss, mistakes, blunders, worst: &tally.worst }
        })
    }
}

/// A table of the players, and one of their costliest moves.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles = |titles: &[&str]| vec![titles.iter().copied().map(String::from).collect()];
        let mut totals = titles(&["player", "games", "moves", "mean loss", "mistakes", "blunders"]);
        let mut moves =
            titles(&["player", "worst at", "move", "played", "best", "before", "after"]);
        for (name, tally @ Tally { games, mistakes, blunders, worst, .. }) in self.players() {
            let name = caption::player(name);
            let loss = tally.mean_loss().map_or("-".into(), |loss| format!("{:.1}", 100.0 * loss));
            let [games, count, mistakes, blunders] =
                [games, &tally.moves, mistakes, blunders].map(u64::to_string);
            totals.push(vec![name.clone(), games, count, loss, mistakes, blunders]);
            for CostlyMove { file, line, ply, r#move, best, evaluations, .. } in
                worst.iter().cloned()
            {
                let place = format!("{}:{line}", escape::controls(&file));
                let [before, after] = evaluations.map(|it| it.to_string());
                moves.push(vec![name.clone(), place, ply.to_string(), r#move, best, before, after]);
            }
        }
        let moves = (moves.len() > 1).then(|| aligned(&moves, &[0, 1, 3, 4]).join("\n") + "\n\n");
        write!(f, "{}\n\n{}{KEY}", aligned(&totals, &[0]).join("\n"), moves.unwrap_or_default())
    }
}
