//! Finds the mistake in someone else's CNF.

use nq_sat_run::{Error, Settings};

use crate::ask::Result;

mod blame;
mod cnf;
mod comments;
mod findings;
mod fit;
mod grade;
mod grid;
mod guesses;
mod judge;
mod links;
mod loaded;
mod map;
mod parts;
mod propagator;
mod sound;
mod subject;
mod trials;
mod used;

pub use cnf::{Clause, Cnf, CnfError};
pub use findings::{Audit, FalseBoard, IgnoredClue, LostSolution, Rule};
pub use grade::{Assignment, Grade, GradeError, Mistake, grade};
pub use grid::{Grid, GridError};
pub use map::{Map, Source};
use subject::Subject;

/// Audits a formula in which square (r, c) of the empty board of size n, from 1, is variable
/// (r − 1)·n + c. After a stop, the result holds what was known by then. [`grade`] takes any numbering.
///
/// # Errors
/// If n is no size, or the work is past a limit.
pub fn audit(cnf: &Cnf, n: u32, settings: &Settings) -> Result<Audit> {
    let empty = grade::empty(n)?;
    match Subject::new(cnf, &used::Used::of(cnf), &Map::plain(&empty)?, &empty, settings) {
        Err(Error::Stopped(why)) => Ok(Audit { stopped: Some(why), ..Audit::default() }),
        subject => judge::judge(&subject?),
    }
}
