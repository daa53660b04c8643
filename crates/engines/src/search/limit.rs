//! How large a puzzle may be.

use nq_sat_board::{Classic, OpenSquares, Reduction};

/// The most open rows that the search takes.
pub const MAX_OPEN_ROWS: u32 = 128;

/// A puzzle has more than [`MAX_OPEN_ROWS`] open rows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search engine has a limit of {MAX_OPEN_ROWS} open rows, and this puzzle has {0}")]
pub struct TooManyRows(pub(crate) u32);

/// The open squares of a puzzle that is within the limit.
///
/// # Errors
/// If there are more than [`MAX_OPEN_ROWS`] open rows, unless the givens already clash.
pub fn open_squares(puzzle: Classic) -> Result<OpenSquares, TooManyRows> {
    let reduction = Reduction::new(puzzle);
    let rows = puzzle.open_rows();
    if rows > MAX_OPEN_ROWS && reduction.is_consistent() {
        return Err(TooManyRows(rows));
    }
    reduction.open_squares().map_err(|_| TooManyRows(rows))
}
