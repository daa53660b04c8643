//! The sequential counter: helper i is true if one of the literals up to i is.
//!
//! Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (CP 2005).

use crate::sink::helper;
use crate::{ClauseSink, Lit, Meaning, Size};

pub(super) fn encode(literals: &[Lit], sink: &mut dyn ClauseSink) {
    let [first, middle @ .., last] = literals else { return };
    let mut seen = helper(Meaning::AtLeast(1, &[*first]), sink);
    sink.clause(&[!*first, seen]);
    for &literal in middle {
        let next = helper(Meaning::AtLeast(1, &[seen, literal]), sink);
        sink.clause(&[!seen, next]);
        sink.clause(&[!literal, !seen]);
        sink.clause(&[!literal, next]);
        seen = next;
    }
    sink.clause(&[!*last, !seen]);
}

pub(super) fn size(k: u64) -> Size {
    Size::new(k - 1, 3 * k - 4)
}
