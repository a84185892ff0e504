//! `supertoe engine`.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use supertoe::Variant;
use supertoe::opponent::Builtin;

use crate::protocol::Protocol;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};
use crate::{engine, options};

/// How the name of a Gomocup engine must begin. Its manager gives it no arguments.
const BRAIN_PREFIX: &str = "pbrain-";

#[derive(Debug, clap::Args)]
pub struct Engine {
    /// The protocol to speak [default: told from the first line]
    #[arg(long, value_name = "P", value_parser = options::one_of(Protocol::LIST))]
    protocol: Option<Protocol>,

    /// Who chooses the moves
    #[arg(long, value_name = "O", default_value_t, value_parser = options::one_of(Builtin::LIST))]
    opponent: Builtin,

    /// The most time for a move [default: what the manager allows; 90ms under codingame]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    /// Make the same random choices as any other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Engine {
    pub fn run(&self, variant: Option<Variant>, console: Console) -> Result<Exit, Failure> {
        let opponent = self.opponent.create(self.seed.unwrap_or_else(options::draw_seed));
        let engine = &mut engine::Engine::start(opponent, self.time, console)?;
        let protocol = if let Some(protocol) = self.protocol {
            protocol
        } else {
            let Some(line) = engine.peek() else { return Ok(Exit::Done) };
            Protocol::opened_with(line).with_context(|| {
                format!(
                    "no protocol begins with `{line}`; --protocol is one of {}",
                    Protocol::names()
                )
            })?
        };
        protocol.serve(engine, variant).map(|()| Exit::Done)
    }
}

/// Puts in this command's name if the binary was started under the name of a Gomocup engine.
pub fn imply(arguments: &mut Vec<OsString>) {
    let name = arguments.first().and_then(|path| Path::new(path).file_name());
    let is_brain =
        name.is_some_and(|name| name.as_encoded_bytes().starts_with(BRAIN_PREFIX.as_bytes()));
    if is_brain && arguments.get(1).is_none_or(|word| word != "engine") {
        arguments.insert(1, "engine".into());
    }
}
