//! The counts of a sequence, whose first size may be 0.

use nq_sat_formats::ReadOptions;
use nq_sat_run::{Count, CountOptions, Result, Settings, count};

use crate::read::empty_puzzle;

/// Counts the empty board of side n. The board of side 0, at which OEIS A000170 starts, has one placement:
/// that of no queens.
///
/// # Errors
/// If the rules do not have such a board, or [`count()`](crate::count()) fails.
pub fn count_size(
    n: u32,
    rules: &ReadOptions,
    options: &CountOptions,
    settings: &Settings,
) -> Result<Count> {
    let puzzle = empty_puzzle(n.max(1).into(), rules)?;
    if n == 0 {
        return Ok(Count::Exact(rules.queens.is_none_or(|queens| queens == 0).into()));
    }
    count(&puzzle, options, settings)
}
