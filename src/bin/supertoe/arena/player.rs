//! A player that is no person: one of the library's opponents, or another program.

use std::ffi::OsStr;
use std::fmt;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};
use supertoe::opponent::{Builtin, Limits, Opponent};
use supertoe::{Position, Square, Variant, escape};

use super::protocol::{self, NoMove, Protocol, Remote, TimeControl};
use crate::system::process::{Launcher, Log, Program};

/// A player as the user specifies it.
#[derive(Clone, Debug)]
pub struct PlayerSpec {
    /// The name that the user gave it, with no control characters.
    pub name: Option<String>,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Builtin(Builtin),
    Program { protocol: &'static Protocol, command: String, program: Program },
}

impl PlayerSpec {
    /// Parses `OPPONENT` or `PROTOCOL:COMMAND`.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        if let Some(builtin) = Builtin::named(text) {
            return Ok(builtin.into());
        }
        let with_command = |&protocol: &&'static Protocol| {
            Some((protocol, text.strip_prefix(protocol.name)?.strip_prefix(':')?))
        };
        let Some((protocol, command)) = protocol::LIST.iter().find_map(with_command) else {
            let opponents: Vec<_> = Builtin::LIST.iter().map(|builtin| builtin.name()).collect();
            bail!(
                "expected one of {}, or PROTOCOL:COMMAND, where PROTOCOL is one of {}",
                opponents.join(", "),
                protocol::names()
            );
        };
        let program = Program::parse(OsStr::new(command))?;
        Ok(Self { name: None, kind: Kind::Program { protocol, command: command.into(), program } })
    }

    /// As [`parse`](Self::parse), with an optional `NAME=` in front.
    pub fn parse_named(text: &str) -> anyhow::Result<Self> {
        let named = text.split_once('=').filter(|(name, _)| !name.contains(':'));
        let Some((name, player)) = named else { return Self::parse(text) };
        let name = escape::controls(name.trim()).into_owned();
        ensure!(!name.is_empty(), "the name before `=` is empty");
        Ok(Self { name: Some(name), ..Self::parse(player)? })
    }

    /// The default variant of the first protocol that one of `players` speaks, if any is a program.
    pub fn usual_variant(players: &[Self]) -> Option<Variant> {
        let speaks = |player: &Self, name| matches!(player.kind, Kind::Program { protocol, .. } if protocol.name == name);
        let mut all = protocol::LIST.iter();
        let spoken = all.find(|each| players.iter().any(|player| speaks(player, each.name)));
        spoken.map(|protocol| (protocol.default_variant)())
    }

    /// Checks that it can play the game of `position`.
    pub fn check(&self, position: &Position) -> anyhow::Result<()> {
        let checked = match self.kind {
            Kind::Builtin(builtin) => builtin.create(0).accepts(position).map_err(Into::into),
            Kind::Program { protocol, .. } if (protocol.carries)(position) => Ok(()),
            Kind::Program { protocol: Protocol { name, games, .. }, .. } => Err(anyhow!(
                "the {name} protocol can't carry {}: it is for {games}",
                position.variant()
            )),
        };
        checked.with_context(|| format!("`{self}` can't play this game"))
    }

    /// Readies it to play. A program's process is not started until it is asked for a move.
    pub fn start(&self, control: TimeControl, launcher: &Arc<Launcher>, log: Log) -> RunningPlayer {
        match &self.kind {
            &Kind::Builtin(builtin) => {
                let limits =
                    Limits::new().time(control.time).stop_when(launcher.interrupt().flag());
                RunningPlayer::Builtin { builtin, opponent: builtin.create(0), limits }
            }
            Kind::Program { protocol, program, .. } => {
                let remote = Remote::new(protocol, program.clone(), control, launcher.clone(), log);
                RunningPlayer::Program(Box::new(remote))
            }
        }
    }
}

impl From<Builtin> for PlayerSpec {
    fn from(builtin: Builtin) -> Self {
        Self { name: None, kind: Kind::Builtin(builtin) }
    }
}

/// An opponent's name, or a program's command.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Builtin(builtin) => builtin.fmt(f),
            Kind::Program { command, .. } => f.pad(&escape::controls(command)),
        }
    }
}

/// A player that can be asked for moves.
pub enum RunningPlayer {
    Builtin { builtin: Builtin, opponent: Box<dyn Opponent + Send>, limits: Limits },
    Program(Box<Remote>),
}

impl RunningPlayer {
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
