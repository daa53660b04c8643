//! Engines, encodings and solvers side by side, as the command `compare` runs them.

mod entrants;
mod footing;
mod identity;
mod job;
mod plot;
mod referee;
mod report;
mod run;
mod sample;
mod saved;
mod sheet;
mod table;
mod twins;

pub use entrants::RaceOptions;
pub use job::Race;
pub use plot::Plot;
pub use report::{RaceFormat, RaceReport};
pub use run::{Entrant, Run, RunVerdict};
pub use saved::read_runs;
