//! Writes a header.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Shape};

use crate::{Amo, Card};

const SQUARES_PER_LINE: usize = 16;
pub(super) const HOLE: &str = "#";

/// The puzzle that a formula was written from, and how.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) puzzle: Puzzle,
    pub(crate) compact: bool,
    /// The encodings, and whether symmetry is broken. Only DIMACS has them.
    pub(crate) clauses: Option<(Amo, Option<Card>, bool)>,
}

impl Header {
    pub(crate) fn write(&self, comment: &str, out: &mut dyn Write) -> io::Result<()> {
        let puzzle = &self.puzzle;
        let is_version_1 = puzzle.is_classic() && self.clauses.is_some();
        writeln!(out, "{comment} nq-sat {}", self.first_line(is_version_1))?;
        let lists =
            [("queens", puzzle.givens()), ("blocked", puzzle.blocked()), ("pawns", puzzle.pawns())];
        for (name, squares) in lists {
            for line in squares.chunks(SQUARES_PER_LINE) {
                write!(out, "{comment} nq-sat {name}")?;
                line.iter().try_for_each(|square| write!(out, " {square}"))?;
                writeln!(out)?;
            }
        }
        if let Some(map) = puzzle.regions() {
            let name = |square| map.of(square).map_or(HOLE.into(), |region| map.ascii_name(region));
            let names: Vec<_> = map.shape().squares().map(name).collect();
            for row in names.chunks(map.shape().width as usize) {
                writeln!(out, "{comment} nq-sat regions {}", row.join(" "))?;
            }
        }
        if is_version_1 { Ok(()) } else { writeln!(out, "{comment} nq-sat end") }
    }

    fn first_line(&self, is_version_1: bool) -> String {
        let (Shape { height, width }, rules) = (self.puzzle.shape(), self.puzzle.rules());
        let compact = format!(" compact={}", u8::from(self.compact));
        let (mut encodings, mut symmetry) = (String::new(), String::new());
        if let Some((amo, card, breaks_symmetry)) = self.clauses {
            encodings = format!(" amo={amo}");
            encodings.extend(card.map(|card| format!(" card={}", card.name())));
            symmetry = format!(" break-symmetry={}", u8::from(breaks_symmetry));
        }
        if is_version_1 {
            return format!("1 n={height}{encodings}{compact}{symmetry}");
        }
        let queens = match (self.puzzle.setup().stars, self.puzzle.queens()) {
            (Some(stars), _) => format!(" stars={stars}"),
            (None, Some(queens)) => format!(" k={queens}"),
            (None, None) => String::new(),
        };
        format!(
            "2 rules={rules} height={height} width={width}{queens}{compact}{encodings}{symmetry}"
        )
    }
}
