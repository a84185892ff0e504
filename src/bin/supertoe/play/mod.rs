//! The commands for people who play and study games, with the screen.

mod analysis;
mod best;
mod frames;
mod replay;
mod session;
mod show;

pub use analysis::AnalyzeArgs;
pub use best::BestArgs;
pub use replay::ReplayArgs;
pub use session::PlayArgs;
pub use show::ShowArgs;
