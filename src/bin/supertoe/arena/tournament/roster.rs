//! The players of a match, each under a name of its own.

use std::path::Path;

use anyhow::{Context, ensure};
use supertoe::Tags;

use crate::arena::player::{self, PlayerSpec};
use crate::arena::protocol::EngineOption;

pub struct Roster {
    pub players: Vec<PlayerSpec>,
    pub names: Vec<String>,
}

impl Roster {
    /// A player that was given no name is called as it is written, with a number if that is taken.
    pub fn new(players: Vec<PlayerSpec>) -> anyhow::Result<Self> {
        ensure!(players.len() >= 2, "a match needs two players or more; add one, such as `strong`");
        let is_given =
            |name: &String| players.iter().any(|player| player.name.as_ref() == Some(name));
        let mut names = Vec::new();
        for player in &players {
            let name = player.name.clone().unwrap_or_else(|| {
                let (mut name, mut number) = (player.to_string(), 1);
                while names.contains(&name) || is_given(&name) {
                    number += 1;
                    name = format!("{player}-{number}");
                }
                name
            });
            ensure!(!names.contains(&name), "two players are named `{name}`");
            names.push(name);
        }
        Ok(Self { players, names })
    }

    /// Applies `NAME=PATH`.
    pub fn set_folder(&mut self, text: &str) -> anyhow::Result<()> {
        let (player, folder) = self.find(text, "NAME=PATH", |rest| rest.strip_prefix('='))?;
        player.start_in(Path::new(folder))
    }

    /// Applies `NAME.KEY=VALUE`.
    pub fn set_option(&mut self, text: &str) -> anyhow::Result<()> {
        ensure!(!text.contains(['\n', '\r']), "an option must be one line");
        let (player, (key, value)) = self.find(text, "NAME.KEY=VALUE", |rest| {
            rest.strip_prefix('.')?.split_once('=').filter(|(key, _)| !key.trim().is_empty())
        })?;
        player.add_option(EngineOption { key: key.trim().into(), value: value.trim().into() })
    }

    /// The player with the longest name that `text` starts with, and after which `parse` reads the rest.
    fn find<'a, T>(
        &mut self,
        text: &'a str,
        form: &str,
        parse: impl Fn(&'a str) -> Option<T>,
    ) -> anyhow::Result<(&mut PlayerSpec, T)> {
        let fits = self.names.iter().zip(&mut self.players).filter_map(|(name, player)| {
            Some((name.len(), player, parse(text.strip_prefix(name.as_str())?)?))
        });
        let longest = fits.max_by_key(|fit| fit.0).map(|(_, player, value)| (player, value));
        longest
            .with_context(|| format!("expected {form}, for one of `{}`", self.names.join("`, `")))
    }

    /// Respells the names if the labels of saved games would not give them back, as with `a v b`.
    /// Returns each name that changed, and what it is now.
    pub fn fit_labels(&mut self) -> anyhow::Result<Vec<(String, String)>> {
        if fit_labels(&self.names) {
            return Ok(Vec::new());
        }
        let respelled = self.names.iter().map(|name| player::respelled(name)).collect();
        let changes = std::mem::replace(&mut self.names, respelled).into_iter();
        ensure!(fit_labels(&self.names), "saved games could not tell these players' names apart");
        Ok(changes.zip(self.names.clone()).filter(|(old, new)| old != new).collect())
    }
}

fn fit_labels(names: &[String]) -> bool {
    let others = |player| (0..names.len()).filter(move |&other| other != player);
    (0..names.len()).all(|x| others(x).all(|o| Tags::can_label([&names[x], &names[o]])))
}
