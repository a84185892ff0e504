//! Grades for people and for other programs, with a file for each format.

mod failure;
pub mod json;
pub mod junit;
pub mod text;
pub mod tsv;
