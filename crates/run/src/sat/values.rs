//! What cutting a formula needs of unit propagation.

use nq_sat_encode::Lit;

use super::Propagator;

/// Unit propagation, on clauses of any size or on few.
pub(super) trait Values {
    fn implies(&self, literal: Lit) -> bool;
    /// How many literals of the row at this place have no value.
    fn open_in(&self, place: usize, row: &[Lit]) -> usize;
    /// After false, the literal must be undone.
    fn add(&mut self, literal: Lit) -> bool;
    /// Looks for values of the other variables, and never goes back on one. False proves nothing.
    fn completes(&mut self) -> bool;
    /// What follows is dropped by one call of `undo_to`.
    fn mark(&mut self) -> usize;
    fn undo_to(&mut self, mark: usize);
}

impl Values for Propagator {
    fn implies(&self, literal: Lit) -> bool {
        self.implies(literal)
    }

    fn open_in(&self, _: usize, row: &[Lit]) -> usize {
        row.iter().filter(|square| !self.is_set(square.var())).count()
    }

    fn add(&mut self, literal: Lit) -> bool {
        self.extend(&[literal])
    }

    fn completes(&mut self) -> bool {
        self.completes()
    }

    fn mark(&mut self) -> usize {
        self.true_literals().len()
    }

    fn undo_to(&mut self, mark: usize) {
        self.undo_to(mark);
    }
}
