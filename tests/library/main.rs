//! Tests of the library through its public items.

mod analysis;
mod audit;
mod candidates;
mod caro;
mod damage;
mod endgames;
mod endings;
mod figures;
mod files;
mod games;
mod generator;
mod iterator;
mod levels;
mod model;
mod notation;
mod opponents;
mod position;
mod progress;
mod renju;
mod renju_model;
mod rules;
mod strong;
mod ultimate_open;
mod variants;
