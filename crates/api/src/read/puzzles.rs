//! Puzzles from a text, or from a size.

use nq_sat_board::{Puzzle, Rules, Setup, Shape};
use nq_sat_formats::{ReadErrorKind, ReadOptions, Reading};
use nq_sat_run::{Error, Result};

use super::input::Input;

/// The board with nothing on it, under the rules that the options name.
///
/// # Errors
/// If the rules do not have such a board.
pub fn empty_puzzle(shape: Shape, options: &ReadOptions) -> Result<Puzzle> {
    let setup = Setup { queens: options.queens, stars: options.stars, ..Setup::empty(shape) };
    Ok(Puzzle::under(options.rules.unwrap_or(Rules::QUEENS), setup)?)
}

/// Reads one puzzle, in any form and under any rules.
///
/// # Errors
/// If the text is not one puzzle. The error names the line, if the fault is in one.
pub fn read_problem(input: &Input, options: &ReadOptions) -> Result<Reading<Puzzle>> {
    input.named(nq_sat_formats::read_problem(&input.text, options))
}

/// Reads one puzzle, or with `takes_several` each of a text such as JSON lines.
///
/// # Errors
/// If the text has no puzzle, a broken one, or more than it may.
pub fn read_puzzles(
    input: &Input,
    options: &ReadOptions,
    takes_several: bool,
) -> Result<Reading<Vec<Puzzle>>> {
    if takes_several {
        return input.named(nq_sat_formats::read_collection(&input.text, options));
    }
    Ok(read_problem(input, options)?.map(|one| vec![one]))
}

/// Reads one puzzle just as [`read_problem`] does, or else each of a text that has several.
///
/// # Errors
/// If the text has no puzzle, or a broken one.
pub fn read_batch(input: &Input, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    match read_puzzles(input, options, false) {
        Err(Error::Read(_, cause)) if cause.kind() == ReadErrorKind::SeveralBoards => {
            read_puzzles(input, options, true)
        }
        one => one,
    }
}
