//! What DPLL and CDCL share: clauses, a trail of assignments, and unit propagation.
//!
//! A clause can force nothing while two of its literals are not false. So, as in Chaff, it *watches*
//! two, and is looked at only when one of those becomes false.

use std::io;
use std::ops::ControlFlow::{self, Continue};

use nq_sat_encode::{ClauseSink, Lit, Var};

use crate::textbook::SolverStep::{Backjump, Conflict, Decide, Propagate};
use crate::textbook::{Clause, Flow, SolverWatcher};

/// How a variable got its value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment {
    /// The literal of the variable that is true.
    literal: Lit,
    pub(crate) level: usize,
    /// The number of the clause that forced it, or `None` for a decision.
    pub(crate) reason: Option<usize>,
}

/// A formula with a partial assignment. Fill it as a [`ClauseSink`].
#[derive(Clone, Debug, Default)]
pub struct Solver {
    clauses: Vec<Vec<Lit>>,
    /// For each clause, the literals that it watches, and for each literal, the clauses that do.
    watched: Vec<[Option<Lit>; 2]>,
    watching: Vec<Vec<usize>>,
    /// The squares' variables, in the order in which they are guessed. Helpers come after them.
    order: Vec<Var>,
    helpers: Vec<Var>,
    /// For each variable, up to the last square.
    is_square: Vec<bool>,
    /// For each variable.
    assignments: Vec<Option<Assignment>>,
    /// The true literals, oldest first.
    pub(crate) trail: Vec<Lit>,
    /// The number of decisions on the trail.
    pub(crate) level: usize,
    /// How far propagation has got, in the clauses and on the trail.
    clauses_seen: usize,
    literals_seen: usize,
}

impl Solver {
    /// A solver without clauses. These variables will be the squares, to be guessed in this order.
    pub fn new(order: Vec<Var>) -> Self {
        let mut is_square = vec![false; order.iter().max().map_or(0, |last| last.index() + 1)];
        order.iter().for_each(|square| is_square[square.index()] = true);
        Self { order, is_square, ..Self::default() }
    }

    /// Drops what others leave in their formulas: a literal that stands twice in a clause, which would
    /// hide that it is forced, and helpers that are in no clause.
    pub fn tidy(&mut self) {
        let mut last_clause = vec![None; 2 * self.variables()];
        for (number, clause) in self.clauses.iter_mut().enumerate() {
            clause.retain(|literal| last_clause[literal.code()].replace(number) != Some(number));
        }
        let is_used = |literal: Lit| last_clause[literal.code()].is_some();
        self.helpers.retain(|helper| is_used(helper.positive()) || is_used(helper.negative()));
    }

    pub(crate) fn variables(&self) -> usize {
        self.assignments.len()
    }

    pub(crate) fn numbered(&self, number: usize) -> Clause<'_> {
        Clause { number, literals: &self.clauses[number] }
    }

    /// Adds a clause, and returns its number.
    pub(crate) fn add(&mut self, literals: Vec<Lit>) -> usize {
        let number = self.clauses.len();
        self.watched.push([None; 2]);
        self.clauses.push(literals);
        number
    }

    pub(crate) fn assignment(&self, variable: Var) -> Option<Assignment> {
        self.assignments[variable.index()]
    }

    fn value(&self, literal: Lit) -> Option<bool> {
        self.assignment(literal.var()).map(|assignment| assignment.literal == literal)
    }

    /// The variables without a value, in order.
    pub(crate) fn unassigned(&self) -> impl Iterator<Item = Var> {
        self.order.iter().chain(&self.helpers).copied().filter(|&it| self.assignment(it).is_none())
    }

    pub(crate) fn is_square(&self, variable: Var) -> bool {
        self.is_square.get(variable.index()) == Some(&true)
    }

    /// The value to try first: a queen on a square, which forces the most, and false for a helper.
    pub(crate) fn first_guess(&self, variable: Var) -> Lit {
        variable.lit(self.is_square(variable))
    }

    /// The squares that are true.
    pub(crate) fn queens(&self) -> Vec<Lit> {
        let variables = (0..self.is_square.len()).map(Var::from_index);
        let squares = variables.filter(|&it| self.is_square(it)).map(Var::positive);
        squares.filter(|&square| self.value(square) == Some(true)).collect()
    }

    fn assign(&mut self, literal: Lit, reason: Option<usize>) {
        self.assignments[literal.index()] = Some(Assignment { literal, level: self.level, reason });
        self.trail.push(literal);
    }

    pub(crate) fn decide(&mut self, literal: Lit, watcher: &mut impl SolverWatcher) -> Flow {
        self.level += 1;
        self.assign(literal, None);
        watcher.step(Decide(literal, self.level))
    }

    /// Undoes every assignment above a level.
    pub(crate) fn backjump(&mut self, level: usize, watcher: &mut impl SolverWatcher) -> Flow {
        while let Some(&last) = self.trail.last()
            && self.assignments[last.index()].take_if(|made| made.level > level).is_some()
        {
            self.trail.pop();
        }
        self.level = level;
        self.literals_seen = self.trail.len();
        watcher.step(Backjump(level))
    }

    /// Assigns all that is forced. It ends early at a clause that is false, and gives its number.
    pub(crate) fn propagate(
        &mut self,
        watcher: &mut impl SolverWatcher,
    ) -> ControlFlow<(), Option<usize>> {
        while self.clauses_seen < self.clauses.len() {
            let number = self.clauses_seen;
            self.clauses_seen += 1;
            if !self.can_hold(number, watcher)? {
                return Continue(Some(number));
            }
        }
        while let Some(&literal) = self.trail.get(self.literals_seen) {
            self.literals_seen += 1;
            for number in self.watching[(!literal).code()].clone() {
                if !self.can_hold(number, watcher)? {
                    return Continue(Some(number));
                }
            }
        }
        Continue(None)
    }

    /// Whether a clause has a literal that is not false. If it has just one, that is made true.
    fn can_hold(
        &mut self,
        number: usize,
        watcher: &mut impl SolverWatcher,
    ) -> ControlFlow<(), bool> {
        if self.watched[number].iter().flatten().any(|&literal| self.value(literal) == Some(true)) {
            return Continue(true);
        }
        let not_false = self.watch(number).map(|it| it.filter(|&it| self.value(it) != Some(false)));
        match (not_false[0], not_false[1]) {
            (None, _) => {
                watcher.step(Conflict(self.numbered(number)))?;
                return Continue(false);
            }
            (Some(last), None) if self.value(last).is_none() => {
                self.assign(last, Some(number));
                watcher.step(Propagate(last, self.numbered(number)))?;
            }
            _ => {}
        }
        Continue(true)
    }

    /// Watches the two best literals of a clause: those that are not false, or else those that a
    /// backjump frees first.
    fn watch(&mut self, number: usize) -> [Option<Lit>; 2] {
        let false_since = |literal: Lit| {
            let made = self.assignment(literal.var()).filter(|made| made.literal != literal);
            made.map_or(usize::MAX, |made| made.level)
        };
        let mut best = [None; 2];
        for &literal in &self.clauses[number] {
            let is_better = |than: Option<Lit>| than.map(false_since) < Some(false_since(literal));
            if is_better(best[0]) {
                best = [Some(literal), best[0]];
            } else if is_better(best[1]) {
                best[1] = Some(literal);
            }
        }
        let before = std::mem::replace(&mut self.watched[number], best);
        for dropped in before.iter().filter(|it| !best.contains(it)).flatten() {
            self.watching[dropped.code()].retain(|&other| other != number);
        }
        for added in best.iter().filter(|it| !before.contains(it)).flatten() {
            self.watching[added.code()].push(number);
        }
        best
    }
}

impl ClauseSink for Solver {
    fn new_variable(&mut self) -> Lit {
        let new = Var::from_index(self.variables());
        self.assignments.push(None);
        self.watching.extend([Vec::new(), Vec::new()]);
        if !self.is_square(new) {
            self.helpers.push(new);
        }
        new.positive()
    }

    fn clause(&mut self, literals: &[Lit]) {
        self.add(literals.to_vec());
    }

    fn status(&mut self) -> io::Result<()> {
        Ok(())
    }
}
