//! The sequential counter: after each literal, a row of helpers says how many were true so far.
//!
//! Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (CP 2005), with the
//! converse clauses too.

use crate::sink::{clause_of, counter};
use crate::{ClauseSink, Lit};

pub(super) fn count(literals: &[Lit], up_to: usize, sink: &mut dyn ClauseSink) -> Vec<Lit> {
    let Some((&first, rest)) = literals.split_first() else { return Vec::new() };
    let mut before = vec![first];
    for (seen, &literal) in (2..).zip(rest) {
        let after = counter(up_to.min(before.len() + 1), &literals[..seen], sink);
        for (i, &reached) in after.iter().enumerate() {
            // It is reached if it was already, or if it was one short and the literal is true.
            let (already, one_short) =
                (before.get(i).copied(), i.checked_sub(1).map(|i| before[i]));
            if let Some(already) = already {
                sink.clause(&[!already, reached]);
            }
            clause_of([one_short.map(|short| !short), Some(!literal), Some(reached)], sink);
            clause_of([Some(!reached), already, Some(literal)], sink);
            if let Some(short) = one_short {
                sink.clause(&[!reached, short]);
            }
        }
        before = after;
    }
    before
}
