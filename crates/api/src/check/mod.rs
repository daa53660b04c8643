//! Boards that someone else made.

use nq_sat_formats::{ReadOptions, read_problem, read_problems, read_square_on};
use nq_sat_rules::Problem;
use nq_sat_run::Settings;

use crate::{Error, Input, Result};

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
    if let Some(puzzle) = &puzzle {
        for_boards.set_shape(Some(puzzle.value.shape()));
        for_boards.rules = Some(puzzle.value.rules()).filter(|rules| rules.is_domination());
        for_boards.queens_a_board = puzzle.value.queens();
    }
    let mut boards = boards.named(read_problems(&boards.text, &for_boards))?;
    let with_pawns = |problem: Problem| {
        let square = |text: &String| {
            read_square_on(text, problem.shape(), options.read.base.unwrap_or_default())
        };
        let pawns = options.pawns.iter().map(square).collect::<std::result::Result<Vec<_>, _>>();
        let pawns = pawns.map_err(|cause| Error::Read { input: "a pawn".into(), cause })?;
        Ok(if pawns.is_empty() { problem } else { problem.with(&[], &[], &pawns)? })
    };
    let puzzle = match puzzle {
        Some(mut puzzle) => {
            puzzle.value = with_pawns(puzzle.value)?;
            Some(puzzle)
        }
        None => {
            boards.value = boards.value.into_iter().map(with_pawns).collect::<Result<_>>()?;
            None
        }
    };
    CheckReport::new(boards, puzzle, settings)
}
