//! The table of rule sets. Each file has its `constraints`, and a verifier, `breaches`.

use crate::Rules;

mod dominate;
mod independent;
mod queens;
mod regions;
mod superqueens;
mod torus;

impl Rules {
    /// No two queens attack each other.
    pub const QUEENS: Self = queens::RULES;
    /// The same, with diagonals that wrap round a square board.
    pub const TORUS: Self = torus::RULES;
    /// No two queens attack each other, or are a knight's move apart.
    pub const SUPERQUEENS: Self = superqueens::RULES;
    /// Every square holds a queen or is attacked by one.
    pub const DOMINATE: Self = dominate::RULES;
    /// The same, and no two queens attack each other.
    pub const INDEPENDENT: Self = independent::RULES;
    /// Equally many queens in each row, column and region, and no two touch.
    pub const REGIONS: Self = regions::RULES;

    /// Every rule set.
    pub const ALL: &[Self] = &[
        Self::QUEENS,
        Self::TORUS,
        Self::SUPERQUEENS,
        Self::DOMINATE,
        Self::INDEPENDENT,
        Self::REGIONS,
    ];

    /// The rule set of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rules| rules.name == name)
    }
}
