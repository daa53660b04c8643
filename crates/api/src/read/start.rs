//! The board from which a local search starts.

use nq_sat_board::Puzzle;
use nq_sat_formats::{Form, ReadOptions, Reading};
use nq_sat_run::{Error, Result};

use super::input::Input;
use super::puzzles::read_problem;

/// Reads a board in any form, for [`Settings::start`](crate::Settings::start). Its queens may clash.
///
/// # Errors
/// If the text is not one board of the classic rules.
pub fn read_start(input: &Input, options: &ReadOptions) -> Result<Reading<Puzzle>> {
    // A start has a queen in each row, so numbers that repeat are a list all the same.
    let mut as_list = *options;
    as_list.form = options.form.or(Form::named("list"));
    let reading = read_problem(input, options)
        .or_else(|error| read_problem(input, &as_list).map_err(|_| error))?;
    if !reading.value.is_classic() {
        return Err(Error::in_input(
            input.name(),
            "a start is a square board with a queen in each row",
        ));
    }
    Ok(reading)
}
