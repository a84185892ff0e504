//! Tests of the library through its public items.

mod figures;
mod games;
mod model;
mod notation;
mod position;
mod rules;
