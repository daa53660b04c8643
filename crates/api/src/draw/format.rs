//! Which formats can take a puzzle without losing a part of it.

use nq_sat_board::{Puzzle, Rules, Square};
use nq_sat_formats::{Format, Part};
use nq_sat_run::{Cause, Error, Result};

/// The format in which to show a puzzle: the one that is wanted, or else one that suits.
///
/// # Errors
/// If the format would leave out something that is on the board.
pub fn format_for_puzzle(puzzle: &Puzzle, wanted: Option<Format>) -> Result<Format> {
    let format = wanted.unwrap_or_else(|| suited(puzzle));
    match lost(puzzle, format).or_else(|| covered(puzzle, format)) {
        Some(_) if wanted.is_none() => Ok(Format::JSON),
        Some(part) => Err(loses(format, part)),
        None => Ok(format),
    }
}

pub(crate) fn loses(format: Format, part: Part) -> Error {
    Error::Refused(Cause::Loses, format!("the {} format would lose {part}", format.name()))
}

/// A drawing has one mark for each square, and so hides what lies under a queen or a pawn.
fn covered(puzzle: &Puzzle, format: Format) -> Option<Part> {
    let meet =
        |upper: &[Square], lower: &[Square]| upper.iter().any(|it| lower.binary_search(it).is_ok());
    if format != Format::BOARD && format != Format::FEN {
        None
    } else if meet(puzzle.givens(), puzzle.pawns()) {
        Some(Part::Pawns)
    } else {
        let blocked = puzzle.blocked();
        (meet(puzzle.givens(), blocked) || meet(puzzle.pawns(), blocked)).then_some(Part::Blocked)
    }
}

/// One format for several puzzles: the one that is wanted, or else one that suits them all.
///
/// # Errors
/// If the format would leave out a part of any of them.
pub fn format_for_puzzles(puzzles: &[Puzzle], wanted: Option<Format>) -> Result<Format> {
    let suited = puzzles.iter().map(|puzzle| format_for_puzzle(puzzle, wanted));
    Ok(match &suited.collect::<Result<Vec<_>>>()?[..] {
        [first, others @ ..] if others.iter().all(|other| other == first) => *first,
        _ => Format::JSON,
    })
}

/// A picture shows everything, though nothing reads it back.
pub(crate) fn keeps(format: Format, part: Part) -> bool {
    format == Format::SVG || format.holds(part)
}

fn lost(puzzle: &Puzzle, format: Format) -> Option<Part> {
    let has_rules = puzzle.rules() != Rules::QUEENS
        || puzzle.shape().side().is_none()
        || puzzle.setup().queens.is_some();
    let parts = [
        (Part::Regions, puzzle.regions().is_some()),
        (Part::Pawns, !puzzle.pawns().is_empty()),
        (Part::Blocked, !puzzle.blocked().is_empty()),
        (Part::Givens, !puzzle.givens().is_empty()),
        (Part::Rules, has_rules),
    ];
    parts.into_iter().find(|&(part, has)| has && !keeps(format, part)).map(|(part, _)| part)
}

/// The default, or JSON for what a list cannot hold, such as two queens in a row.
pub(crate) fn suited(puzzle: &Puzzle) -> Format {
    let one_a_row = puzzle.givens().windows(2).all(|pair| pair[0].row != pair[1].row);
    let format = Format::default_for_puzzle(puzzle);
    let is_held = format != Format::LIST || (one_a_row && lost(puzzle, format).is_none());
    if is_held { format } else { Format::JSON }
}

/// The board of a puzzle with these queens as its only givens, whatever rules they break.
pub(crate) fn with_queens(puzzle: &Puzzle, queens: &[Square]) -> Puzzle {
    let edited = puzzle.edited(|it| (it.givens, it.blocked) = (queens.to_vec(), Vec::new()));
    edited.expect("the queens stand on the puzzle's board")
}
