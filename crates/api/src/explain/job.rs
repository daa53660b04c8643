//! Whether a puzzle has no solution, one or several, and why.

use nq_sat_board::{Crowd, Puzzle};
use nq_sat_run::{Result, Settings};

use super::culprits::behind_crowd;
use super::report::ExplainReport;
use super::verdict::{Verdict, verdict_of};

/// Showing that no square behind a crowd is spare takes a solution for each. From so many lines on
/// those are hard puzzles themselves, unless the board is this small.
const LARGE_CROWD: usize = 12;

const SMALL_BOARD: u32 = 16;

/// Behind more blocked squares than this, the crowd tells a person more than their list does.
const FEW_SQUARES: usize = 64;

/// How much to explain.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExplainOptions {
    /// The report is for a person, so a crowd is reason enough where its culprits are many.
    pub for_reading: bool,
}

/// Whether a puzzle has no solution, one or several, and why.
///
/// # Errors
/// After a stop, and wherever [`solve`](crate::solve) fails.
pub fn explain(
    puzzle: &Puzzle,
    options: ExplainOptions,
    settings: &Settings,
) -> Result<ExplainReport> {
    let crowd = puzzle.classic().and_then(|puzzle| Crowd::find(puzzle, &settings.stop));
    let large = puzzle.classic().filter(|puzzle| puzzle.n() > SMALL_BOARD);
    let mut as_it_is = None;
    if let Some((puzzle, crowd)) = large.zip(crowd.as_ref()) {
        let behind = behind_crowd(puzzle, crowd)?;
        let are_many = options.for_reading && behind.blocked().len() > FEW_SQUARES;
        as_it_is = (are_many || crowd.lines.len() >= LARGE_CROWD).then_some(behind);
    }
    let is_minimal = as_it_is.is_none();
    let verdict = match as_it_is {
        Some(culprits) => Verdict::None { culprits, regions: Vec::new() },
        None => verdict_of(puzzle, crowd.as_ref(), settings)?,
    };
    Ok(ExplainReport { puzzle: puzzle.clone(), verdict, crowd, is_minimal })
}
