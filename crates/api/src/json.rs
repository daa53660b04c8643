//! The pieces of the JSON reports.

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_formats::{Format, Printer};
use nq_sat_rules::Problem;
use serde::Serialize;
use serde_json::value::RawValue;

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
    squares.iter().copied().map(square).collect()
}

pub(crate) fn square(square: Square) -> [u32; 2] {
    [square.row.0 + 1, square.col.0 + 1]
}

/// The columns where a list can hold the problem's solutions, and else the squares.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Queens {
    Columns(Vec<u32>),
    Squares(Vec<[u32; 2]>),
}

pub(crate) fn queens(problem: &Problem, board: &nq_sat_rules::Board) -> Queens {
    if problem.has_one_queen_a_row() {
        Queens::Columns(board.queens().map(|queen| queen.col.0 + 1).collect())
    } else {
        Queens::Squares(board.queens().map(square).collect())
    }
}

/// The problem in the `json` format.
pub(crate) fn problem(problem: &Problem) -> String {
    let mut text = Vec::new();
    let printer = Printer::for_problem(Format::JSON, problem).expect("JSON holds every problem");
    printer.print_puzzle(&mut text).expect("memory takes any text");
    String::from_utf8_lossy(text.trim_ascii_end()).into_owned()
}

/// The same, for a report.
pub(crate) fn position(position: &Problem) -> Box<RawValue> {
    let text = position.classic().map_or_else(|| problem(position), |it| line(&Board::from(it)));
    RawValue::from_string(text).expect("a printer writes valid JSON")
}

pub(crate) fn line(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report has only names, numbers and lists")
}
