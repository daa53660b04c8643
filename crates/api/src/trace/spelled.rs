//! What the values so far say of each square, where several variables spell one.

use std::collections::{HashMap, HashSet};

use nq_sat_board::Square;
use nq_sat_encode::{Layout, Lit, Var};

pub(super) struct Spelled<'a> {
    pub(super) layout: &'a Layout,
    squares_of: HashMap<Var, Vec<Square>>,
    is_true: HashSet<Lit>,
    /// The true literals in order, each with its level.
    trail: Vec<(usize, Lit)>,
}

impl<'a> Spelled<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let mut squares_of = HashMap::<_, Vec<_>>::new();
        for square in layout.shape().squares() {
            for literal in layout.terms(square).iter().flatten() {
                squares_of.entry(literal.var()).or_default().push(square);
            }
        }
        Self { layout, squares_of, is_true: HashSet::new(), trail: Vec::new() }
    }

    /// Makes a literal true, and gives each of its squares that is decided now, with whether it has a queen.
    pub(super) fn set(&mut self, literal: Lit, level: usize) -> Vec<(Square, bool)> {
        self.is_true.insert(literal);
        self.trail.push((level, literal));
        let mut decided = Vec::new();
        for &square in self.squares_of.get(&literal.var()).into_iter().flatten() {
            let terms = self.layout.terms(square);
            if terms.iter().any(|term| term.iter().all(|it| self.is_true.contains(it))) {
                decided.push((square, true));
            } else if terms.iter().all(|term| term.iter().any(|&it| self.is_true.contains(&!it))) {
                decided.push((square, false));
            }
        }
        decided
    }

    pub(super) fn back_to(&mut self, level: usize) {
        while let Some((_, literal)) = self.trail.pop_if(|(at, _)| *at > level) {
            self.is_true.remove(&literal);
        }
    }
}
