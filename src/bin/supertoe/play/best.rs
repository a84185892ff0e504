//! `supertoe best`.

use anyhow::anyhow;
use supertoe::Variant;
use supertoe::opponent::{Builtin, Candidate};

use super::{analysis, json};
use crate::cli::options::{self, Empty, LimitArgs, SeedArgs, SetUpArgs, TextOrJson, TopArgs};
use crate::system::terminal::prose::{aligned, check_notation, move_name, move_names};
use crate::system::terminal::{Console, Exit, Failure, console};

#[derive(Debug, clap::Args)]
#[command(mut_arg("moves", options::start::optional))]
pub struct BestArgs {
    #[command(flatten)]
    start: SetUpArgs,

    /// Who chooses the move
    #[arg(long, value_name = "O", default_value_t, value_parser = options::one_of(Builtin::LIST))]
    opponent: Builtin,

    #[command(flatten)]
    limits: LimitArgs<1000>,

    #[command(flatten)]
    top: TopArgs,

    #[command(flatten)]
    seed: SeedArgs,

    /// How to write the move; JSON adds the position's value and the expected moves
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl BestArgs {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let position = self.start.position(Empty::NoGameOrPipe, variant, console)?;
        let notation = self.start.game.reading.notation();
        check_notation(notation, &position)?;
        analysis::check(self.opponent, &position)?;
        let limits = self.top.within(self.limits.limits());
        let reply = self.opponent.create(self.seed.seed()).reply(&position, &limits);
        let reply = reply
            .map_err(|error| Failure::Unanswerable(anyhow!("there is no move to make: {error}")))?;
        let (name, with_candidates) =
            (&|square| move_name(notation, &position, square), limits.candidates.is_some());
        match self.format {
            TextOrJson::Text if with_candidates => {
                let row = |it: Candidate| {
                    let line = move_names(notation, &position, &it.line[1..]);
                    vec![name(it.square), analysis::candidate_cell(&it), line]
                };
                let rows: Vec<_> = reply.candidates().map(row).collect();
                console.out(aligned(&rows, &[0, 2]).join("\n"))?;
            }
            TextOrJson::Text => console.out(name(reply.choice.square))?,
            TextOrJson::Json => console::print_json([json::reply(&reply, with_candidates, name)])?,
        }
        Ok(Exit::Done)
    }
}
