//! How reports for people are worded and drawn.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use nq_sat_board::{Col, Fault, InNotation, Label, Naming, Plain, Puzzle, Row, Solution, Square};
use nq_sat_formats::{Format, Notation, Printer};

use crate::draw::format::suited;

/// How many squares a sentence names.
const MOST_SQUARES: usize = 20;

/// How to write a report for people.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// Whether boards use a terminal's colours.
    pub colour: bool,
    /// How sentences name squares. Boards and JSON always count from 1.
    pub notation: Notation,
    /// The squares that the user has named in another way.
    pub named_otherwise: HashMap<Square, Notation>,
}

impl Style {
    /// A fault of a puzzle's rules, as a sentence.
    pub fn fault(&self, fault: Fault, puzzle: &Puzzle) -> String {
        fault.describe(&Names { style: self, puzzle })
    }

    /// A line, a region or another place that a rule is about.
    pub(crate) fn label(&self, label: Label, puzzle: &Puzzle) -> String {
        label.describe(&Names { style: self, puzzle })
    }

    /// How the user has named a square.
    pub fn notation_of(&self, square: Square) -> Notation {
        self.named_otherwise.get(&square).copied().unwrap_or(self.notation)
    }

    /// Squares in a sentence: `(1,1), (2,3) and (7,2)`, or `a8, c7 and b2`.
    pub(crate) fn squares(&self, squares: &[Square], n: u32) -> String {
        listed_up_to(MOST_SQUARES, squares, |&square| {
            self.notation_of(square).in_sentence(square, n)
        })
    }

    pub(crate) fn draw_puzzle(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        self.printer(suited(puzzle), puzzle)?.print_puzzle(out)
    }

    pub(crate) fn draw_solution(
        &self,
        puzzle: &Puzzle,
        board: &Solution,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out)?;
        self.printer(Format::default_for_puzzle(puzzle), puzzle)?.print(board, out)
    }

    fn printer<'a>(&self, format: Format, puzzle: &'a Puzzle) -> io::Result<Printer<'a>> {
        Ok(Printer::new(format, puzzle).map_err(io::Error::other)?.coloured(self.colour))
    }
}

struct Names<'a> {
    style: &'a Style,
    puzzle: &'a Puzzle,
}

impl Naming for Names<'_> {
    fn square(&self, square: Square) -> String {
        self.style.notation_of(square).square(square, self.puzzle.shape().height)
    }

    fn row(&self, row: Row) -> String {
        InNotation(self.style.notation, self.puzzle).row(row)
    }

    fn col(&self, col: Col) -> String {
        InNotation(self.style.notation, self.puzzle).col(col)
    }

    fn region(&self, region: u32) -> String {
        let named = self.puzzle.regions().map(|map| {
            format!("region {}", map.word(region).map_or(map.name(region), String::from))
        });
        named.unwrap_or_else(|| Plain(None).region(region))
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

/// `1-3,7`.
pub fn in_ranges(ranges: &[RangeInclusive<u32>]) -> String {
    let ranges = ranges.iter().map(|range| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    ranges.collect::<Vec<_>>().join(",")
}
