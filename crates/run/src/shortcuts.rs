//! Answers that need no search. They are methods without a name in the list of engines, since only
//! the choice of an engine leads to them.

use nq_sat_board::{Puzzle, ensure_memory};
use nq_sat_rules::staircase;

use crate::method::{Completion, Counting, Method};
use crate::{Result, Settings};

/// The queens, and the solution with its check.
const BYTES_PER_ROW: u64 = 14;

/// For a puzzle that has a crowd.
pub(crate) const MATCHING: Method = Method {
    max_open_rows: None,
    only_by_name: false,
    takes: &[],
    tuning: &[],
    admits: |_, _| Ok(()),
    announce: |settings| settings.monitor.set("engine", "matching"),
    solve: Some(|_, _| Ok(None)),
    solve_first: Some(|_, _| Ok(None)),
    list: Some(|_, _, _| Ok(())),
    count: Some(Counting::ByListing(|_, _, _| Ok(()))),
    prove: None,
    prove_no_other: None,
    trace: None,
    general: None,
};

/// For an empty board from n = 4.
pub(crate) const FORMULA: Method = Method {
    max_open_rows: None,
    only_by_name: false,
    takes: &[],
    tuning: &[],
    admits: |_, _| Ok(()),
    announce: |settings| settings.monitor.set("engine", "formula"),
    solve: Some(by_formula),
    solve_first: None,
    list: None,
    count: None,
    prove: None,
    prove_no_other: None,
    trace: None,
    general: None,
};

fn by_formula(puzzle: &Puzzle, settings: &Settings) -> Result<Completion> {
    ensure_memory(u64::from(puzzle.n()) * BYTES_PER_ROW, "a board of this size")?;
    settings.stop.check()?;
    Ok(Some(staircase(puzzle.n()).collect()))
}
