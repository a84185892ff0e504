//! Another program as a player: started when it is needed, and afresh after a forfeit.

use std::sync::Arc;

use anyhow::Context;
use supertoe::{Position, Square};

use super::control::{Clocks, TimeControl};
use super::forfeit::{Cause, NoMove};
use super::interface::{EngineOption, Manager, Protocol, Turn};
use super::link::{Link, Warning};
use crate::system::process::{Launcher, Log, Program};

/// How to start a program, and to talk to it.
#[derive(Clone, Debug)]
pub struct RemoteSpec {
    pub protocol: &'static Protocol,
    pub program: Program,
    pub options: Vec<EngineOption>,
}

struct Process {
    link: Link,
    manager: Box<dyn Manager + Send>,
}

pub struct Remote {
    spec: RemoteSpec,
    control: TimeControl,
    log: Log,
    process: Option<Process>,
    /// The game up to and with the program's last move, or `None` between games.
    known: Option<Vec<Square>>,
    /// The warnings of the game at hand.
    warnings: Vec<Warning>,
    // Dropping the launcher kills whatever is still running, so this field must be dropped last.
    launcher: Arc<Launcher>,
}

impl Remote {
    pub fn new(spec: RemoteSpec, control: TimeControl, launcher: Arc<Launcher>, log: Log) -> Self {
        Self { spec, control, log, process: None, known: None, warnings: Vec::new(), launcher }
    }

    /// Asks for a move, checks that it is legal, and presses the clock. A position that does not
    /// follow from the program's last move begins a new game.
    pub fn choose(&mut self, position: &Position, clocks: &mut Clocks) -> Result<Square, NoMove> {
        let moves = position.record().moves();
        let known = self.known.take();
        let follows =
            moves.split_last().is_some_and(|(_, before)| Some(before) == known.as_deref());
        let mut answer = self.ask(Turn { position, clocks, follows });
        if let Some(Process { link, .. }) = &mut self.process {
            self.warnings.append(&mut link.warnings);
            clocks.press(position.turn(), link.thinking_time());
        }
        match &mut answer {
            Ok(square) => self.known = Some([moves, &[*square]].concat()),
            Err(failure) => {
                if let (Some(process), NoMove::Forfeit(forfeit)) = (self.process.take(), failure) {
                    forfeit.stderr = process.link.conversation.abort();
                }
            }
        }
        answer
    }

    fn ask(&mut self, turn: Turn<'_>) -> Result<Square, NoMove> {
        if let Some(Process { link, manager }) = &mut self.process
            && (turn.follows || manager.restart(link, turn.position)?)
        {
            return manager.ask(link, turn);
        }
        self.dismiss();
        self.launch((self.spec.protocol.manager)(&self.spec.options), turn)
    }

    /// Starts a new process under `manager`, and asks it for a move.
    fn launch(
        &mut self,
        manager: Box<dyn Manager + Send>,
        turn: Turn<'_>,
    ) -> Result<Square, NoMove> {
        let program = &self.spec.program;
        let cannot = || format!("can't start {}", program.command_line(None));
        let conversation = self.launcher.converse(program, &self.log).with_context(cannot);
        let link = Link::new(conversation.map_err(NoMove::Fatal)?, self.control);
        let Process { link, manager } = self.process.insert(Process { link, manager });
        match (manager.start(link, turn.position), manager.plainer()) {
            (Ok(()), _) => manager.ask(link, turn),
            (Err(NoMove::Forfeit(forfeit)), Some(plainer)) if forfeit.cause == Cause::Crash => {
                self.process.take().map(|crashed| crashed.link.conversation.abort());
                self.launch(plainer, turn)
            }
            (Err(failure), _) => Err(failure),
        }
    }

    /// Ends a game, and returns its warnings.
    pub fn end_game(&mut self) -> Vec<Warning> {
        self.known = None;
        if self.spec.protocol.farewell.is_none() {
            self.dismiss();
        }
        std::mem::take(&mut self.warnings)
    }

    fn dismiss(&mut self) {
        if let Some((process, farewell)) = self.process.take().zip(self.spec.protocol.farewell) {
            process.link.conversation.take_leave(farewell.into());
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.dismiss();
    }
}
