//! Tests of the `supertoe` command, run as users run it.

mod analyze;
mod batch;
#[cfg(unix)]
mod completions;
mod convert;
mod engine;
mod files;
mod generate;
mod grade;
#[cfg(unix)]
mod grade_processes;
mod input;
mod judge;
mod matches;
#[cfg(unix)]
mod matches_with_bots;
mod notations;
#[cfg(unix)]
mod page;
mod pictures;
mod play;
mod positions;
#[cfg(unix)]
mod recipes;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod streams;
mod support;
#[cfg(unix)]
mod terminal;

/// Runs the `console` blocks of the golden files and the docs. `TRYCMD=overwrite` updates them.
#[test]
fn examples_print_what_they_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md").case("tests/golden/*.md");
}
