//! `supertoe engine`.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use supertoe::opponent::Builtin;
use supertoe::{Variant, escape};

use super::protocol::{self, Engine, Output, Protocol};
use crate::cli::options::{self, SeedArgs};
use crate::system::terminal::{Console, Exit, Failure, console, streams};

/// How the name of a Gomocup engine must begin. Its manager gives it no arguments.
const BRAIN_PREFIX: &str = "pbrain-";

#[derive(Debug, clap::Args)]
pub struct EngineArgs {
    /// The protocol to speak [default: told from the first line]
    #[arg(long, value_name = "P", value_parser = options::one_of(protocol::LIST))]
    protocol: Option<&'static Protocol>,

    /// Who chooses the moves
    #[arg(long, value_name = "O", default_value_t, value_parser = options::one_of(Builtin::LIST))]
    opponent: Builtin,

    /// The most time for a move [default: what the manager allows, or else 1s; codingame: 90ms]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    #[command(flatten)]
    seed: SeedArgs,
}

impl EngineArgs {
    pub fn run(&self, variant: Option<Variant>, console: Console) -> Result<Exit, Failure> {
        let opponent = self.opponent.create(self.seed.seed());
        let stdin = streams::stdin().context("can't read stdin")?;
        let engine = &mut Engine::start(opponent, self.time, stdin, Box::new(console))?;
        let protocol = self.protocol.map(Ok).or_else(|| engine.peek().map(protocol::opened_with));
        let Some(protocol) = protocol.transpose()? else { return Ok(Exit::Done) };
        (protocol.serve)(engine, variant.unwrap_or_else(protocol.default_variant))
            .map(|()| Exit::Done)
    }
}

/// Each line may repeat part of the input, whose control characters must not start another line.
impl Output for Console {
    fn send(&self, line: &str) -> Result<(), Failure> {
        Ok(console::print(format!("{}\n", escape::controls(line)).as_bytes())?)
    }

    fn error(&self, error: &anyhow::Error) {
        Console::error(*self, escape::controls(&format!("{error:#}")));
    }
}

/// Inserts `engine` into the arguments if the binary was started under a Gomocup engine's name.
pub fn imply_engine(arguments: &mut Vec<OsString>) {
    let name = arguments.first().and_then(|path| Path::new(path).file_name());
    let is_brain =
        name.is_some_and(|name| name.as_encoded_bytes().starts_with(BRAIN_PREFIX.as_bytes()));
    if is_brain && arguments.get(1).is_none_or(|word| word != "engine") {
        arguments.insert(1, "engine".into());
    }
}
