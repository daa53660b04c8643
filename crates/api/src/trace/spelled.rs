//! What the values so far say of each square, where several variables spell one.

use std::collections::HashMap;

use nq_sat_board::Square;
use nq_sat_encode::{Layout, Lit, Var};

use super::trail::Trail;

pub(super) struct Spelled<'a> {
    pub(super) layout: &'a Layout,
    squares_of: HashMap<Var, Vec<Square>>,
}

impl<'a> Spelled<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let mut squares_of = HashMap::<_, Vec<_>>::new();
        for square in layout.shape().squares() {
            for literal in layout.terms(square).iter().flatten() {
                squares_of.entry(literal.var()).or_default().push(square);
            }
        }
        Self { layout, squares_of }
    }

    /// Each square of a new literal of the trail that is decided now, with whether it has a queen.
    pub(super) fn decided(&self, literal: Lit, trail: &Trail) -> Vec<(Square, bool)> {
        let mut decided = Vec::new();
        for &square in self.squares_of.get(&literal.var()).into_iter().flatten() {
            let terms = self.layout.terms(square);
            if terms.iter().any(|term| term.iter().all(|&it| trail.implies(it))) {
                decided.push((square, true));
            } else if terms.iter().all(|term| term.iter().any(|&it| trail.implies(!it))) {
                decided.push((square, false));
            }
        }
        decided
    }
}
