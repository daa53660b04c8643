//! The commander encoding: groups of three, each with a commander that is true exactly if one of
//! its group is, and then at most one commander, in the same way.
//!
//! Klieber and Kwon, "Efficient CNF Encoding for Selecting 1 from N Objects" (CFV 2007).

use super::pairwise;
use crate::sink::helper;
use crate::{ClauseSink, Lit, Meaning, Size};

const GROUP: usize = 3;

/// Pairwise has fewer clauses up to 5 literals, and as many at 6.
const PAIRWISE_UP_TO: usize = 6;

pub(super) fn encode(literals: &[Lit], sink: &mut dyn ClauseSink) {
    if literals.len() <= PAIRWISE_UP_TO {
        return pairwise::encode(literals, sink);
    }
    let commanders: Vec<_> = literals.chunks(GROUP).map(|group| command(group, sink)).collect();
    encode(&commanders, sink);
}

fn command(group: &[Lit], sink: &mut dyn ClauseSink) -> Lit {
    if let [only] = group {
        return *only;
    }
    let commander = helper(Meaning::AtLeast(1, group), sink);
    pairwise::encode(group, sink);
    for &literal in group {
        sink.clause(&[!literal, commander]);
    }
    sink.clause(&[&[!commander], group].concat());
    commander
}

pub(super) fn size(k: u64) -> Size {
    if k <= PAIRWISE_UP_TO as u64 {
        return pairwise::size(k);
    }
    let group = |k| if k < 2 { Size::default() } else { pairwise::size(k) + Size::new(1, k + 1) };
    let (whole, full) = (k / GROUP as u64, group(GROUP as u64));
    Size::new(whole * full.variables, whole * full.clauses)
        + group(k % GROUP as u64)
        + size(k.div_ceil(GROUP as u64))
}
