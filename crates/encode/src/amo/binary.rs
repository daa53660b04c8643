//! The binary, or bitwise, encoding: a true literal sets the helper bits to its own index.
//!
//! Frisch, Peugniez, Doggett and Nightingale, "Solving Non-Boolean Satisfiability Problems with
//! Stochastic Local Search: A Comparison of Encodings" (J. Automated Reasoning 35, 2005).

use crate::sink::helper;
use crate::{ClauseSink, Lit, Meaning, Size};

pub(super) fn encode(literals: &[Lit], sink: &mut dyn ClauseSink) {
    encode_groups(literals, 1, sink);
}

pub(super) fn size(k: u64) -> Size {
    size_of_groups(k, 1)
}

/// All true literals lie in one group of `width`.
pub(super) fn encode_groups(literals: &[Lit], width: usize, sink: &mut dyn ClauseSink) {
    let bits = size_of_groups(literals.len() as u64, width as u64).variables;
    let bits = Vec::from_iter(
        (0..bits as usize).map(|bit| helper(Meaning::Bit(bit, width, literals), sink)),
    );
    for (index, group) in literals.chunks(width).enumerate() {
        for &literal in group {
            for (place, &bit) in bits.iter().enumerate() {
                sink.clause(&[!literal, bit ^ (index >> place & 1 == 0)]);
            }
        }
    }
}

pub(super) fn size_of_groups(k: u64, width: u64) -> Size {
    let bits = u64::from(k.div_ceil(width).next_power_of_two().ilog2());
    Size::new(bits, k * bits)
}
