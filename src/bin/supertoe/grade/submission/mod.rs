//! From what the user names to a program that can take the exam.

mod archive;
mod candidate;
mod class;
mod confinement;
mod dotnet;
mod intake;
mod layout;
mod mishap;
mod quota;
mod toolchain;

pub use candidate::Candidate;
pub use confinement::Confinement;
pub use intake::Intake;
pub use mishap::{BuildLog, Mishap};
