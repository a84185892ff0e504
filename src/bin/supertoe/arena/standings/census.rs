//! Counts the games of files for their players, and those that can't be counted.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;

use supertoe::opponent::Value;
use supertoe::records::{Content, Entry, Label};
use supertoe::report::Origin;
use supertoe::{Outcome, Parser, Player, Referee};

use super::ranking::Scoreboard;
use crate::arena::saved;
use crate::system::terminal::Messages;
use crate::system::terminal::prose::{counted, describe_contradiction, place};
use crate::system::{archive, text};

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
    /// Their number, and the place of the first.
    found: Option<(usize, String)>,
}

impl Copies {
    fn add(&mut self, game: &[u8], origin: Origin<'_>) {
        if !self.comment.is_empty()
            && !self
                .hashes
                .insert(self.hashes.hasher().hash_one((&self.comment, game.trim_ascii())))
        {
            self.found.get_or_insert_with(|| (0, place(origin, (1, 1)))).0 += 1;
        }
        self.comment.clear();
    }
}

pub struct Census {
    parser: Parser,
    referee: Referee,
    pub scoreboard: Scoreboard,
    /// How many games were left out for each reason, and the place of the first.
    left_out: BTreeMap<Lack, (usize, String)>,
    pub has_faults: bool,
    /// How many games each player lost off the board.
    pub forfeits: BTreeMap<String, usize>,
    copies: Copies,
}

impl Census {
    pub fn new(parser: Parser) -> Self {
        let (referee, scoreboard, left_out, forfeits, copies) = Default::default();
        Self { parser, referee, scoreboard, left_out, has_faults: false, forfeits, copies }
    }

    pub fn count(&mut self, entry: Entry<'_>, file: &str, messages: &mut Messages) {
        let mut origin = Origin::new(file, entry.line());
        let (label, on_board, stated) = match entry.read(&mut self.parser) {
            Content::Skipped(skipped) => {
                messages.warning(origin, skipped.warning);
                if entry.text().starts_with(saved::MATCH_COMMENT.as_bytes()) {
                    entry.text().trim_ascii().clone_into(&mut self.copies.comment);
                }
                let Some(label) = archive::label_without_moves(entry.text()) else { return };
                let Some(outcome) = Label::new(&label).stated() else { return };
                (label, None, Some(outcome))
            }
            Content::Game(game) => {
                messages.warning(origin, game.warning);
                let Ok(record) = game.record.inspect_err(|error| messages.fault(origin, error))
                else {
                    self.has_faults = true;
                    return;
                };
                let report = self.referee.judge(record);
                origin.stated = game.stated;
                if let Some(message) = describe_contradiction(origin, report) {
                    messages.add(|| message);
                }
                let label = text::with_plain_spaces(&game.label.unwrap_or_default());
                let stated = game.stated.or(Label::new(&label).stated());
                (label, report.outcome, stated)
            }
        };
        messages.game();
        self.copies.add(entry.text(), origin);
        if let Err(lack) = self.add(Label::new(&label), on_board, stated) {
            self.left_out.entry(lack).or_insert_with(|| (0, place(origin, (1, 1)))).0 += 1;
        }
    }

    fn add(
        &mut self,
        label: Label<'_>,
        on_board: Option<Outcome>,
        stated: Option<Outcome>,
    ) -> Result<(), Lack> {
        let players @ [x, o] = label.players().ok_or(Lack::Players)?;
        if x == o {
            return Err(Lack::Opponent);
        }
        let outcome = on_board.or(stated).ok_or(Lack::Result)?;
        self.scoreboard.add(players, Value::of(outcome, Player::X).into());
        if let (None, Outcome::Won(winner)) = (on_board, outcome) {
            *self.forfeits.entry(players[winner.other() as usize].into()).or_default() += 1;
        }
        Ok(())
    }

    /// A sentence for each reason why games were left out, and one on copies.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let copies = self.copies.found.iter().map(|(count, first)| {
            format!(
                "counted {} again that a match had saved before, first at {first}",
                counted(*count, "game")
            )
        });
        let left_out = self.left_out.iter().map(|(lack, (count, first))| {
            let reason = match lack {
                Lack::Players => "whose label is not `A v B`, with just one ` v `",
                Lack::Opponent => "with the same name on both sides",
                Lack::Result => "without a result",
            };
            format!("left out {} {reason}, first at {first}", counted(*count, "game"))
        });
        left_out.chain(copies)
    }
}
