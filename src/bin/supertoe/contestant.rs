//! A player that is no person: one of the library's opponents, or another program.

use std::ffi::OsStr;
use std::fmt;
use std::sync::Arc;

use anyhow::{Context, bail};
use supertoe::opponent::{Builtin, Limits, Opponent};
use supertoe::{Position, Square, Variant};

use crate::options::opponent;
use crate::process::{Launcher, Log, Program};
use crate::protocol::{NoMove, Protocol, Remote, TimeControl};

/// A player as the user names it: `OPPONENT` or `PROTOCOL:COMMAND`.
#[derive(Clone, Debug)]
pub enum Contestant {
    Builtin(Builtin),
    Program { protocol: Protocol, command: String, program: Program },
}

impl Contestant {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        if let Some(builtin) = Builtin::named(text) {
            return Ok(Self::Builtin(builtin));
        }
        let parts = text.split_once(':');
        let Some((protocol, command)) =
            parts.and_then(|(name, command)| Some((Protocol::named(name)?, command)))
        else {
            let opponents: Vec<_> = Builtin::LIST.iter().map(|builtin| builtin.name()).collect();
            bail!(
                "expected one of {}, or PROTOCOL:COMMAND, where PROTOCOL is one of {}",
                opponents.join(", "),
                Protocol::names()
            );
        };
        let program = Program::parse(OsStr::new(command))?;
        Ok(Self::Program { protocol, command: command.into(), program })
    }

    /// The variant that these players suggest, if any is a program.
    pub fn usual_variant<'a>(players: impl IntoIterator<Item = &'a Self>) -> Option<Variant> {
        let protocol = |player: &Self| match player {
            Self::Builtin(_) => None,
            Self::Program { protocol, .. } => Some(*protocol),
        };
        let spoken: Vec<_> = players.into_iter().filter_map(protocol).collect();
        Protocol::LIST.iter().find(|each| spoken.contains(each)).map(|each| each.default_variant())
    }

    /// Checks that it can play the game of `position`.
    pub fn check(&self, position: &Position) -> anyhow::Result<()> {
        match self {
            Self::Builtin(builtin) => opponent::check(*builtin, position),
            Self::Program { protocol, .. } => {
                protocol.check(position).with_context(|| format!("`{self}` can't play this game"))
            }
        }
    }

    /// Readies it to play. A program is not started until it is asked for a move.
    pub fn seat(&self, control: TimeControl, launcher: &Arc<Launcher>, log: Log) -> Seat {
        match self {
            Self::Builtin(builtin) => {
                let limits =
                    Limits::new().time(control.time).stop_when(launcher.interrupt().flag());
                Seat::Builtin { builtin: *builtin, opponent: builtin.create(0), limits }
            }
            Self::Program { protocol, program, .. } => {
                let remote =
                    Remote::new(*protocol, program.clone(), control, launcher.clone(), log);
                Seat::Program(Box::new(remote))
            }
        }
    }
}

/// An opponent's name, or a program's command.
impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(builtin) => builtin.fmt(f),
            Self::Program { command, .. } => f.pad(&supertoe::escape::controls(command)),
        }
    }
}

/// A contestant that is ready to play.
pub enum Seat {
    Builtin { builtin: Builtin, opponent: Box<dyn Opponent + Send>, limits: Limits },
    Program(Box<Remote>),
}

impl Seat {
    /// Starts an opponent afresh, with its random choices fixed by `seed`.
    pub fn seed(&mut self, seed: u64) {
        if let Self::Builtin { builtin, opponent, .. } = self {
            *opponent = builtin.create(seed);
        }
    }

    /// A legal move.
    pub fn choose(&mut self, position: &Position) -> Result<Square, NoMove> {
        match self {
            Self::Builtin { opponent, limits, .. } => {
                Ok(opponent.reply(position, limits)?.choice.square)
            }
            Self::Program(remote) => remote.choose(position),
        }
    }

    pub fn end_game(&mut self) {
        if let Self::Program(remote) = self {
            remote.end_game();
        }
    }
}
