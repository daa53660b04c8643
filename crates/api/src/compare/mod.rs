//! Engines, encodings and solvers side by side.

mod plot;
mod race;
mod report;
mod run;
mod sample;
mod sheet;
mod table;

pub use plot::Plot;
pub use race::{Race, RaceOptions, Raced};
pub use report::{RaceFormat, RaceReport};
pub use run::{Entrant, Run, RunVerdict};
pub use sheet::read_runs;
