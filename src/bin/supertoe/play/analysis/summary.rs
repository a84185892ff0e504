//! What each player's moves cost, over many games.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use supertoe::analysis::{Analysis, Row};
use supertoe::report::Origin;
use supertoe::{Game, escape};

use super::text::{Namer, cell};
use crate::play::json::{Chances, value_name};
use crate::system::terminal::prose::{aligned, name_cell};

/// How many of a player's costliest moves are kept.
const WORST: usize = 3;

/// The players' names where a game has none.
const SIDES: [&str; 2] = ["X", "O"];

const KEY: &str = "\
A move's loss is the fall in its player's chances, in points of 100. A blunder
is proven. A mistake is an estimated loss of 20 points or more.";

#[derive(Clone, Serialize)]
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
    /// The standings before and after it, in words.
    #[serde(skip)]
    standings: [String; 2],
}

#[derive(Default)]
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
    fn add(&mut self, later: Self) {
        self.games += later.games;
        self.moves += later.moves;
        self.loss += later.loss;
        self.mistakes += later.mistakes;
        self.blunders += later.blunders;
        self.worst.extend(later.worst);
        self.worst.sort_by(|left, right| right.loss.0.total_cmp(&left.loss.0));
        self.worst.truncate(WORST);
    }

    fn mean_loss(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.loss / self.moves as f64)
    }
}

/// A tally for each player's name.
#[derive(Default)]
pub struct Summary(BTreeMap<String, Tally>);

#[derive(Serialize)]
pub struct PlayerObject<'a> {
    name: &'a str,
    games: u64,
    moves: u64,
    mean_loss: Option<f64>,
    mistakes: u64,
    blunders: u64,
    worst: &'a [CostlyMove],
}

impl Summary {
    /// The summary of a `game`, which has this number and origin as its `source`, without the moves of its `opening`.
    pub fn of(
        game: &Game<'_>,
        analysis: &Analysis,
        source: (u64, Origin<'_>),
        opening: usize,
        name: Namer<'_>,
    ) -> Self {
        let players = game.players().unwrap_or(SIDES.map(Cow::from));
        let tally =
            |player: &Cow<'_, str>| (player.to_string(), Tally { games: 1, ..Tally::default() });
        let mut tallies = BTreeMap::from(players.each_ref().map(tally));
        for row in analysis.rows.iter().skip(opening) {
            let tally = tallies.get_mut(&*players[row.player as usize]).expect("both are in it");
            tally.add(Tally {
                games: 0,
                moves: 1,
                loss: row.loss(),
                mistakes: row.is_doubtful().into(),
                blunders: row.is_blunder().into(),
                worst: (row.loss() > 0.0).then(|| costly(row, source, name)).into_iter().collect(),
            });
        }
        Self(tallies)
    }

    /// Adds games that come later.
    pub fn add(&mut self, later: Self) {
        later.0.into_iter().for_each(|(name, tally)| self.0.entry(name).or_default().add(tally));
    }

    /// The players by name, and then X and O.
    fn players(&self) -> impl Iterator<Item = (&str, &Tally)> {
        let mut all: Vec<_> = self.0.iter().map(|(name, tally)| (&**name, tally)).collect();
        all.sort_by_key(|&(name, _)| SIDES.iter().position(|&side| side == name));
        all.into_iter()
    }

    pub fn objects(&self) -> impl Iterator<Item = PlayerObject<'_>> {
        self.players().map(|(name, tally @ &Tally { games, moves, mistakes, blunders, .. })| {
            let mean_loss = tally.mean_loss().map(|loss| (loss * 1e5).round() / 1e5);
            PlayerObject { name, games, moves, mean_loss, mistakes, blunders, worst: &tally.worst }
        })
    }

    /// A table of the players, and one of their costliest moves.
    pub fn text(&self) -> String {
        let titles = |titles: &[&str]| vec![titles.iter().copied().map(String::from).collect()];
        let mut totals = titles(&["player", "games", "moves", "mean loss", "mistakes", "blunders"]);
        let mut moves =
            titles(&["player", "worst at", "move", "played", "best", "before", "after"]);
        for (name, tally @ Tally { games, mistakes, blunders, worst, .. }) in self.players() {
            let name = name_cell(name);
            let loss = tally.mean_loss().map_or("-".into(), |loss| format!("{:.1}", 100.0 * loss));
            let [games, count, mistakes, blunders] =
                [games, &tally.moves, mistakes, blunders].map(u64::to_string);
            totals.push(vec![name.clone(), games, count, loss, mistakes, blunders]);
            for CostlyMove { file, line, ply, r#move, best, standings, .. } in worst.iter().cloned()
            {
                let place = format!("{}:{line}", escape::controls(&file));
                let [before, after] = standings;
                moves.push(vec![name.clone(), place, ply.to_string(), r#move, best, before, after]);
            }
        }
        let moves = (moves.len() > 1).then(|| aligned(&moves, &[0, 1, 3, 4]).join("\n") + "\n\n");
        format!("{}\n\n{}{KEY}", aligned(&totals, &[0]).join("\n"), moves.unwrap_or_default())
    }
}

fn costly(row: &Row, (game, origin): (u64, Origin<'_>), name: Namer<'_>) -> CostlyMove {
    CostlyMove {
        file: origin.file.into(),
        line: origin.line,
        game,
        ply: row.ply,
        r#move: name(row.square),
        best: name(row.best),
        before: value_name(row.before.value()),
        after: value_name(row.after.value()),
        loss: Chances(row.loss()),
        standings: [row.before, row.after].map(cell),
    }
}
