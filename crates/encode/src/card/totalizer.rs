//! The totalizer: each half is counted in unary, and the two counts are added.
//!
//! Bailleux and Boufkhad, "Efficient CNF Encoding of Boolean Cardinality Constraints" (CP 2003).

use crate::sink::{clause_of, counter};
use crate::{ClauseSink, Lit};

pub(super) fn count(literals: &[Lit], up_to: usize, sink: &mut dyn ClauseSink) -> Vec<Lit> {
    if literals.len() <= 1 {
        return literals.to_vec();
    }
    let (left, right) = literals.split_at(literals.len() / 2);
    let (left, right) = (count(left, up_to, sink), count(right, up_to, sink));
    let sum = counter(up_to.min(literals.len()), literals, sink);
    let fewer_than = |count: &[Lit], i: usize| Some(!count[i.checked_sub(1)?]);
    let more_than = |count: &[Lit], i: usize| count.get(i).copied();
    for i in 0..=left.len() {
        for j in 0..=right.len().min(sum.len() - i) {
            if i + j > 0 {
                let reached = Some(sum[i + j - 1]);
                clause_of([fewer_than(&left, i), fewer_than(&right, j), reached], sink);
            }
            if i + j < sum.len() {
                clause_of([more_than(&left, i), more_than(&right, j), Some(!sum[i + j])], sink);
            }
        }
    }
    sum
}
