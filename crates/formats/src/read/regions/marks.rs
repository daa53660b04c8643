//! A player's queens and crosses, as a grid beside the map.

use nq_sat_board::Square;
use nq_sat_board::{Puzzle, Rules, Setup};

use super::rows::{Row, words};
use crate::read::context::Context;
use crate::read::marks::{Cell, cell};
use crate::read::words::side_by_side;

/// A square of four rows or more with nothing but marks. No map has so few labels.
pub(super) fn find(text: &str) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let has_rank =
            text.contains(['.', '_', 'x']) && text.trim_start().starts_with(char::is_numeric);
        let labels: Vec<_> = words(text).skip(has_rank.into()).flat_map(side_by_side).collect();
        let are_marks =
            labels.iter().all(|label| !matches!(cell(label), Cell::Unknown | Cell::Pawn));
        if !are_marks || rows.last().is_some_and(|above| above.labels.len() != labels.len()) {
            rows.clear();
        }
        let width = labels.len();
        rows.extend(are_marks.then_some(Row { line, text, labels }));
        if width > 3 && rows.len() == width {
            return rows;
        }
    }
    Vec::new()
}

/// Crosses close their squares, unless they are a whole solution.
pub(super) fn put_on(marks: &[Row], setup: &mut Setup, context: &Context) {
    let cells = marks.iter().flat_map(|row| &row.labels).map(|label| cell(label));
    let marked = setup.shape.squares().zip(cells);
    let with = |wanted| Vec::from_iter(marked.clone().filter(|it| it.1 == wanted).map(|it| it.0));
    let (queens, crosses, blocked) = (with(Cell::Queen), with(Cell::X), with(Cell::Blocked));
    setup.stars = setup.stars.or(context.asked.stars);
    let is_solution = queens.is_empty()
        && Puzzle::under(Rules::REGIONS, setup.clone()).is_ok_and(|it| it.verify(&crosses).is_ok());
    (setup.givens, setup.blocked) =
        if is_solution { (crosses, blocked) } else { (queens, [crosses, blocked].concat()) };
}

/// The squares of a map that have `#`, if there are as many in each row and column, as in an answer.
pub(super) fn hashes(rows: &[Row]) -> Option<Vec<Square>> {
    let mut squares = Vec::new();
    for (r, row) in (0..).zip(rows) {
        squares.extend(
            (0..).zip(&row.labels).filter(|it| *it.1 == "#").map(|(c, _)| Square::new(r, c)),
        );
    }
    let count =
        |line: u32, of: fn(&Square) -> u32| squares.iter().filter(|it| of(it) == line).count();
    let each = squares.len() / rows.len();
    let is_even = |line| count(line, |it| it.row.0) == each && count(line, |it| it.col.0) == each;
    (each > 0 && (0..rows.len() as u32).all(is_even)).then_some(squares)
}
