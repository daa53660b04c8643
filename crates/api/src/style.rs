//! How reports for people are worded and drawn.

use std::fmt::Display;
use std::io::{self, Write};

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_formats::{Format, Printer};

use crate::draw::suited;

/// How many squares a sentence names.
const MOST_SQUARES: usize = 20;

/// How to write a report for people. Start from `Style::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// Whether boards use a terminal's colours.
    pub colour: bool,
}

impl Style {
    /// Squares in a sentence: `(1,1), (2,3) and (7,2)`, and past twenty how many more.
    pub(crate) fn squares(&self, squares: &[Square]) -> String {
        // "And 1 more" would be no shorter than the square.
        let named = if squares.len() > MOST_SQUARES + 1 { MOST_SQUARES } else { squares.len() };
        let mut items: Vec<_> =
            squares[..named].iter().map(|square| format!("({square})")).collect();
        items.extend((named < squares.len()).then(|| format!("{} more", squares.len() - named)));
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
    }

    pub(crate) fn draw_puzzle(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        self.printer(suited(puzzle), puzzle)?.print_puzzle(out)
    }

    pub(crate) fn draw_solution(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out)?;
        self.printer(Format::default_for(puzzle.n()), puzzle)?.print(solution, out)
    }

    fn printer<'a>(&self, format: Format, puzzle: &'a Puzzle) -> io::Result<Printer<'a>> {
        Ok(Printer::new(format, puzzle).map_err(io::Error::other)?.coloured(self.colour))
    }
}

/// `1 board`, `2 boards`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
