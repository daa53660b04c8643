//! Clauses that are held in memory, as those of someone's own formula are.

use std::io;
use std::ops::Range;

use crate::{ClauseSink, Lit};

const CLAUSES_PER_STATUS: usize = 1 << 12;

/// Clauses, each with the line of the file on which it starts, or 0 if it is in none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClauseList {
    literals: Vec<Lit>,
    /// For each clause, where its literals end.
    ends: Vec<usize>,
    /// Each clause that does not stand right below the one before, with its line.
    jumps: Vec<(usize, usize)>,
}

impl ClauseList {
    /// Adds a literal to the clause that is not yet closed.
    #[inline]
    pub fn add(&mut self, literal: Lit) {
        self.literals.push(literal);
    }

    /// Makes a clause of the literals since the last one.
    #[inline]
    pub fn close(&mut self, line: usize) {
        let index = self.len();
        if self.jumps.last().is_none_or(|&jump| line_after(jump, index) != line) {
            self.jumps.push((index, line));
        }
        self.ends.push(self.literals.len());
    }

    /// Adds a whole clause.
    pub fn push(&mut self, literals: impl IntoIterator<Item = Lit>, line: usize) {
        self.literals.extend(literals);
        self.close(line);
    }

    /// The memory that it will take, if one more clause of so many literals makes it grow.
    #[inline]
    pub fn bytes_to_grow(&self, literals: usize) -> Option<u64> {
        let (literals, clauses) = (self.literals.len() + literals, self.ends.len() + 1);
        let is_full = literals > self.literals.capacity() || clauses > self.ends.capacity();
        is_full.then_some(2 * (4 * literals + 8 * clauses) as u64)
    }

    /// How many clauses there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The literals of all clauses, in order.
    pub fn literals(&self) -> &[Lit] {
        &self.literals
    }

    /// Where the literals of a clause lie among those.
    #[inline]
    pub fn span(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    /// The literals of a clause.
    #[inline]
    pub fn clause(&self, index: usize) -> &[Lit] {
        &self.literals[self.span(index)]
    }

    /// The line of a clause.
    pub fn line(&self, index: usize) -> usize {
        line_after(self.jumps[self.jumps.partition_point(|jump| jump.0 <= index) - 1], index)
    }

    /// Each clause.
    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        (0..self.len()).map(|index| self.clause(index))
    }

    /// The highest variable in a clause, or 0.
    pub fn variables(&self) -> usize {
        self.literals.iter().map(|literal| literal.index() + 1).max().unwrap_or(0)
    }

    pub(crate) fn emit(&self, sink: &mut dyn ClauseSink) -> io::Result<()> {
        for (index, clause) in self.iter().enumerate() {
            sink.clause(clause);
            if index % CLAUSES_PER_STATUS == 0 {
                sink.status()?;
            }
        }
        Ok(())
    }
}

/// The line of a clause, if each since the jump has had the next. Those after a clause without a line have none.
fn line_after((start, line): (usize, usize), index: usize) -> usize {
    if line == 0 { 0 } else { line + (index - start) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_clause_keeps_its_line() {
        let (lines, mut list) = ([3, 4, 5, 5, 9, 0, 0, 1, 2], ClauseList::default());
        lines.iter().for_each(|&line| list.push([], line));
        assert!((0..list.len()).map(|index| list.line(index)).eq(lines));
    }
}
