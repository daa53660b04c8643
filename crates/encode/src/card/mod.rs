//! Cardinality encodings. Each file has `count`, which counts in unary. "At least k" and "at most k"
//! are then a unit clause each.

use std::fmt;

use crate::{ClauseSink, Lit};

mod network;
mod sequential;
mod totalizer;

/// A way to say in clauses how many of some literals are true.
#[derive(Clone, Copy)]
pub struct Card {
    name: &'static str,
    count: fn(&[Lit], usize, &mut dyn ClauseSink) -> Vec<Lit>,
}

impl PartialEq for Card {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Card {}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Card {
    /// Sinz's sequential counter.
    pub const SEQUENTIAL: Self = Self { name: "sequential", count: sequential::count };
    /// Bailleux and Boufkhad's tree of unary sums.
    pub const TOTALIZER: Self = Self { name: "totalizer", count: totalizer::count };
    /// A sorting network that keeps only its first outputs.
    pub const NETWORK: Self = Self { name: "network", count: network::count };

    /// Every encoding.
    pub const ALL: &[Self] = &[Self::SEQUENTIAL, Self::TOTALIZER, Self::NETWORK];

    /// Its name, such as `totalizer`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Literals of which the i-th, from 1, is true exactly if at least i of these are. There are
    /// `up_to` of them, or as many as the literals. Every helper's value follows from the literals.
    pub fn count(self, literals: &[Lit], up_to: usize, sink: &mut dyn ClauseSink) -> Vec<Lit> {
        if up_to == 0 { Vec::new() } else { (self.count)(literals, up_to, sink) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sink::tests::Recorder;
    use crate::sink::tests::new_variables;

    /// Under each assignment, given as a bit mask, there is one model, and its outputs are right.
    fn conforms(card: Card, k: usize, up_to: usize, assignments: impl Iterator<Item = u64>) {
        let mut sink = Recorder::default();
        let literals = new_variables(k, &mut sink);
        let outputs = card.count(&literals, up_to, &mut sink);
        let variables = sink.1.variables as usize;
        assert_eq!(outputs.len(), up_to.min(k), "{card:?}, {k}, {up_to}");
        for bits in assignments {
            let mut values: Vec<_> = (0..k).map(|i| literals[i] ^ (bits >> i & 1 == 0)).collect();
            sink.0.assume(&values);
            assert!(sink.0.solve().unwrap(), "{card:?}, {k}, {up_to}, {bits:b}");
            let model = sink.0.model().unwrap();
            let counted = outputs.iter().map(|output| model.contains(output));
            assert!(counted.eq((0..outputs.len() as u32).map(|i| bits.count_ones() > i)));

            let differs = sink.new_variable();
            let own = model.iter().filter(|literal| (k..variables).contains(&literal.index()));
            let other: Vec<_> = own.map(|&literal| !literal).chain([!differs]).collect();
            sink.clause(&other);
            values.push(differs);
            sink.0.assume(&values);
            assert!(!sink.0.solve().unwrap(), "{card:?} has a free helper at {k}, {up_to}");
        }
    }

    #[test]
    fn every_encoding_counts_every_assignment() {
        for &card in Card::ALL {
            for k in 0..=8 {
                (0..=k + 1).for_each(|up_to| conforms(card, k, up_to, 0..1 << k));
            }
        }
    }

    #[test]
    fn long_inputs_reach_the_recursive_cases() {
        for &card in Card::ALL {
            for (k, up_to) in [(13, 3), (21, 6), (37, 5), (50, 18), (63, 40)] {
                let mixed = (1..40u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15));
                let thinned =
                    mixed.flat_map(|bits| [bits, bits & bits >> 7, bits & bits >> 7 & bits >> 19]);
                conforms(card, k, up_to, thinned.map(|bits| bits & ((1 << k) - 1)));
            }
        }
    }
}
