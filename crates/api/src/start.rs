//! The board from which a local search starts.

use nq_sat_board::Puzzle;
use nq_sat_formats::{ReadOptions, Reading};

use crate::{Error, Input, Result, read_problem};

/// Reads a board in any form, for [`Settings::start`](crate::Settings::start). Its queens may clash.
///
/// # Errors
/// If the text is not one board of the classic rules.
pub fn read_start(input: &Input, options: &ReadOptions) -> Result<Reading<Puzzle>> {
    let reading = read_problem(input, options)?;
    let Some(board) = reading.value.classic().cloned() else {
        let cause = format!("{}: a start is a square board with a queen in each row", input.name());
        return Err(Error::Run(nq_sat_run::Error::Settings(cause)));
    };
    Ok(reading.map(|_| board))
}
