//! A match as one line after another: for pipes, dumb terminals and screen readers.

mod prompter;
mod review;
mod view;

pub use prompter::Prompter;
pub use view::Dialogue;
