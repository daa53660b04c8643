//! A board with its coordinates and a caller's own marks, for a person to follow a sentence on.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_board::{Col, Row, Square};

use super::text::Text;
use super::walled;
use crate::read::Notation;

/// Each mark has three characters.
///
/// # Errors
/// If `out` fails.
pub fn print_marked(
    puzzle: &Puzzle,
    mark: &dyn Fn(Square) -> &'static str,
    notation: Notation,
    colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let shape = puzzle.shape();
    let columns = (0..shape.width).map(|col| notation.col(Col(col)));
    let name = |row| notation.row(Row(row), shape.height);
    let Some(map) = puzzle.regions() else {
        let numbers = String::from_iter(columns.map(|col| format!("{col:>2} ")));
        writeln!(out, "   {}", numbers.trim_end())?;
        return (0..shape.height).try_for_each(|row| {
            let marks = String::from_iter((0..shape.width).map(|col| mark(Square::new(row, col))));
            writeln!(out, "{:>2} {}", name(row), marks.trim_end())
        });
    };
    writeln!(out, "  {}", String::from_iter(columns.map(|col| format!("{col:>4}"))))?;
    let mut walls = Vec::new();
    let mut text = Text { bytes: &mut Vec::new(), out: &mut walls };
    walled::with_marks(&puzzle.into(), map, mark, colour, &mut text)?;
    text.finish()?;
    // Lines of walls and lines of squares alternate.
    (0..).zip(String::from_utf8_lossy(&walls).lines()).try_for_each(|(i, line)| {
        writeln!(out, "{:>2} {line}", if i % 2 == 1 { name(i / 2) } else { String::new() })
    })
}
