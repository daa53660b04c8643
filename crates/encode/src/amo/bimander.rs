//! The bimander encoding: pairwise within groups of two, and binary between the groups.
//!
//! Nguyen and Mai, "A New Method to Encode the At-Most-One Constraint into SAT" (SoICT 2015).

use super::{binary, pairwise};
use crate::{ClauseSink, Lit, Size};

pub(super) fn encode(literals: &[Lit], sink: &mut dyn ClauseSink) {
    for group in literals.chunks(2) {
        pairwise::encode(group, sink);
    }
    binary::encode_groups(literals, 2, sink);
}

pub(super) fn size(k: u64) -> Size {
    Size::new(0, k / 2) + binary::size_of_groups(k, 2)
}
