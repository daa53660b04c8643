//! Every solution.

use std::ops::ControlFlow;

use nq_sat_board::{Puzzle, Solution};

use crate::choice::choose;
use crate::listing::Listing;
use crate::{Count, Need, Result, Settings};

/// Calls `visit` with each solution, in an order that does not depend on the threads. With
/// `fundamental` it gets only the lexicographically least of each class under the symmetries that
/// the puzzle has.
///
/// The count is that of the calls. If `visit` breaks, it is `AtLeast` and `Stopped::Interrupted`.
pub fn enumerate(
    puzzle: &Puzzle,
    fundamental: bool,
    settings: &Settings,
    visit: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
) -> Result<Count> {
    let list = choose(&[Need::List], puzzle, settings, |method| method.list)?;
    Listing::run(puzzle, fundamental, settings, visit, |listing| list(puzzle, settings, listing))
}
