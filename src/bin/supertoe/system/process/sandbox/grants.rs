//! What a program in a sandbox may do with files.

use std::path::PathBuf;

/// A folder stands for all that is in it.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux can enforce them"))]
pub struct Grants {
    /// The names in these may be read.
    pub listable: Vec<PathBuf>,
    /// These may be read and run.
    pub readable: Vec<PathBuf>,
    /// These may also be changed.
    pub writable: Vec<PathBuf>,
}
