//! Counts the games of files for their players, and those that can't be counted.

use std::collections::BTreeMap;

use supertoe::opponent::Value;
use supertoe::records::{Content, Entry, Label};
use supertoe::report::Origin;
use supertoe::{Outcome, Parser, Player, Referee};

use super::ranking::Scoreboard;
use crate::arena::saved;
use crate::system::terminal::Messages;
use crate::system::terminal::prose::{counted, describe_contradiction, place};

/// Why a game is left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Players,
    Opponent,
    Result,
}

pub struct Census {
    parser: Parser,
    referee: Referee,
    pub scoreboard: Scoreboard,
    /// How many games were left out for each reason, and the place of the first.
    left_out: BTreeMap<Lack, (usize, String)>,
    pub has_faults: bool,
}

impl Census {
    pub fn new(parser: Parser) -> Self {
        let (referee, scoreboard, left_out) = Default::default();
        Self { parser, referee, scoreboard, left_out, has_faults: false }
    }

    pub fn count(&mut self, entry: Entry<'_>, file: &str, messages: &mut Messages) {
        let mut origin = Origin::new(file, entry.line());
        let (label, outcome) = match entry.read(&mut self.parser) {
            Content::Skipped(skipped) => {
                messages.warning(origin, skipped.warning);
                let Some(label) = saved::label_without_moves(entry.text()) else { return };
                let Some(outcome) = Label::new(&label).stated() else { return };
                (label, Some(outcome))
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
                (game.label.unwrap_or_default().into_owned(), report.outcome.or(game.stated))
            }
        };
        messages.game();
        if let Err(lack) = self.add(Label::new(&label), outcome) {
            self.left_out.entry(lack).or_insert_with(|| (0, place(origin, (1, 1)))).0 += 1;
        }
    }

    fn add(&mut self, label: Label<'_>, outcome: Option<Outcome>) -> Result<(), Lack> {
        let players @ [x, o] = label.players().ok_or(Lack::Players)?;
        if x == o {
            return Err(Lack::Opponent);
        }
        self.scoreboard.add(players, Value::of(outcome.ok_or(Lack::Result)?, Player::X).into());
        Ok(())
    }

    /// A sentence for each reason why games were left out.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.left_out.iter().map(|(lack, (count, first))| {
            let reason = match lack {
                Lack::Players => "whose label is not `A v B`, with just one ` v `",
                Lack::Opponent => "with the same name on both sides",
                Lack::Result => "without a result",
            };
            format!("left out {} {reason}, first at {first}", counted(*count, "game"))
        })
    }
}
