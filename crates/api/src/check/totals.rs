//! A total in a listing is a claim: it is the number of boards listed, or of the puzzle's solutions.

use nq_sat_board::Puzzle;
use nq_sat_formats::Total;
use nq_sat_run::{CountOptions, Result, Settings, count};

use crate::draw::style::counted;

/// Why the first false one is false. Only a total that is not the number of boards takes a count.
pub(super) fn false_total(
    totals: &[Total],
    listed: usize,
    puzzle: &Puzzle,
    settings: &Settings,
) -> Result<Option<String>> {
    let mut known = [None; 2];
    let mut solutions = |as_classes: bool| -> Result<u128> {
        if let Some(known) = known[usize::from(as_classes)] {
            return Ok(known);
        }
        let options = CountOptions { fundamental: as_classes, ..CountOptions::default() };
        Ok(*known[usize::from(as_classes)].insert(count(puzzle, &options, settings)?.exact()?))
    };
    for total in totals.iter().filter(|total| total.boards != listed as u64) {
        let (said, all) = (u128::from(total.boards), solutions(false)?);
        if said != all && !(total.may_be_classes && said == solutions(true)?) {
            return Ok(Some(format!(
                "line {} gives the total as {said}, but the file has {} and the puzzle {}",
                total.line,
                counted(listed, "board"),
                counted(all, "solution")
            )));
        }
    }
    Ok(None)
}
