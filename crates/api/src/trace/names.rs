//! What a trace calls squares, lines, literals and clauses.

use nq_sat_board::{Col, InNotation, Naming, Puzzle, Row, Square};
use nq_sat_encode::{Legend, Lit, Var};
use nq_sat_formats::Notation;

use crate::draw::style::{Style, listed_up_to};

/// How many squares a sentence names.
const MOST_SQUARES: usize = 8;

/// And how many literals a clause that is cut short.
const MOST_LITERALS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) notation: Notation,
    /// That of the formula. Steps on the board have the plain numbering.
    legend: Option<&'a Legend<'a>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, legend: Option<&'a Legend>, style: &Style) -> Self {
        Self { puzzle, notation: style.notation.for_clauses(puzzle), legend }
    }

    /// The square of a literal, or `None` for a helper.
    pub(super) fn square_of(&self, literal: Lit) -> Option<Square> {
        if let Some(numbering) = self.legend.map(Legend::numbering) {
            return numbering.square(literal.var());
        }
        let (index, shape) = (literal.index() as u32, self.puzzle.shape());
        Some(Square::new(index / shape.width, index % shape.width))
            .filter(|&square| shape.contains(square))
    }

    pub(super) fn queen_on(&self, square: Square) -> Option<Lit> {
        match self.legend.map(Legend::numbering) {
            Some(numbering) => numbering.queen_on(square),
            None => Some(Lit::from_index(self.puzzle.shape().index(square), true)),
        }
    }

    /// What it means that a variable which is not a square is true, if that is known.
    pub(super) fn meaning(&self, variable: Var) -> Option<String> {
        self.legend?.describe(variable, self)
    }

    /// `#17 (a queen on a8 to c8)`, or `helper #17` if it is someone's own.
    pub(super) fn helper(&self, variable: Var) -> String {
        match self.meaning(variable) {
            Some(meaning) => format!("#{variable} ({meaning})"),
            None => format!("helper #{variable}"),
        }
    }

    /// `a1, b2 and c3`.
    pub(super) fn squares(&self, squares: &[Square]) -> String {
        listed_up_to(MOST_SQUARES, squares, |&square| self.square(square))
    }

    /// `¬b4`, or `#17` for a helper.
    pub(super) fn literal(&self, literal: Lit) -> String {
        let name = self.square_of(literal).map(|square| self.square(square));
        let name = name.unwrap_or_else(|| format!("#{}", literal.var()));
        if literal.is_positive() { name } else { format!("¬{name}") }
    }

    pub(super) fn clause(&self, literals: &[Lit]) -> String {
        let names: Vec<_> = literals.iter().map(|&literal| self.literal(literal)).collect();
        if names.is_empty() { "the empty clause".into() } else { names.join(" ∨ ") }
    }

    /// The same, but a long clause is cut short.
    pub(super) fn short_clause(&self, literals: &[Lit]) -> String {
        match literals.len().checked_sub(MOST_LITERALS) {
            Some(more @ 2..) => {
                format!("{} ∨ {more} more", self.clause(&literals[..MOST_LITERALS]))
            }
            _ => self.clause(literals),
        }
    }
}

impl Naming for Names<'_> {
    fn square(&self, square: Square) -> String {
        InNotation(self.notation, self.puzzle).square(square)
    }

    fn row(&self, row: Row) -> String {
        InNotation(self.notation, self.puzzle).row(row)
    }

    fn col(&self, col: Col) -> String {
        InNotation(self.notation, self.puzzle).col(col)
    }

    fn region(&self, region: u32) -> String {
        InNotation(self.notation, self.puzzle).region(region)
    }
}
