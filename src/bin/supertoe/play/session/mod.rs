//! `supertoe play`: a match at the terminal, with its questions, its rounds and its score. One game
//! loop serves two [views](view::View): the [`screen`] and the [`dialogue`].

mod board;
mod command;
mod dialogue;
mod help;
mod menus;
mod rounds;
mod save;
mod screen;
mod setup;
mod step;
mod view;

pub use command::PlayArgs;
pub use step::step_through;
