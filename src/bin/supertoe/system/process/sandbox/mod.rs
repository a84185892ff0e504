//! Keeps a program to an environment and to files that are chosen for it.

mod grants;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod walls;

use std::ffi::OsString;
use std::io;
use std::process::Command;

pub use grants::Grants;
use walls::Walls;

#[derive(Debug)]
pub struct Sandbox {
    variables: Vec<(OsString, OsString)>,
    walls: Option<Walls>,
}

impl Sandbox {
    /// What this system lets a program do in spite of its sandbox, if anything.
    pub fn shortfall() -> Option<&'static str> {
        walls::shortfall()
    }

    /// The `grants` are worked out only if this system can hold a program to them.
    pub fn new(
        variables: Vec<(OsString, OsString)>,
        grants: impl FnOnce() -> Grants,
    ) -> io::Result<Self> {
        Ok(Self { variables, walls: Walls::new(grants)? })
    }

    /// Calls `spawn` so that the `command` starts inside.
    pub(super) fn start<T: Send>(
        &self,
        mut command: Command,
        spawn: impl FnOnce(Command) -> io::Result<T> + Send,
    ) -> io::Result<T> {
        command.env_clear().envs(self.variables.iter().cloned());
        match &self.walls {
            Some(walls) => walls.enter(|| spawn(command)),
            None => spawn(command),
        }
    }
}
