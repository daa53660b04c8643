//! Unit propagation under assumptions. It cuts pieces and answers nearly every question of an audit,
//! each far sooner than a solver is even told of it.

use nq_sat_encode::{Lit, Var};

/// Clauses, and what they force.
pub struct Propagator {
    /// What each literal implies through binary clauses lies between its start and the next.
    implied: Vec<Lit>,
    starts: Vec<usize>,
    /// Longer clauses, each watched at its first two literals.
    long: Vec<Vec<Lit>>,
    watching: Vec<Vec<u32>>,
    /// For each literal.
    is_true: Vec<bool>,
    trail: Vec<Lit>,
    /// The length of the trail without assumptions, or `None` if the clauses refute themselves.
    root: Option<usize>,
}

impl Propagator {
    /// Follows the unit clauses. No clause has a variable above that number.
    pub fn new<'a>(variables: usize, clauses: impl Iterator<Item = &'a [Lit]> + Clone) -> Self {
        let pairs = clauses.clone().filter_map(|clause| <[Lit; 2]>::try_from(clause).ok());
        let arrows = pairs.flat_map(|[a, b]| [(!a, b), (!b, a)]);
        // Each start begins as the end of its list, and moves back as that fills.
        let mut starts = vec![0; 2 * variables + 1];
        arrows.clone().for_each(|(from, _)| starts[from.code()] += 1);
        (1..starts.len()).for_each(|code| starts[code] += starts[code - 1]);
        let mut implied = vec![Lit::from_code(0); starts[2 * variables]];
        for (from, to) in arrows {
            starts[from.code()] -= 1;
            implied[starts[from.code()]] = to;
        }
        let (watching, is_true) = (vec![Vec::new(); 2 * variables], vec![false; 2 * variables]);
        let (long, trail) = (Vec::new(), Vec::new());
        let mut this = Self { implied, starts, long, watching, is_true, trail, root: None };
        let (mut units, mut has_empty) = (Vec::new(), false);
        for clause in clauses.filter(|clause| clause.len() != 2 || clause[0] == clause[1]) {
            let mut clause = clause.to_vec();
            clause.sort_unstable();
            clause.dedup();
            match clause[..] {
                [] => has_empty = true,
                [unit] => units.push(unit),
                [a, b, ..] => {
                    this.watching[a.code()].push(this.long.len() as u32);
                    this.watching[b.code()].push(this.long.len() as u32);
                    this.long.push(clause);
                }
            }
        }
        this.root = (!has_empty && this.extend(&units)).then_some(this.trail.len());
        this
    }

    /// Drops the earlier assumptions, and follows these. False means that no model has them.
    pub fn assume(&mut self, literals: &[Lit]) -> bool {
        self.root.is_some_and(|root| {
            self.undo_to(root);
            self.extend(literals)
        })
    }

    /// Whether the assumptions imply a literal.
    #[inline]
    pub fn implies(&self, literal: Lit) -> bool {
        self.is_true[literal.code()]
    }

    /// The assumptions, and all that they and the unit clauses imply.
    pub fn true_literals(&self) -> &[Lit] {
        &self.trail
    }

    /// The variables that the assumptions leave open.
    pub fn open_variables(&self) -> impl Iterator<Item = Var> {
        let variables = (0..self.is_true.len() / 2).map(Var::from_index);
        variables.filter(|variable| !self.is_set(*variable))
    }

    /// Whether the assumptions give a variable its value.
    #[inline]
    pub(crate) fn is_set(&self, variable: Var) -> bool {
        self.implies(variable.positive()) || self.implies(variable.negative())
    }

    /// Looks for a model of the assumptions, and never goes back on a value. False proves nothing.
    pub fn completes(&mut self) -> bool {
        (0..self.is_true.len() / 2).map(Var::from_index).all(|variable| {
            let before = self.trail.len();
            self.is_set(variable) || self.extend(&[variable.negative()]) || {
                self.undo_to(before);
                self.extend(&[variable.positive()])
            }
        })
    }

    /// Drops all that was assumed and implied since there were so many true literals.
    pub(crate) fn undo_to(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|literal| self.is_true[literal.code()] = false);
    }

    /// False if the literal is false already.
    #[inline]
    fn set(&mut self, literal: Lit) -> bool {
        if !self.implies(literal) {
            if self.implies(!literal) {
                return false;
            }
            self.is_true[literal.code()] = true;
            self.trail.push(literal);
        }
        true
    }

    /// Follows these assumptions too. After false, undo them.
    pub(crate) fn extend(&mut self, literals: &[Lit]) -> bool {
        let mut next = self.trail.len();
        if !literals.iter().all(|&literal| self.set(literal)) {
            return false;
        }
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            let mut arrows = self.starts[literal.code()]..self.starts[literal.code() + 1];
            if !(arrows.all(|arrow| self.set(self.implied[arrow])) && self.move_watches(!literal)) {
                return false;
            }
        }
        true
    }

    /// Visits the clauses that watch a literal which has become false.
    fn move_watches(&mut self, lost: Lit) -> bool {
        let mut place = 0;
        while let Some(&number) = self.watching[lost.code()].get(place) {
            let (clause, is_true) = (&mut self.long[number as usize], &self.is_true);
            if clause[0] == lost {
                clause.swap(0, 1);
            }
            let other = clause[0];
            let spare = (!is_true[other.code()])
                .then(|| (2..clause.len()).find(|&i| !is_true[(!clause[i]).code()]));
            if let Some(Some(spare)) = spare {
                clause.swap(1, spare);
                self.watching[clause[1].code()].push(number);
                self.watching[lost.code()].swap_remove(place);
            } else if self.set(other) {
                place += 1;
            } else {
                return false;
            }
        }
        true
    }
}
