//! Tests other programs for this format, and finds the smallest game that shows each of their bugs.
//!
//! An [`Exam`](exam::Exam) is a list of checks, each with its questions. A
//! [`GradingRun`](run::GradingRun) puts them to one program. One fault should fail only one check,
//! so each check allows for the [`Topics`](topics::Topics) that earlier ones found wrong.

mod answer;
mod builder;
mod cases;
mod check;
mod checks;
mod command;
mod crash;
mod exam;
mod game;
mod mistakes;
mod report;
mod response;
mod result;
mod run;
mod schedule;
mod shrink;
mod topics;

pub use command::GradeArgs;
