//! The parts of a formula: the clauses that helper variables connect.

use std::collections::BTreeMap;

use nq_sat_encode::Lit;

use super::subject::Subject;

pub(super) struct Part<'a> {
    pub(super) clauses: Vec<&'a [Lit]>,
    /// The squares that it reads, sorted, each as its positive literal.
    pub(super) squares: Vec<Lit>,
}

/// Clauses without a helper are in no part.
pub(super) fn parts<'a>(subject: &'a Subject) -> Vec<Part<'a>> {
    let helpers = |clause: &'a [Lit]| {
        clause.iter().map(|literal| literal.index()).filter(|&index| index >= subject.squares.len())
    };
    let mut links = Links((0..subject.variables).collect());
    for clause in subject.clauses() {
        helpers(clause).zip(helpers(clause).skip(1)).for_each(|(a, b)| links.join(a, b));
    }
    let mut parts = BTreeMap::<usize, Vec<&[Lit]>>::new();
    for clause in subject.clauses() {
        if let Some(helper) = helpers(clause).next() {
            parts.entry(links.root(helper)).or_default().push(clause);
        }
    }
    let part = |clauses: Vec<&'a [Lit]>| {
        let read = clauses.iter().copied().flatten().filter(|&&it| subject.square(it).is_some());
        let mut squares: Vec<_> = read.map(|literal| literal.var().positive()).collect();
        squares.sort_unstable();
        squares.dedup();
        Part { clauses, squares }
    };
    parts.into_values().map(part).collect()
}

/// Union-find: the parent of each variable.
struct Links(Vec<usize>);

impl Links {
    fn root(&mut self, mut variable: usize) -> usize {
        while self.0[variable] != variable {
            self.0[variable] = self.0[self.0[variable]];
            variable = self.0[variable];
        }
        variable
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}
