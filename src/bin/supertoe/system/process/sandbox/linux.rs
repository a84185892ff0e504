//! Confinement by Landlock. It binds one thread and all that this starts, so each program is started
//! from a thread that does nothing else.

use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::grants::Grants;

/// The newest rights that are asked for. An older kernel enforces those that it knows.
const RIGHTS: ABI = ABI::V9;

#[derive(Debug)]
pub struct Walls(RulesetCreated);

fn has_landlock(version: ABI) -> bool {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    rules.handle_access(AccessFs::from_all(version)).and_then(Ruleset::create).is_ok()
}

pub fn shortfall() -> Option<&'static str> {
    if !has_landlock(ABI::V1) {
        Some("read and change any file that you can, as this kernel has no Landlock")
    } else if !has_landlock(ABI::V3) {
        Some("empty any file that you can, as Landlock prevents that only from Linux 6.2")
    } else {
        None
    }
}

impl Walls {
    /// Returns `None` if this kernel has no Landlock.
    pub fn new(grants: impl FnOnce() -> Grants) -> io::Result<Option<Self>> {
        if !has_landlock(ABI::V1) {
            return Ok(None);
        }
        // The thread that starts a program is inside its walls, but shares our memory and environment.
        // This keeps the program from looking into it.
        set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        rules(&grants()).map(|rules| Some(Self(rules))).map_err(io::Error::other)
    }

    pub fn enter<T: Send>(&self, spawn: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        let rules = self.0.try_clone()?;
        let inside = || {
            // Root's capabilities could bypass Landlock. Only the one to use any owner's files is kept.
            let mut powers = capabilities(None)?;
            powers.effective &= CapabilitySet::DAC_OVERRIDE;
            powers.permitted &= CapabilitySet::DAC_OVERRIDE;
            powers.inheritable = CapabilitySet::empty();
            set_capabilities(None, powers)?;
            rules.restrict_self().map_err(io::Error::other)?;
            spawn()
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().spawn_scoped(scope, inside)?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

fn rules(grants: &Grants) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(RIGHTS))?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(&grants.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&grants.readable, AccessFs::from_read(RIGHTS)))?
        .add_rules(path_beneath_rules(&grants.writable, AccessFs::from_all(RIGHTS)))
}
