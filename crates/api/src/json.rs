//! The pieces of the JSON reports.

use nq_sat_board::{Puzzle, Square};
use nq_sat_formats::{Format, Printer};
use serde::Serialize;
use serde_json::value::RawValue;

pub(crate) fn squares(squares: &[Square]) -> Vec<[u32; 2]> {
    squares.iter().copied().map(square).collect()
}

pub(crate) fn square(square: Square) -> [u32; 2] {
    [square.row.0 + 1, square.col.0 + 1]
}

/// The columns where a list can hold the puzzle's solutions, and else the squares.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Queens {
    Columns(Vec<u32>),
    Squares(Vec<[u32; 2]>),
}

pub(crate) fn queens(puzzle: &Puzzle, board: &nq_sat_board::Solution) -> Queens {
    if puzzle.has_one_queen_a_row() {
        Queens::Columns(board.queens().map(|queen| queen.col.0 + 1).collect())
    } else {
        Queens::Squares(board.queens().map(square).collect())
    }
}

/// The puzzle in the `json` format.
pub(crate) fn puzzle(puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    let printer = Printer::new(Format::JSON, puzzle).expect("JSON holds every puzzle");
    printer.print_puzzle(&mut text).expect("memory takes any text");
    String::from_utf8_lossy(text.trim_ascii_end()).into_owned()
}

/// The same, for a report.
pub(crate) fn raw(position: &Puzzle) -> Box<RawValue> {
    RawValue::from_string(puzzle(position)).expect("a printer writes valid JSON")
}

pub(crate) fn line(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report has only names, numbers and lists")
}
