//! Builds a .NET project as it was submitted, with whatever SDK there is and with no network.
//!
//! A copy is built, from the student's own project files. `overrides.targets` then replaces what ties
//! them to the student's machine: the target framework, the runtime and the packages.

mod build;
mod project;
mod sources;

pub use build::Build;
pub use sources::{has_project, is_c_sharp};
