//! Which formats can take a puzzle without losing a part of it.

use nq_sat_board::Puzzle;
use nq_sat_formats::Format;

use crate::{Error, Result};

/// The format in which to show a puzzle: the one that is wanted, unless it would leave out blocked
/// squares, or else one that suits.
pub fn format_for_puzzle(puzzle: &Puzzle, wanted: Option<Format>) -> Result<Format> {
    match wanted {
        Some(format) if format == Format::SVG => Ok(format),
        _ => format_to_store(puzzle, wanted),
    }
}

/// Like [`format_for_puzzle`], for a puzzle that exists nowhere else: its blocked squares must be
/// read back, which a picture's cannot.
pub fn format_to_store(puzzle: &Puzzle, wanted: Option<Format>) -> Result<Format> {
    let format = wanted.unwrap_or_else(|| suited(puzzle));
    match format.holds_blocked() || puzzle.blocked().is_empty() {
        true => Ok(format),
        false => Err(Error::LosesBlocked(format)),
    }
}

/// The default, or JSON for what a list cannot hold: blocked squares, or two queens in a row.
pub(crate) fn suited(puzzle: &Puzzle) -> Format {
    let one_a_row = puzzle.givens().len() == (puzzle.n() - puzzle.open_rows()) as usize;
    let fits_list = one_a_row && puzzle.blocked().is_empty();
    Some(Format::default_for(puzzle.n()))
        .filter(|&format| format != Format::LIST || fits_list)
        .unwrap_or(Format::JSON)
}
