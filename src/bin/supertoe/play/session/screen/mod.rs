//! A match on the terminal's alternate screen, played with the cursor, the mouse or typed moves.
//!
//! [`view`] and [`review`] turn each [`input`] into what it means, and describe what is to be seen
//! as a [`scene`]. That lays out the [`board`] and the list of [`moves`].

mod analyst;
mod board;
mod cursor;
mod input;
mod moves;
mod review;
mod scene;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod window;

pub use view::Screen;
