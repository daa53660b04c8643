//! How reports for people are worded and drawn.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Write};

use nq_sat_board::{Fault, Puzzle, Solution, Square};
use nq_sat_formats::{Format, Notation, Printer};

use crate::draw::suited;

/// How many squares a sentence names.
const MOST_SQUARES: usize = 20;

/// How to write a report for people. Start from `Style::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// Whether boards use a terminal's colours.
    pub colour: bool,
    /// How sentences name squares. Boards and JSON always count from 1.
    pub notation: Notation,
    /// The squares that the user has named in another way.
    pub named_otherwise: HashMap<Square, Notation>,
}

impl Style {
    /// A fault on the board of size n, as a sentence.
    pub fn fault(&self, fault: Fault, n: u32) -> String {
        let row = |row| format!("{} {}", self.notation.line_names()[0], self.notation.row(row, n));
        fault.describe(|square| self.notation_of(square).square(square, n), row)
    }

    fn notation_of(&self, square: Square) -> Notation {
        self.named_otherwise.get(&square).copied().unwrap_or(self.notation)
    }

    /// Squares in a sentence: `(1,1), (2,3) and (7,2)`, or `a8, c7 and b2`.
    pub(crate) fn squares(&self, squares: &[Square], n: u32) -> String {
        listed_up_to(MOST_SQUARES, squares, |&square| match self.notation_of(square) {
            Notation::Algebraic => Notation::Algebraic.square(square, n),
            pairs => format!("({})", pairs.square(square, n)),
        })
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

/// `a, b and c`, and past so many how many more.
pub(crate) fn listed_up_to<T>(most: usize, items: &[T], name: impl Fn(&T) -> String) -> String {
    // "And 1 more" would be no shorter than the item.
    let named = if items.len() > most + 1 { most } else { items.len() };
    let mut names: Vec<_> = items[..named].iter().map(name).collect();
    names.extend((named < items.len()).then(|| format!("{} more", items.len() - named)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// `1 board`, `2 boards`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
