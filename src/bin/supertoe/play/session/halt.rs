//! Why a match ends before its last round does.

use crate::system::terminal::Failure;

pub enum Halt {
    /// The person said so, or the input ended.
    Quit,
    Failed(Failure),
}

impl Halt {
    /// Joins how some play ended with how the words after it were `written`. The first failure
    /// counts, even if the person quit.
    pub fn after(played: Result<(), Self>, written: Result<(), Failure>) -> Result<(), Self> {
        match played {
            Err(Self::Failed(_)) => played,
            _ => written.map_err(Self::Failed).and(played),
        }
    }
}

impl<E: Into<Failure>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
