//! What the user sees: stdout and stderr, colour, diagnostics, progress and exit codes.

pub mod advice;
pub mod analysis;
pub mod caption;
pub mod console;
pub mod diagnostic;
pub mod failure;
pub mod frames;
pub mod paint;
pub mod progress;
pub mod prose;
pub mod signals;
pub mod streams;
