//! At-most-one encodings. Each file has `encode`, and `size` for what that adds to a formula.

use std::fmt;

use crate::{ClauseSink, Lit, Size};

mod bimander;
mod binary;
mod commander;
mod ladder;
mod pairwise;
mod product;
mod sequential;

/// A way to say in clauses that at most one of some literals is true.
#[derive(Clone, Copy)]
pub struct Amo {
    name: &'static str,
    encode: fn(&[Lit], &mut dyn ClauseSink),
    size: fn(u64) -> Size,
    /// Whether the literals leave the values of some helpers open, so that a board has many models.
    pub(crate) has_free_helpers: bool,
}

impl PartialEq for Amo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Amo {}

impl fmt::Display for Amo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Amo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Amo {
    /// A clause for each pair, and no helper variables.
    pub const PAIRWISE: Self = Self {
        name: "pairwise",
        encode: pairwise::encode,
        size: pairwise::size,
        has_free_helpers: false,
    };
    /// Sinz's sequential counter.
    pub const SEQUENTIAL: Self = Self {
        name: "sequential",
        encode: sequential::encode,
        size: sequential::size,
        has_free_helpers: true,
    };
    /// The ladder, or order, encoding.
    pub const LADDER: Self = Self {
        name: "ladder",
        encode: ladder::encode,
        size: ladder::size,
        has_free_helpers: false,
    };
    /// Klieber and Kwon's tree of commander variables.
    pub const COMMANDER: Self = Self {
        name: "commander",
        encode: commander::encode,
        size: commander::size,
        has_free_helpers: false,
    };
    /// Chen's grid of row and column variables.
    pub const PRODUCT: Self = Self {
        name: "product",
        encode: product::encode,
        size: product::size,
        has_free_helpers: true,
    };
    /// The index of the true literal, in bits.
    pub const BINARY: Self =
        Self { name: "binary", encode: binary::encode, size: binary::size, has_free_helpers: true };
    /// Pairwise within groups, binary between them.
    pub const BIMANDER: Self = Self {
        name: "bimander",
        encode: bimander::encode,
        size: bimander::size,
        has_free_helpers: true,
    };

    /// Every encoding.
    pub const ALL: &[Self] = &[
        Self::PAIRWISE,
        Self::SEQUENTIAL,
        Self::LADDER,
        Self::COMMANDER,
        Self::PRODUCT,
        Self::BINARY,
        Self::BIMANDER,
    ];

    /// Its name, such as `pairwise`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Adds clauses that can be satisfied exactly when at most one literal is true.
    pub fn encode(self, literals: &[Lit], sink: &mut dyn ClauseSink) {
        (self.for_length(literals.len() as u64).encode)(literals, sink);
    }

    /// The helper variables and clauses that [`Self::encode`] adds for k literals.
    pub(crate) fn size(self, k: u32) -> Size {
        (self.for_length(k.into()).size)(k.into())
    }

    /// Two literals need one clause at most, so no encoding has to handle fewer than three.
    fn for_length(self, k: u64) -> Self {
        if k <= 2 { Self::PAIRWISE } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sink::tests::Recorder;
    use crate::sink::tests::new_variables;

    /// Checks the promised size, and the verdict under each assignment, given as a bit mask.
    fn conforms(amo: Amo, k: u32, assignments: impl Iterator<Item = u128>) {
        let mut sink = Recorder::default();
        let literals = new_variables(k as usize, &mut sink);
        amo.encode(&literals, &mut sink);
        assert_eq!(sink.1, Size::new(k.into(), 0) + amo.size(k), "{amo}, k = {k}");
        for bits in assignments {
            let values = literals.iter().enumerate().map(|(i, &lit)| lit ^ (bits >> i & 1 == 0));
            sink.0.assume(&values.collect::<Vec<_>>());
            assert_eq!(sink.0.solve().unwrap(), bits.count_ones() <= 1, "{amo}, {k}, {bits:b}");
        }
    }

    #[test]
    fn every_encoding_allows_exactly_the_assignments_with_at_most_one() {
        for &amo in Amo::ALL {
            for k in 0..=10 {
                conforms(amo, k, 0..1 << k);
            }
        }
    }

    #[test]
    fn long_lines_reach_the_recursive_cases() {
        for &amo in Amo::ALL {
            for k in [11, 17, 26, 37, 50, 65] {
                let pairs = (0..k).flat_map(|i| (0..=i).map(move |j| 1 << i | 1 << j));
                conforms(amo, k, pairs.chain([0]));
            }
            (11..200).for_each(|k| conforms(amo, k, [].into_iter()));
        }
    }
}
