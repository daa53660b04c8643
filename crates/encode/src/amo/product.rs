//! The product encoding: the literals stand in a grid, each implies its row and its column, and at
//! most one row and one column are true, in the same way.
//!
//! Chen, "A New SAT Encoding of the At-Most-One Constraint" (ModRef 2010).

use super::pairwise;
use crate::sink::helper;
use crate::{ClauseSink, Lit, Meaning, Size};

/// Pairwise has fewer clauses up to 6 literals. At 7 it has one more, and saves six helpers.
const PAIRWISE_UP_TO: u64 = 7;

fn grid(k: u64) -> (u64, u64) {
    let width = (k - 1).isqrt() + 1;
    (k.div_ceil(width), width)
}

pub(super) fn encode(literals: &[Lit], sink: &mut dyn ClauseSink) {
    let k = literals.len() as u64;
    if k <= PAIRWISE_UP_TO {
        return pairwise::encode(literals, sink);
    }
    let width = grid(k).1 as usize;
    let rows: Vec<_> =
        literals.chunks(width).map(|row| helper(Meaning::AtLeast(1, row), sink)).collect();
    let column = |first| helper(Meaning::AnyOfEvery(width, &literals[first..]), sink);
    let columns: Vec<_> = (0..width).map(column).collect();
    for (&row, literals) in rows.iter().zip(literals.chunks(columns.len())) {
        for (&column, &literal) in columns.iter().zip(literals) {
            sink.clause(&[!literal, row]);
            sink.clause(&[!literal, column]);
        }
    }
    encode(&rows, sink);
    encode(&columns, sink);
}

pub(super) fn size(k: u64) -> Size {
    if k <= PAIRWISE_UP_TO {
        return pairwise::size(k);
    }
    let (height, width) = grid(k);
    Size::new(height + width, 2 * k) + size(height) + size(width)
}
