//! Engines, encodings and solvers side by side.

mod entrants;
mod identity;
mod plot;
mod race;
mod referee;
mod report;
mod run;
mod sample;
mod saved;
mod sheet;
mod table;
mod twins;

pub use plot::Plot;
pub use race::{Race, RaceOptions, Raced};
pub use report::{RaceFormat, RaceReport};
pub use run::{Entrant, Run, RunVerdict};
pub use saved::read_runs;
