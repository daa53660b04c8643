//! Answers that need no search. They are methods without a name in the list of engines, since only
//! the choice of an engine leads to them.

use nq_sat_board::{Puzzle, Square, ensure_memory};

use crate::method::{Completion, Counting, Method};
use crate::{Result, Settings};

/// The queens, and the solution with its check.
const BYTES_PER_ROW: u64 = 14;

/// For a puzzle that has a crowd.
pub(crate) const MATCHING: Method = Method {
    max_open_rows: None,
    takes: &[],
    announce: |settings| settings.monitor.set("engine", "matching"),
    solve: |_, _| Ok(None),
    solve_first: Some(|_, _| Ok(None)),
    list: Some(|_, _, _| Ok(())),
    count: Some(Counting::ByListing(|_, _, _| Ok(()))),
    prove: None,
    prove_no_other: None,
};

/// For an empty board from n = 4.
pub(crate) const FORMULA: Method = Method {
    max_open_rows: None,
    takes: &[],
    announce: |settings| settings.monitor.set("engine", "formula"),
    solve: by_formula,
    solve_first: None,
    list: None,
    count: None,
    prove: None,
    prove_no_other: None,
};

/// Two staircases of knight's moves, and for an odd n a queen in the last corner.
///
/// Hoffman, Loessi and Moore, "Constructions for the Solution of the m Queens Problem" (1969).
fn by_formula(puzzle: &Puzzle, settings: &Settings) -> Result<Completion> {
    ensure_memory(u64::from(puzzle.n()) * BYTES_PER_ROW, "a board of this size")?;
    settings.stop.check()?;
    let even = puzzle.n() & !1;
    let half = even / 2;
    let shifted = |row: u32| (2 * row + half - 1) % even;
    let col = |row: u32| match (even % 6 == 2, row < half) {
        _ if row == even => row,
        (false, true) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => shifted(row),
        (true, false) => even - 1 - shifted(even - 1 - row),
    };
    Ok(Some((0..puzzle.n()).map(|row| Square::new(row, col(row))).collect()))
}
