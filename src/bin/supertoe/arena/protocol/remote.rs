//! Another program as a player: started when it is needed, and afresh after a forfeit.

use std::sync::Arc;

use anyhow::Context;
use supertoe::{Position, Square};

use super::forfeit::NoMove;
use super::interface::Protocol;
use super::link::{Link, TimeControl};
use crate::system::process::{Launcher, Log, Program};

pub struct Remote {
    protocol: &'static Protocol,
    program: Program,
    control: TimeControl,
    log: Log,
    link: Option<Link>,
    /// The game up to and with the program's last move, or `None` between games.
    known: Option<Vec<Square>>,
    // Dropping the launcher kills whatever is still running, so this field must be dropped last.
    launcher: Arc<Launcher>,
}

impl Remote {
    pub fn new(
        protocol: &'static Protocol,
        program: Program,
        control: TimeControl,
        launcher: Arc<Launcher>,
        log: Log,
    ) -> Self {
        Self { protocol, program, control, log, link: None, known: None, launcher }
    }

    /// Asks for a move, and checks that it is legal. A position that does not follow from the
    /// program's last move begins a new game.
    pub fn choose(&mut self, position: &Position) -> Result<Square, NoMove> {
        let (protocol, moves) = (self.protocol, position.record().moves());
        let before = moves.split_last().map(|(_, before)| before);
        let follows = before.is_some() && before == self.known.as_deref();
        if !follows {
            self.end_game();
        }
        let mut link = self.link.take().map_or_else(|| self.start(), Ok).map_err(NoMove::Fatal)?;
        let begun = if follows { Ok(()) } else { (protocol.begin_game)(&mut link, position) };
        match begun.and_then(|()| (protocol.ask)(&mut link, position, follows)) {
            Ok(square) => {
                (self.link, self.known) = (Some(link), Some([moves, &[square]].concat()));
                Ok(square)
            }
            Err(mut failure) => {
                self.known = None;
                if let NoMove::Forfeit(forfeit) = &mut failure {
                    forfeit.stderr = link.conversation.abort();
                }
                Err(failure)
            }
        }
    }

    pub fn end_game(&mut self) {
        self.known = None;
        self.link.take_if(|_| self.protocol.farewell.is_none());
    }

    fn start(&self) -> anyhow::Result<Link> {
        let conversation = self.launcher.converse(&self.program, &self.log);
        let cannot = || format!("can't start {}", self.program.command_line(None));
        Ok(Link::new(conversation.with_context(cannot)?, self.control))
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        if let Some((link, farewell)) = self.link.take().zip(self.protocol.farewell) {
            link.conversation.take_leave(farewell.into());
        }
    }
}
