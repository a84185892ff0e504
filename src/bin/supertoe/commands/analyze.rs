//! `supertoe analyze`.

use std::time::Duration;

use supertoe::Variant;
use supertoe::analysis::{Analysis, Row, Standing};
use supertoe::opponent::{Builtin, Value};

use crate::options::game::GameArgs;
use crate::options::start::{self, Empty};
use crate::options::{self, TextOrJson, opponent};
use crate::terminal::analysis;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};

#[derive(Debug, clap::Args)]
pub struct Analyze {
    #[command(flatten)]
    game: GameArgs,

    /// How long to think about each move [default: 100ms, unless --nodes is given]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    /// How many positions to search for each move; without --time, the answer is repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl Analyze {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let game = start::position(&self.game, Empty::Nothing, variant, console)?;
        opponent::check_depth(Builtin::default(), &game)?;
        let analysis = analysis::run(&game, opponent::limits(self.time, self.nodes))?;
        console.say(match self.format {
            TextOrJson::Text => analysis::table(&analysis),
            TextOrJson::Json => json(&analysis),
        })?;
        Ok(Exit::Done)
    }
}

/// An object for each move, with no line ending after the last.
fn json(analysis: &Analysis) -> String {
    let turning_point = analysis.turning_point().map(|row| row.ply);
    let value = |standing: Standing| standing.value().map_or("unknown", Value::name);
    let object = |row: &Row| {
        let Row { ply, square, best, .. } = row;
        format!(
            r#"{{"ply":{ply},"player":"{}","move":"{square}","best":"{best}","before":"{}","after":"{}","blunder":{},"chances_before":{:.3},"chances_after":{:.3},"turning_point":{}}}"#,
            row.player.name(),
            value(row.before),
            value(row.after),
            row.is_blunder(),
            row.before.chances(),
            row.after.chances(),
            turning_point == Some(row.ply),
        )
    };
    analysis.rows.iter().map(object).collect::<Vec<_>>().join("\n")
}
