//! At-most-one encodings. Each file has `encode`, and `size` for what that adds to a formula.

use std::fmt;
use std::str::FromStr;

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
    pub const PAIRWISE: Self = pairwise::AMO;
    /// Sinz's sequential counter.
    pub const SEQUENTIAL: Self = sequential::AMO;
    /// The ladder, or order, encoding.
    pub const LADDER: Self = ladder::AMO;
    /// Klieber and Kwon's tree of commander variables.
    pub const COMMANDER: Self = commander::AMO;
    /// Chen's grid of row and column variables.
    pub const PRODUCT: Self = product::AMO;
    /// The index of the true literal, in bits.
    pub const BINARY: Self = binary::AMO;
    /// Pairwise within groups, binary between them.
    pub const BIMANDER: Self = bimander::AMO;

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
    pub fn size(self, k: u32) -> Size {
        (self.for_length(k.into()).size)(k.into())
    }

    /// Two literals need one clause at most, so no encoding has to handle fewer than three.
    fn for_length(self, k: u64) -> Self {
        if k <= 2 { Self::PAIRWISE } else { self }
    }
}

/// A name is not that of an encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0:.20}` is not an at-most-one encoding")]
pub struct UnknownAmo(String);

impl FromStr for Amo {
    type Err = UnknownAmo;

    fn from_str(name: &str) -> Result<Self, UnknownAmo> {
        let amo = Self::ALL.iter().find(|amo| amo.name == name);
        amo.copied().ok_or_else(|| UnknownAmo(name.into()))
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
