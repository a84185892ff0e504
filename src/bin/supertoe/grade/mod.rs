//! Tests other programs for this format, and finds the smallest game that shows each of their bugs.
//!
//! An [`Exam`](exam::Exam) is a list of checks, each with its questions. A program's
//! [`Profile`](profile::Profile) first tells whether it plays the game at all. Then each check in turn
//! weighs its responses as [`Evidence`](evidence::Evidence), and reaches a [`verdict`]. It allows for
//! the faults that earlier checks have named, so that one fault fails one check.

mod answer;
mod builder;
mod calls;
mod check;
mod checks;
mod command;
mod crash;
mod diagnosis;
mod evidence;
mod exam;
mod game;
mod marking;
mod mistakes;
mod playouts;
mod points;
mod profile;
mod question;
mod random;
mod report;
mod response;
mod result;
mod run;
mod schedule;
mod shrink;
mod sitting;
mod submission;
mod syllabus;
mod topics;
mod verdict;

pub use command::GradeArgs;
