//! The players of a match, and their names.

use anyhow::ensure;
use supertoe::escape;

use crate::contestant::Contestant;
use crate::protocol::TimeControl;

/// A player as the command line has it.
#[derive(Clone, Debug)]
pub struct Entry {
    name: Option<String>,
    pub contestant: Contestant,
}

impl Entry {
    /// Parses `[NAME=]OPPONENT` or `[NAME=]PROTOCOL:COMMAND`.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let Some((name, player)) = text.split_once('=').filter(|(name, _)| !name.contains(':'))
        else {
            return Ok(Self { name: None, contestant: Contestant::parse(text)? });
        };
        let name = escape::controls(name.trim()).into_owned();
        ensure!(!name.is_empty(), "the name before `=` is empty");
        Ok(Self { name: Some(name), contestant: Contestant::parse(player)? })
    }
}

pub struct Entrant {
    /// It is unique, and has no control characters.
    pub name: String,
    pub contestant: Contestant,
    pub control: TimeControl,
}

impl Entrant {
    /// Names the players. One without a name is called as it is written, with a number if need be.
    pub fn enter(
        entries: &[Entry],
        controls: impl Iterator<Item = TimeControl>,
    ) -> anyhow::Result<Vec<Self>> {
        let mut entrants = Vec::<Self>::new();
        for (Entry { name, contestant }, control) in entries.iter().cloned().zip(controls) {
            let is_entered = |name: &str| entrants.iter().any(|entrant| entrant.name == name);
            let is_given =
                |name: &str| entries.iter().any(|entry| entry.name.as_deref() == Some(name));
            let name = name.unwrap_or_else(|| {
                let (mut name, mut number) = (contestant.to_string(), 1);
                while is_entered(&name) || is_given(&name) {
                    number += 1;
                    name = format!("{contestant}-{number}");
                }
                name
            });
            ensure!(!is_entered(&name), "two players are named `{name}`");
            entrants.push(Self { name, contestant, control });
        }
        Ok(entrants)
    }
}
