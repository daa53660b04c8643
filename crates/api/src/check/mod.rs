//! Boards that someone else made.

use nq_sat_formats::{ReadOptions, Reading, read_problem, read_problems};
use nq_sat_rules::Problem;
use nq_sat_run::Settings;

use crate::{Input, Marks, Result};

mod report;

pub use report::{CheckReport, Flaw};

/// What the boards must solve. Start from `CheckOptions::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The form is that of the boards. The diagonals and the rules are the puzzle's, if there is one.
    pub read: ReadOptions,
    /// More pawns, as a user writes squares.
    pub pawns: Vec<String>,
}

/// Checks that each board is a complete solution of the puzzle, or of the empty board, and that no
/// two are the same. That the queens are the fewest takes a search, which the settings may stop.
///
/// # Errors
/// If a text cannot be read, and after a stop. A board that is wrong is in the report.
pub fn check(
    boards: &Input,
    puzzle: Option<&Input>,
    options: &CheckOptions,
    settings: &Settings,
) -> Result<CheckReport> {
    let (mut for_boards, mut for_puzzle) = (options.read, options.read);
    let puzzle = puzzle.map(|puzzle| {
        (for_puzzle.form, for_boards.diagonals) = (None, None);
        (for_boards.rules, for_boards.queens, for_boards.stars) = (None, None, None);
        // Either file may be the one that shows the size.
        puzzle.named(read_problem(&puzzle.text, &for_puzzle).or_else(|error| {
            let boards = read_problems(&boards.text, &for_boards).map_err(|_| error)?;
            for_puzzle.set_shape(boards.value.first().map(Problem::shape));
            read_problem(&puzzle.text, &for_puzzle)
        }))
    });
    let puzzle = puzzle.transpose()?;
    let mut boards = read_boards(boards, puzzle.as_ref().map(|read| &read.value), for_boards)?;
    let with_pawns = |problem: Problem| {
        let base = options.read.base.unwrap_or_default();
        let marks = Marks { pawns: options.pawns.clone(), base, ..Marks::default() };
        Ok(if marks.pawns.is_empty() { problem } else { marks.put_on(problem, None)?.0 })
    };
    let Some(puzzle) = puzzle else {
        boards.value = boards.value.into_iter().map(with_pawns).collect::<Result<_>>()?;
        return CheckReport::new(boards, None, false, settings);
    };
    boards.notes.splice(..0, puzzle.notes);
    CheckReport::new(boards, Some(with_pawns(puzzle.value)?), puzzle.is_guessed_map, settings)
}

/// Checks boards against a puzzle that is read already. The options are those of the boards.
///
/// # Errors
/// If the boards cannot be read, and after a stop.
pub fn check_against(
    boards: &Input,
    puzzle: &Problem,
    options: ReadOptions,
    settings: &Settings,
) -> Result<CheckReport> {
    let boards = read_boards(boards, Some(puzzle), options)?;
    CheckReport::new(boards, Some(puzzle.clone()), false, settings)
}

fn read_boards(
    boards: &Input,
    puzzle: Option<&Problem>,
    mut options: ReadOptions,
) -> Result<Reading<Vec<Problem>>> {
    if let Some(puzzle) = puzzle {
        options.set_shape(Some(puzzle.shape()));
        options.rules = Some(puzzle.rules()).filter(|rules| rules.is_domination());
        options.queens_a_board = puzzle.queens();
    }
    boards.named(read_problems(&boards.text, &options))
}
