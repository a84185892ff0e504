//! `supertoe play`: a match at the terminal, with its questions, its rounds and its score.

mod action;
mod board;
mod command;
mod review;
mod round;
mod rounds;
mod save;
mod score;
mod screen;
mod setup;

pub use command::PlayArgs;
