//! Boards that someone else made.

use nq_sat_board::Puzzle;
use nq_sat_formats::{ReadOptions, read_boards, read_problem};
use nq_sat_run::{Result, Settings};

use super::models;
use super::options::CheckOptions;
use super::report::{CheckReport, Listing};
use crate::read::input::Input;
use crate::read::{Marks, empty_puzzle};

/// Checks that each board is a complete solution of the puzzle, or of the empty board, and that no
/// two are the same, and that a total which the listing states is true. That the queens are the fewest takes a search, and that none is missing a count.
/// The settings may stop either.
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
            let boards = read_boards(&boards.text, &for_boards).map_err(|_| error)?;
            for_puzzle.shape = boards.value.first().map(Puzzle::shape);
            read_problem(&puzzle.text, &for_puzzle)
        }))
    });
    let puzzle = puzzle.transpose()?;
    let mut puzzle = puzzle.map(|read| (read.value, read.notes, read.is_guessed_map));
    if let (None, Some(shape), true) = (&puzzle, options.read.shape, lists_none(boards, options)) {
        puzzle = Some((empty_puzzle(shape, &options.read)?, Vec::new(), false));
    }
    let mut listing = read_listing(boards, puzzle.as_ref().map(|it| &it.0), for_boards, options)?;
    let with_pawns = |puzzle: Puzzle| {
        let base = options.read.base.unwrap_or_default();
        let marks = Marks { pawns: options.pawns.clone(), base, ..Marks::default() };
        Ok(if marks.pawns.is_empty() { puzzle } else { marks.put_on(puzzle, None)?.0 })
    };
    let Some((puzzle, notes, is_guessed_map)) = puzzle else {
        listing.boards = listing.boards.into_iter().map(with_pawns).collect::<Result<_>>()?;
        return CheckReport::new(listing, None, false, options, settings);
    };
    listing.notes.splice(..0, notes);
    CheckReport::new(listing, Some(with_pawns(puzzle)?), is_guessed_map, options, settings)
}

/// Checks boards against a puzzle that is read already. The pawns of the options are not used.
///
/// # Errors
/// If the boards cannot be read, and after a stop.
pub fn check_listing(
    boards: &Input,
    puzzle: &Puzzle,
    options: &CheckOptions,
    settings: &Settings,
) -> Result<CheckReport> {
    let listing = read_listing(boards, Some(puzzle), options.read, options)?;
    CheckReport::new(listing, Some(puzzle.clone()), false, options, settings)
}

/// A program that lists every solution prints nothing where there is none, or `[]`, or `[-1]`.
fn lists_none(boards: &Input, options: &CheckOptions) -> bool {
    let text = boards.text.trim_matches(|it: char| it.is_whitespace() || "[]".contains(it));
    (options.all || options.fundamental) && matches!(text, "" | "-1")
}

fn read_listing(
    boards: &Input,
    puzzle: Option<&Puzzle>,
    mut read: ReadOptions,
    options: &CheckOptions,
) -> Result<Listing> {
    if let Some(puzzle) = puzzle {
        if lists_none(boards, options) {
            return Ok(Listing::default());
        }
        read.shape = Some(puzzle.shape());
        read.rules = Some(puzzle.rules()).filter(|rules| rules.is_domination());
        read.puzzle = Some((puzzle.rules(), puzzle.queens()));
    }
    let mut reading = read_boards(&boards.text, &read);
    if reading.is_err()
        && read.form.is_none()
        && let Some(json) = models::as_json(&boards.text, &read)
    {
        read.base = None;
        reading = read_boards(&json, &read);
    }
    let read = boards.named(reading)?;
    Ok(Listing {
        boards: read.value,
        notes: read.notes,
        totals: read.totals,
        notation: read.notation,
    })
}
