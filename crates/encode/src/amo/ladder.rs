//! The ladder, or order, encoding: rung i is true exactly if one of the literals up to i is, so a
//! literal is true exactly where the rungs turn from false to true.
//!
//! Gent and Nightingale, "A New Encoding of AllDifferent into SAT" (ModRef 2004). Theirs says
//! exactly one; a last rung that may stay false makes it at most one. The literals determine
//! every rung, so models and boards are one to one.

use crate::sink::helper;
use crate::{ClauseSink, Lit, Meaning, Size};

pub(super) fn encode(literals: &[Lit], sink: &mut dyn ClauseSink) {
    let [first, rest @ ..] = literals else { return };
    let mut below = *first;
    for &literal in rest {
        let rung = helper(Meaning::AtLeast(1, &[below, literal]), sink);
        sink.clause(&[!below, rung]);
        sink.clause(&[!literal, !below]);
        sink.clause(&[!literal, rung]);
        sink.clause(&[literal, below, !rung]);
        below = rung;
    }
}

pub(super) fn size(k: u64) -> Size {
    Size::new(k - 1, 4 * (k - 1))
}
