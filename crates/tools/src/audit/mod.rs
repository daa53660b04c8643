//! Finds the mistake in someone else's CNF.
//!
//! A right formula in a wrong order of its squares is both unsound and incomplete, and joins each square to as many
//! others as a queen attacks. A formula that looks like that is not judged. To solve one needs only its numbering: where
//! added clauses blur that, it is the first under which one model is a solution.

use nq_sat_board::Puzzle;
use nq_sat_run::{Error, Settings};

use crate::ask::Result;

mod assignment;
mod blame;
mod cnf;
mod comments;
mod doubts;
mod findings;
mod fit;
mod grade;
mod grid;
mod groups;
mod guesses;
mod judge;
mod links;
mod loaded;
mod map;
mod own;
mod parts;
mod readings;
mod sound;
mod strict;
mod subject;
mod trials;
mod turned;
mod used;

pub use assignment::{Assignment, Grade, GradeError, Mistake};
pub use cnf::{Clause, Cnf, CnfError};
pub use findings::{
    Audit, BrokenRule, FalseBoard, IgnoredClue, ImpliedOnly, LostBoard, LostSolution, Rule,
};
pub use grade::grade;
pub use grid::{Grid, GridError};
pub use map::{Map, Source};
pub use own::{NotUnderstood, Understood, understand};
pub use strict::Strict;
use subject::Subject;
pub use turned::is_same_when_turned;

/// Audits a formula in which square (r, c) of the empty board of size n, from 1, is variable
/// (r − 1)·n + c. After a stop, the result holds what was known by then. [`grade`] takes any numbering.
///
/// # Errors
/// If n is no size, or the work is past a limit.
pub fn audit(cnf: &Cnf, n: u32, settings: &Settings) -> Result<Audit> {
    let empty = Puzzle::empty(n).map_err(|error| Error::Settings(error.to_string()))?.into();
    match Subject::new(cnf, &used::Used::of(cnf), &Map::plain(&empty)?, &empty, settings) {
        Err(Error::Stopped(why)) => Ok(Audit { stopped: Some(why), ..Audit::default() }),
        subject => judge::judge(&subject?),
    }
}
