//! The variables that a formula's clauses have, counted without their gaps.

use nq_sat_encode::{ClauseList, Lit, Var};

use super::cnf::Cnf;

pub(super) struct Used {
    /// In order.
    pub(super) variables: Vec<Var>,
    /// For each 64 variables, a bit for each, and how many are used before them.
    words: Vec<(u64, u32)>,
}

impl Used {
    pub(super) fn of(cnf: &Cnf) -> Self {
        let indices = cnf.list.literals().iter().map(|literal| literal.index());
        let mut words = vec![(0, 0); indices.clone().max().map_or(0, |highest| highest / 64 + 1)];
        indices.for_each(|index| words[index / 64].0 |= 1u64 << (index % 64));
        let mut variables = Vec::new();
        for (i, (bits, before)) in words.iter_mut().enumerate().filter(|(_, word)| word.0 != 0) {
            *before = variables.len() as u32;
            let set = (0..64).filter(|bit| *bits >> bit & 1 == 1);
            variables.extend(set.map(|bit| Var::from_index(64 * i + bit)));
        }
        Self { variables, words }
    }

    /// The same literal of the variable at that place.
    pub(super) fn renamed(&self, literal: Lit) -> Option<Lit> {
        Some(Lit::from_index(self.place(literal.var())?, literal.is_positive()))
    }

    pub(super) fn renamed_clauses<'a>(
        &self,
        clauses: impl Iterator<Item = &'a [Lit]>,
    ) -> ClauseList {
        let mut renamed = ClauseList::default();
        for clause in clauses {
            renamed.push(clause.iter().filter_map(|&it| self.renamed(it)), 0);
        }
        renamed
    }

    /// Its place in [`Self::variables`].
    #[inline]
    pub(super) fn place(&self, variable: Var) -> Option<usize> {
        let (&(bits, before), bit) =
            (self.words.get(variable.index() / 64)?, variable.index() % 64);
        (bits >> bit & 1 == 1).then(|| (before + (bits & ((1 << bit) - 1)).count_ones()) as usize)
    }
}
