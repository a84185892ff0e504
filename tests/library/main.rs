//! Tests of the library through its public items.

mod figures;
mod games;
mod generator;
mod model;
mod notation;
mod position;
mod rules;
