//! Pictures that stand inside a document, such as a notebook.

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_formats::{Panel, Sign, print_figure};

use super::style::Style;

/// On a larger board a square would be less than two pixels.
const MAX_SIDE: u32 = 240;

/// The puzzle, or this solution of it, as SVG. `None` means that it is too large to make out.
pub fn figure(puzzle: &Puzzle, board: Option<&Solution>, style: &Style) -> Option<String> {
    if !is_legible(puzzle) {
        return None;
    }
    let panel = match board {
        Some(board) => solved(puzzle, board, Vec::new()),
        None => Panel { puzzle, signs: Vec::new(), words: Vec::new() },
    };
    of_panels(&[panel], style)
}

pub(crate) fn is_legible(puzzle: &Puzzle) -> bool {
    puzzle.shape().longer_side() <= MAX_SIDE
}

pub(crate) fn of_panels(panels: &[Panel], style: &Style) -> Option<String> {
    if panels.is_empty() || !panels.iter().all(|panel| is_legible(panel.puzzle)) {
        return None;
    }
    let mut svg = Vec::new();
    print_figure(panels, style.notation, &mut svg).ok()?;
    String::from_utf8(svg).ok()
}

pub(crate) fn solved<'a>(puzzle: &'a Puzzle, board: &Solution, words: Vec<String>) -> Panel<'a> {
    let found = board.queens().filter(|&queen| !puzzle.is_given(queen));
    Panel { puzzle, signs: found.map(|queen| (Sign::Queen, queen)).collect(), words }
}

/// Each sign on each of its squares.
pub(crate) fn signs(layers: &[(Sign, &[Square])]) -> Vec<(Sign, Square)> {
    layers.iter().flat_map(|&(sign, squares)| squares.iter().map(move |&on| (sign, on))).collect()
}
