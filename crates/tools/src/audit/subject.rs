//! What every step of an audit works on.

use nq_sat_board::{Puzzle, Square};
use nq_sat_encode::{Lit, Numbering};
use nq_sat_run::Settings;

use super::Cnf;

pub(super) struct Subject<'a> {
    pub(super) cnf: &'a Cnf,
    pub(super) empty: &'a Puzzle,
    pub(super) numbering: Numbering,
    /// How many variables of the clauses are no squares.
    pub(super) helpers: usize,
    pub(super) settings: &'a Settings,
}

impl Subject<'_> {
    pub(super) fn clauses(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        (0..self.cnf.len()).map(|index| self.cnf.literals(index))
    }

    pub(super) fn square(&self, literal: Lit) -> Option<Square> {
        self.numbering.square(literal.var())
    }

    /// The positive literal of each square.
    pub(super) fn squares(&self) -> impl Iterator<Item = (Lit, Square)> {
        let literals = (0..self.numbering.squares()).map(|index| Lit::from_index(index, true));
        literals.filter_map(|literal| Some((literal, self.square(literal)?)))
    }
}
