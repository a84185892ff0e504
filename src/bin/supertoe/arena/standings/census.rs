//! Counts the games of files for their players, and those that can't be counted.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;

use supertoe::message::counted;
use supertoe::opponent::Value;
use supertoe::ratings::Scoreboard;
use supertoe::records::Entry;
use supertoe::report::Origin;
use supertoe::{BatchReferee, Ending, Game, Outcome, Player, caption};

use crate::system::terminal::Messages;
use crate::system::terminal::prose::Occurrences;

/// The start of the comments that identify a match and number its saved games.
pub const MATCH_COMMENT: &str = "# match ";

/// How many of a match's games are remembered to find copies. That takes 9 MiB.
const REMEMBERED_GAMES: usize = 900_000;

/// Why a game is left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Players,
    Opponent,
    Result,
}

/// Finds the games that a match has saved twice, by their lines and the comments that number them.
#[derive(Default)]
struct Copies {
    comment: Vec<u8>,
    hashes: HashSet<u64>,
    found: Occurrences,
}

impl Copies {
    fn add(&mut self, game: &[u8], origin: Origin<'_>) {
        if self.comment.is_empty() {
            return;
        }
        let hash = self.hashes.hasher().hash_one((&self.comment, game.trim_ascii()));
        if self.hashes.contains(&hash) {
            self.found.add(origin);
        } else if self.hashes.len() < REMEMBERED_GAMES {
            self.hashes.insert(hash);
        }
        self.comment.clear();
    }
}

/// The games that count, what else is known of their players, and the games that are left out.
#[derive(Default)]
pub struct Census {
    pub scoreboard: Scoreboard,
    /// How many games each player lost by forfeit or resignation.
    pub given_up: BTreeMap<String, usize>,
    /// The names from labels that could hold a title or a remark, and whether each played X and O.
    suspects: BTreeMap<String, [bool; 2]>,
    left_out: BTreeMap<Lack, Occurrences>,
    copies: Copies,
    pub has_faults: bool,
}

impl Census {
    pub fn count(
        &mut self,
        entry: Entry<'_>,
        referee: &mut BatchReferee,
        file: &str,
        messages: &mut Messages,
    ) {
        let origin = Origin::new(file, entry.line());
        match messages.about(origin, &entry.read(referee)) {
            Some(Ok(game)) => {
                self.copies.add(entry.text(), origin);
                if let Err(lack) = self.add(game) {
                    self.left_out.entry(lack).or_default().add(origin);
                }
            }
            Some(Err(_)) => self.has_faults = true,
            None if entry.text().starts_with(MATCH_COMMENT.as_bytes()) => {
                entry.text().trim_ascii().clone_into(&mut self.copies.comment);
            }
            None => {}
        }
    }

    /// A sentence for each reason why games were left out, one on copies, and one on names.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let copies = self.copies.found.games().map(|(games, first)| {
            format!("counted {games} again that a match had saved before, first at {first}")
        });
        let left_out = self.left_out.iter().filter_map(|(lack, games)| {
            let reason = match lack {
                Lack::Players => "without two players, such as a label `A v B` gives",
                Lack::Opponent => "with the same name on both sides",
                Lack::Result => "without a result",
            };
            let (games, first) = games.games()?;
            Some(format!("left out {games} {reason}, first at {first}"))
        });
        left_out.chain(copies).chain(self.note_on_names())
    }

    fn add(&mut self, game: &Game<'_>) -> Result<(), Lack> {
        let players = game.players().ok_or(Lack::Players)?;
        let players @ [x, o] = players.each_ref().map(|name| &**name);
        if x == o {
            return Err(Lack::Opponent);
        }
        for (side, name) in players.into_iter().enumerate() {
            if game.tags().has_players_only_in_label()
                && (name.contains(": ") || name.contains("; "))
            {
                self.suspects.entry(name.into()).or_default()[side] = true;
            }
        }
        let result = game.result().ok_or(Lack::Result)?;
        self.scoreboard.add(players, Value::of(result, Player::X).into());
        if let (Some(Ending::Resignation | Ending::Forfeit), Outcome::Won(winner)) =
            (game.ending(), result)
        {
            *self.given_up.entry(players[winner.other() as usize].into()).or_default() += 1;
        }
        Ok(())
    }

    /// Says so if a title or a remark seems to have become part of a name.
    fn note_on_names(&self) -> Option<String> {
        let mut names = self.suspects.iter().filter(|(_, sides)| **sides != [true; 2]);
        let first = caption::player(names.next()?.0);
        let others = match names.count() {
            0 => String::new(),
            count => format!(", and of {} like it", counted(count, "more name")),
        };
        Some(format!(
            "a title or a remark seems to have become part of the name `{first}`{others}: all of a \
             label `A v B` is taken for the two names"
        ))
    }
}
