//! `supertoe best`.

use std::time::Duration;

use anyhow::anyhow;
use supertoe::Variant;
use supertoe::opponent::{Builtin, Choice, Value};

use crate::options::set_up::SetUpArgs;
use crate::options::start::Empty;
use crate::options::{self, TextOrJson, opponent, reading};
use crate::terminal::caption;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};

/// The chances of an opponent that makes no estimate.
const EVEN: f64 = 0.5;

#[derive(Debug, clap::Args)]
pub struct Best {
    #[command(flatten)]
    start: SetUpArgs,

    /// Who chooses the move
    #[arg(long, value_name = "O", default_value_t, value_parser = options::one_of(Builtin::LIST))]
    opponent: Builtin,

    /// How long to think, such as 100ms or 2s [default: 1s, unless --nodes is given]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    /// How many positions to search; with --seed and no --time, the answer is repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// Make the same random choices as any other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How to write the move; JSON adds the position's value and the expected moves
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl Best {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let position = self.start.position(Empty::NoGame, variant, console)?;
        let notation = self.start.game.reading.notation;
        reading::check(notation, &position)?;
        opponent::check_depth(self.opponent, &position)?;
        opponent::check(self.opponent, &position)?;
        let mut player = self.opponent.create(self.seed.unwrap_or_else(options::draw_seed));
        let reply = player
            .reply(&position, &opponent::limits(self.time, self.nodes))
            .map_err(|error| Failure::Unanswerable(anyhow!("there is no move to make: {error}")))?;
        let Choice { square, value, chances, .. } = reply.choice;
        let name = |square| caption::written(notation, &position, square);
        let (chosen, value) = (name(square), value.map_or("unknown", Value::name));
        console.say(match self.format {
            TextOrJson::Text => chosen,
            TextOrJson::Json => format!(
                r#"{{"move":"{chosen}","value":"{value}","chances":{:.3},"nodes":{},"line":{}}}"#,
                chances.unwrap_or(EVEN),
                reply.nodes,
                reply.principal_variation.into_iter().map(name).collect::<serde_json::Value>(),
            ),
        })?;
        Ok(Exit::Done)
    }
}
