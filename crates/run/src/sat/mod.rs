//! The sat engine: the formula, on varisat or an outside solver.

use crate::method::{Counting, Method};
use crate::{Need, Settings};

mod backend;
mod command;
mod find;
pub(crate) mod general;
mod outside;
mod proof;
mod shuffled;
mod statistics;
mod timing;
mod varisat;

pub(crate) use self::varisat::Pace;
pub use self::varisat::{Effort, Varisat};
pub use command::SolverCommand;
pub(crate) use find::{completion, paced, queens};
pub(crate) use proof::prove_no_other;
pub use timing::{Timing, solve_timed};
pub(crate) use timing::{formula_of, timed};

pub(crate) const METHOD: Method = Method {
    max_open_rows: None,
    only_by_name: false,
    takes: &[Need::Amo, Need::Card, Need::Solver],
    tuning: &[],
    admits: |_, _| Ok(()),
    announce,
    solve: Some(completion),
    solve_first: None,
    list: Some(find::list),
    count: Some(Counting::ByListing(find::list)),
    prove: Some(|puzzle, settings, files| prove_no_other(puzzle, &[], settings, files)),
    prove_no_other: Some(prove_no_other),
    trace: None,
    general: Some(&general::GENERAL),
};

pub(crate) fn announce(settings: &Settings) {
    settings.monitor.add("solver calls", 0);
    settings.monitor.add("blocking clauses", 0);
}
