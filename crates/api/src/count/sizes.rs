//! The counts of a sequence, whose first size may be 0.

use nq_sat_formats::ReadOptions;
use nq_sat_run::{Count, CountOptions, Result, Settings, count};

use crate::read::empty_puzzle;

/// Refuses a side at which the rules have no empty board. They have that of 0 if they have that of 1.
///
/// # Errors
/// That refusal.
pub fn check_size(n: u32, rules: &ReadOptions) -> Result<()> {
    empty_puzzle(n.max(1).into(), rules).map(drop)
}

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
    if n == 0 {
        check_size(n, rules)?;
        return Ok(Count::Exact(rules.queens.is_none_or(|queens| queens == 0).into()));
    }
    count(&empty_puzzle(n.into(), rules)?, options, settings)
}
