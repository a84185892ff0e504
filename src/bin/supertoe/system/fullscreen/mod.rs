//! The terminal's alternate screen, with its keys and its mouse.

mod device;
mod job_control;
mod mode;

pub use device::{Device, Fullscreen};
pub use mode::Mode;
