//! The pairwise, or binomial, encoding: no two literals are both true.
//!
//! It is folklore. Frisch and Giannaros, "SAT Encodings of the At-Most-k Constraint: Some Old,
//! Some New, Some Fast, Some Slow" (ModRef 2010), compare the others with it.

use crate::{ClauseSink, Lit, Size};

pub(super) fn encode(literals: &[Lit], sink: &mut dyn ClauseSink) {
    for (i, &first) in literals.iter().enumerate() {
        for &second in &literals[i + 1..] {
            sink.clause(&[!first, !second]);
        }
    }
}

pub(super) fn size(k: u64) -> Size {
    Size::new(0, k * k.saturating_sub(1) / 2)
}
