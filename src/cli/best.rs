//! `supertoe best`.

use std::time::Duration;

use anyhow::anyhow;
use supertoe::Variant;

use super::computer::{Computer, Settings};
use super::console::Console;
use super::failure::{Exit, Failure};
use super::game::GameArgs;
use super::options::{self, TextOrJson};
use super::start::{self, Empty};
use crate::report::value_name;

#[derive(Debug, clap::Args)]
pub struct Best {
    #[command(flatten)]
    game: GameArgs,

    /// The depth of an empty nested board, 1 to 3 [default: 2]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,

    /// Who chooses the move
    #[arg(long, value_name = "O", value_enum, default_value_t)]
    opponent: Computer,

    /// How long to think, such as 100ms or 2s [default: 1s, unless --nodes is given]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    /// How many positions to search; with --seed and no --time, the answer is repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// Make the same random choices as any other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How to write the move; JSON adds the position's value
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl Best {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let position = start::position(&self.game, Empty::NoGame, variant, self.depth, console)?;
        start::check_searchable(&position)?;
        self.opponent.check(&position)?;
        let seed = self.seed.unwrap_or_else(options::draw_seed);
        let settings = Settings { seed, time: self.time, nodes: self.nodes, ..Settings::default() };
        let mut opponent = self.opponent.create(&settings);
        let choice = opponent.choose(&position).map_err(|refusal| {
            Failure::Unanswerable(anyhow!("there is no move to make: {refusal}"))
        })?;
        let (square, value) = (choice.square, value_name(choice.value));
        match self.format {
            TextOrJson::Text => console.say(square),
            TextOrJson::Json => {
                console.say(format_args!(r#"{{"move":"{square}","value":"{value}"}}"#))
            }
        }
        .map(|()| Exit::Done)
    }
}
