//! The file of a match's games, from which the match can be resumed.

mod claim;
mod identity;
mod scan;

use std::path::Path;

use anyhow::{bail, ensure};

use crate::arena::tournament::game::FinishedGame;
use crate::arena::tournament::plan::Plan;
use crate::arena::tournament::results::Results;
use crate::system::append::{self, Appender};
use claim::Claim;
use identity::Identity;
use scan::{Findings, Tear};

pub struct Journal {
    appender: Appender,
    /// The match's identity and this process's claim on it, if it can be resumed.
    identity: Option<(Identity, Claim)>,
}

impl Journal {
    /// Opens the file for a new match. It can be resumed if it is given its `plan`.
    pub fn begin(path: &Path, plan: Option<&Plan>, on_wait: impl FnOnce()) -> anyhow::Result<Self> {
        let mut appender = Appender::open(path)?;
        let identity = plan.filter(|_| appender.is_file()).map(Identity::of);
        if let Some(identity) = &identity {
            appender.append(&identity.header(), on_wait)?;
        }
        let claim = identity.as_ref().map(|identity| Claim::new(&identity.id, path));
        Ok(Self { appender, identity: identity.zip(claim) })
    }

    /// Opens the file, and counts its games of this match in `results`.
    pub fn resume(
        path: &Path,
        plan: &Plan,
        results: &mut Results,
        on_wait: impl Fn(),
    ) -> anyhow::Result<(Self, Findings)> {
        let (mut appender, identity) = (Appender::reopen(path)?, Identity::of(plan));
        let file = &*path.to_string_lossy();
        ensure!(appender.is_file(), "--resume needs a file to read, and {file} is none");
        let claim = Claim::new(&identity.id, path);
        ensure!(
            !claim.is_taken,
            "this match is still being played, by another process that saves to {file}"
        );
        let mut found = scan::read(path, plan, &identity, results, appender.has_unfinished_line())?;
        if !found.has_match {
            found.other_match.take().map_or(Ok(()), |message| bail!(message))?;
            appender.append(&identity.header(), &on_wait)?;
        }
        // A kill can leave part of a line, which might read as another game or name another player.
        if let Some(tear) = &found.tear {
            appender.drop_unfinished_line()?;
            if let Tear::AfterMoves(line) = tear {
                appender.append(line, &on_wait)?;
            }
        }
        Ok((Self { appender, identity: Some((identity, claim)) }, found))
    }

    pub fn can_resume(&self) -> bool {
        self.identity.is_some()
    }

    /// Saves a game and its comment in one write.
    pub fn save(
        &mut self,
        plan: &Plan,
        game: &FinishedGame,
        on_wait: impl FnOnce(),
    ) -> anyhow::Result<()> {
        let comment = self.identity.as_ref().map(|(it, _)| it.game(game.fixture.number) + "\n");
        let line = append::line(&game.saved(plan));
        self.appender.append(&(comment.unwrap_or_default() + &line), on_wait).map(drop)
    }
}
