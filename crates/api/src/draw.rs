//! Which formats can take a puzzle without losing a part of it.

use nq_sat_board::Square;
use nq_sat_formats::{Format, Part};
use nq_sat_rules::{Problem, Rules, Setup, Variant};

use crate::{Error, Result};

/// The format in which to show a puzzle: the one that is wanted, or else one that suits.
///
/// # Errors
/// If the format would leave out something that is on the board.
pub fn format_for_puzzle(problem: &Problem, wanted: Option<Format>) -> Result<Format> {
    let format = wanted.unwrap_or_else(|| suited(problem));
    lost(problem, format).map_or(Ok(format), |part| Err(Error::Loses(format, part)))
}

/// One format for several puzzles: the one that is wanted, or else one that suits them all.
///
/// # Errors
/// If the format would leave out a part of any of them.
pub fn format_for_puzzles(problems: &[Problem], wanted: Option<Format>) -> Result<Format> {
    let suited = problems.iter().map(|problem| format_for_puzzle(problem, wanted));
    Ok(match &suited.collect::<Result<Vec<_>>>()?[..] {
        [first, others @ ..] if others.iter().all(|other| other == first) => *first,
        _ => Format::JSON,
    })
}

/// Whether whoever reads the puzzle back from this format must name its rules, number of queens or
/// size again.
pub fn loses_rules(problem: &Problem, format: Format) -> bool {
    let is_plain = |setup: &Setup| setup.queens.is_none() && setup.shape.side().is_some();
    let goes_without_saying = |variant: &Variant| {
        [Rules::QUEENS, Rules::REGIONS].contains(&variant.rules()) && is_plain(variant.setup())
    };
    !keeps(format, Part::Rules) && !problem.variant().is_none_or(goes_without_saying)
}

/// A picture shows everything, though nothing reads it back.
pub(crate) fn keeps(format: Format, part: Part) -> bool {
    format == Format::SVG || format.holds(part)
}

fn lost(problem: &Problem, format: Format) -> Option<Part> {
    let parts = [
        (Part::Regions, problem.regions().is_some()),
        (Part::Pawns, !problem.pawns().is_empty()),
        (Part::Blocked, !problem.blocked().is_empty()),
        (Part::Givens, !problem.givens().is_empty()),
    ];
    parts.into_iter().find(|&(part, has)| has && !keeps(format, part)).map(|(part, _)| part)
}

/// The default, or JSON for what a list cannot hold, such as two queens in a row.
pub(crate) fn suited(problem: &Problem) -> Format {
    let one_a_row = problem.givens().windows(2).all(|pair| pair[0].row != pair[1].row);
    let format = Format::default_for_problem(problem);
    let is_held = format != Format::LIST || (one_a_row && lost(problem, format).is_none());
    if is_held { format } else { Format::JSON }
}

/// The board of a problem with these queens as its only givens, whatever rules they break.
pub(crate) fn with_queens(problem: &Problem, queens: &[Square]) -> Problem {
    let mut setup = problem.setup();
    (setup.givens, setup.blocked) = (queens.to_vec(), Vec::new());
    Problem::new(problem.rules(), setup).expect("the queens stand on the problem's board")
}
