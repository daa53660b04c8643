//! How many solutions.

use std::ops::ControlFlow;

use nq_sat_board::Puzzle;

use crate::choice::choose;
use crate::listing::Listing;
use crate::method::Counting;
use crate::{Count, CountOptions, Result, Settings};

/// Counts the solutions.
pub fn count(puzzle: &Puzzle, options: &CountOptions, settings: &Settings) -> Result<Count> {
    match choose(&options.needs(), puzzle, settings, |method| method.count)? {
        Counting::Itself(count) => count(puzzle, options, settings),
        Counting::Whole(count) => count(puzzle, settings),
        Counting::ByListing(list) => {
            let pass = &mut |_: &_| ControlFlow::Continue(());
            Listing::run(puzzle, options.fundamental, settings, pass, |listing| {
                list(puzzle, settings, listing)
            })
        }
    }
}
