//! The pieces of the JSON reports.

use nq_sat_board::{Puzzle, Solution, Square};
use serde::Serialize;

/// The shape of the `json` format, so that a board in a report can be read back as a puzzle.
#[derive(Serialize)]
pub(crate) struct Board {
    n: u32,
    queens: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<[u32; 2]>,
}

impl From<&Puzzle> for Board {
    fn from(puzzle: &Puzzle) -> Self {
        Self { n: puzzle.n(), queens: squares(puzzle.givens()), blocked: squares(puzzle.blocked()) }
    }
}

impl From<&Solution> for Board {
    fn from(solution: &Solution) -> Self {
        let queens = squares(&solution.queens().collect::<Vec<_>>());
        Self { n: queens.len() as u32, queens, blocked: Vec::new() }
    }
}

pub(crate) fn squares(squares: &[Square]) -> Vec<[u32; 2]> {
    squares.iter().map(|square| [square.row.0 + 1, square.col.0 + 1]).collect()
}

pub(crate) fn columns(solution: &Solution) -> Vec<u32> {
    solution.columns().iter().map(|col| col.0 + 1).collect()
}

pub(crate) fn line(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report has only names, numbers and lists")
}
