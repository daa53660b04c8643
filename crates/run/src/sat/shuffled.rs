//! A solver that gets the formula with its variables renamed, and its clauses and their literals in a
//! random order. That is the same puzzle, and for most solvers another search.

use std::io;
use std::ops::Range;

use nq_sat_board::{Stop, ensure_memory};
use nq_sat_encode::{ClauseSink, Formula, Lit, Size, Var};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::backend::Backend;
use crate::{Error, Result};

/// A range and a few literals, with room for a vector that doubles, and two names.
const BYTES_PER_CLAUSE: u64 = 56;
const BYTES_PER_VARIABLE: u64 = 8;

const CLAUSES_PER_CHECK: usize = 1 << 12;

pub(super) struct Shuffled {
    inner: Box<dyn Backend>,
    /// The solver's name for each variable, and the reverse.
    renamed: Vec<Var>,
    original: Vec<Var>,
}

/// Keeps the clauses of a formula.
struct Held<'a> {
    variables: usize,
    literals: Vec<Lit>,
    clauses: Vec<Range<usize>>,
    stop: &'a Stop,
}

impl Shuffled {
    pub(super) fn load(
        formula: &Formula,
        mut inner: Box<dyn Backend>,
        mut random: Pcg64Mcg,
        stop: &Stop,
    ) -> Result<Self> {
        let Size { variables, clauses } = formula.size();
        let bytes = BYTES_PER_VARIABLE * variables + BYTES_PER_CLAUSE * clauses;
        ensure_memory(bytes, "the shuffled formula")?;
        let mut held = Held { variables: 0, literals: Vec::new(), clauses: Vec::new(), stop };
        formula.emit(&mut held)?;
        let mut renamed: Vec<_> = (0..held.variables).map(|_| inner.new_variable().var()).collect();
        renamed.shuffle(&mut random);
        let mut original = renamed.clone();
        for (index, name) in renamed.iter().enumerate() {
            original[name.index()] = Var::from_index(index);
        }
        held.clauses.shuffle(&mut random);
        let mut this = Self { inner, renamed, original };
        for clauses in held.clauses.chunks(CLAUSES_PER_CHECK) {
            for clause in clauses {
                let literals = &mut held.literals[clause.clone()];
                literals.shuffle(&mut random);
                literals.iter_mut().for_each(|literal| *literal = this.rename(*literal));
                this.inner.clause(literals);
            }
            this.status()?;
        }
        Ok(this)
    }

    fn rename(&self, literal: Lit) -> Lit {
        self.renamed[literal.index()].lit(literal.is_positive())
    }
}

impl ClauseSink for Shuffled {
    fn new_variable(&mut self) -> Lit {
        let new = self.inner.new_variable();
        self.renamed.push(new.var());
        self.original.push(new.var());
        new
    }

    fn clause(&mut self, literals: &[Lit]) {
        let renamed: Vec<_> = literals.iter().map(|&literal| self.rename(literal)).collect();
        self.inner.clause(&renamed);
    }

    fn status(&mut self) -> io::Result<()> {
        self.inner.status()
    }
}

impl Backend for Shuffled {
    fn model(&mut self) -> Result<Option<Vec<Var>>> {
        Ok(self.inner.model()?.map(|model| {
            let mut model: Vec<_> =
                model.iter().filter_map(|it| self.original.get(it.index()).copied()).collect();
            model.sort_unstable();
            model
        }))
    }

    fn blame(&self, cause: String) -> Error {
        self.inner.blame(cause)
    }
}

impl ClauseSink for Held<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::from_index(self.variables - 1, true)
    }

    fn clause(&mut self, literals: &[Lit]) {
        self.clauses.push(self.literals.len()..self.literals.len() + literals.len());
        self.literals.extend(literals);
    }

    fn status(&mut self) -> io::Result<()> {
        self.stop.check().map_err(io::Error::other)
    }
}
