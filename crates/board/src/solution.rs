//! The check that makes a placement a solution. Nothing here knows of any engine.

use crate::{Col, Fault, Placement, Puzzle, Square, faults};

/// A placement that passed [`verify`]. Solutions sort lexicographically by their columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<Col>);

impl Solution {
    /// The column of each row's queen.
    pub fn columns(&self) -> &[Col] {
        &self.0
    }

    /// The queens, row by row.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        self.0.iter().enumerate().map(|(row, col)| Square::new(row as u32, col.0))
    }

    /// Whether a queen stands on the square.
    pub fn contains(&self, square: Square) -> bool {
        self.0.get(square.row.0 as usize) == Some(&square.col)
    }
}

/// Checks a placement against the rules and the puzzle, in O(n).
///
/// # Errors
/// The first fault of the placement.
pub fn verify(puzzle: &Puzzle, placement: &Placement) -> Result<Solution, Fault> {
    check(puzzle, placement.queens()).ok_or_else(|| {
        faults(puzzle, placement).next().expect("a rejected placement breaks some rule")
    })
}

fn check(puzzle: &Puzzle, queens: &[Square]) -> Option<Solution> {
    let n = puzzle.n() as usize;
    if queens.len() != n {
        return None;
    }
    // Bits 1, 2, 4 and 8 mark the rows, columns, rising and falling diagonals that are held.
    // A listing checks millions of small boards, for which the heap is slow.
    let (mut small, mut large) = ([0u8; 128], Vec::new());
    let held = small.get_mut(..2 * n).unwrap_or_else(|| {
        large = vec![0; 2 * n];
        &mut large
    });
    let mut columns = vec![Col(0); n];
    for queen in queens {
        let (row, col) = (queen.row.0 as usize, queen.col.0 as usize);
        if row >= n || col >= n {
            return None;
        }
        for (line, bit) in [(row, 1), (col, 2), (row + col, 4), (n + row - col, 8)] {
            if held[line] & bit != 0 {
                return None;
            }
            held[line] |= bit;
        }
        columns[row] = queen.col;
    }
    let solution = Solution(columns);
    let keeps_givens = puzzle.givens().iter().all(|&square| solution.contains(square));
    let uses_blocked = puzzle.blocked().iter().any(|&square| solution.contains(square));
    (keeps_givens && !uses_blocked).then_some(solution)
}
