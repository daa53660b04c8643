//! The rule sets. Each file has what is its own of the `constraints`, the verifier `faults`, and
//! what is `known` without a search.

use std::fmt;

use crate::{Constraint, Fault, PuzzleError, Setup, Shape, Square};

mod dominate;
mod independent;
mod known;
mod lines;
mod queens;
mod regions;
mod superqueens;
mod survey;
mod torus;

use survey::Survey;

pub use known::Known;
pub use queens::staircase;

/// A rule set: what makes some queens a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rules(Set);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Set {
    Queens,
    Torus,
    Superqueens,
    Dominate,
    Independent,
    Regions,
}

impl Rules {
    /// No two queens attack each other.
    pub const QUEENS: Self = Self(Set::Queens);
    /// No two queens attack each other, along diagonals that wrap round a square board.
    pub const TORUS: Self = Self(Set::Torus);
    /// No two queens attack each other, or are a knight's move apart.
    pub const SUPERQUEENS: Self = Self(Set::Superqueens);
    /// Every square holds a queen or is attacked by one.
    pub const DOMINATE: Self = Self(Set::Dominate);
    /// Every square holds a queen or is attacked by one, and no two queens attack each other.
    pub const INDEPENDENT: Self = Self(Set::Independent);
    /// Equally many queens in each row, column and region, and no two touch.
    pub const REGIONS: Self = Self(Set::Regions);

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
        Self::ALL.iter().copied().find(|rules| rules.name() == name)
    }

    /// The name of the rule set, such as `torus`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Queens => "queens",
            Set::Torus => "torus",
            Set::Superqueens => "superqueens",
            Set::Dominate => "dominate",
            Set::Independent => "independent",
            Set::Regions => "regions",
        }
    }

    /// The most rows, and the most columns, of a puzzle that is not classic.
    pub fn max_side(self) -> u32 {
        match self.0 {
            Set::Queens | Set::Torus | Set::Superqueens => 1_000,
            Set::Dominate | Set::Independent | Set::Regions => 100,
        }
    }

    /// Checks a board against [`Self::max_side`].
    ///
    /// # Errors
    /// If a side is 0 or longer.
    pub fn check_size(self, shape: Shape) -> Result<(), PuzzleError> {
        let most = self.max_side();
        if shape.shorter_side() == 0 || shape.longer_side() > most {
            return Err(PuzzleError::Size { shape, rules: self.name(), most });
        }
        Ok(())
    }

    /// Whether every square must be attacked, and the queens are the fewest unless they are given.
    pub fn is_domination(self) -> bool {
        match self.0 {
            Set::Dominate | Set::Independent => true,
            Set::Queens | Set::Torus | Set::Superqueens | Set::Regions => false,
        }
    }

    /// Whether a puzzle has a map of regions, whose stars give the number of queens.
    pub fn has_stars(self) -> bool {
        self == Self::REGIONS
    }

    /// Whether a row holds one queen at most, or its stars, unless pawns cut it.
    pub fn keeps_rows_apart(self) -> bool {
        match self.0 {
            Set::Queens | Set::Torus | Set::Superqueens | Set::Independent | Set::Regions => true,
            Set::Dominate => false,
        }
    }

    pub(crate) fn takes_rectangles_and_pawns(self) -> bool {
        match self.0 {
            Set::Queens | Set::Superqueens | Set::Dominate | Set::Independent => true,
            Set::Torus | Set::Regions => false,
        }
    }

    /// What the constraints and a formula of them take, measured on the largest board.
    pub(crate) fn bytes_per_square(self) -> u64 {
        match self.0 {
            Set::Queens | Set::Torus => 120,
            Set::Regions => 400,
            Set::Superqueens => 1_400,
            Set::Dominate | Set::Independent => 7_000,
        }
    }

    /// Each is "at most one" or "exactly k", or under a domination "at least one". The searches know no other.
    pub(crate) fn constraints(self, setup: &Setup) -> Vec<Constraint> {
        match self.0 {
            Set::Queens => lines::peaceful(setup),
            Set::Torus => torus::constraints(setup),
            Set::Superqueens => superqueens::constraints(setup),
            Set::Dominate => lines::dominating(setup),
            Set::Independent => independent::constraints(setup),
            Set::Regions => regions::constraints(setup),
        }
    }

    /// The verifier. Givens, blocked squares and the number of queens are checked for it.
    pub(crate) fn faults(self, setup: &Setup, queens: &[Square]) -> Vec<Fault> {
        let board = &Survey::new(setup, queens);
        match self.0 {
            Set::Queens => queens::faults(board),
            Set::Torus => torus::faults(board),
            Set::Superqueens => superqueens::faults(board),
            Set::Dominate => dominate::faults(board),
            Set::Independent => independent::faults(board),
            Set::Regions => regions::faults(board),
        }
    }

    pub(crate) fn patterns(self, setup: &Setup) -> impl Iterator<Item = Vec<Square>> {
        (self == Self::TORUS).then(|| torus::on_lines(setup)).into_iter().flatten()
    }

    pub(crate) fn known(self, setup: &Setup) -> Option<Known> {
        match self.0 {
            Set::Queens => queens::known(setup),
            Set::Torus => torus::known(setup),
            Set::Superqueens => None,
            Set::Dominate => dominate::known(setup),
            Set::Independent => dominate::too_few(setup),
            Set::Regions => regions::known(setup),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use crate::{Regions, Rules, Setup};

    #[test]
    fn every_constraint_has_a_shape_that_the_engines_know() {
        let rows: Vec<_> = (0..64).map(|square| Some((square / 8).to_string())).collect();
        for &rules in Rules::ALL {
            let mut setup = Setup::empty(8);
            if rules.has_stars() {
                (setup.regions, setup.stars) = (Regions::new(8, &rows).ok(), Some(2));
            } else {
                setup.queens = Some(5);
            }
            for each in rules.constraints(&setup) {
                let is_known = match (each.least, each.most) {
                    (0, Some(1)) => true,
                    (1, None) => rules.is_domination(),
                    (least, most) => Some(least) == most,
                };
                assert!(is_known, "{rules}: {each:?}");
            }
        }
    }
}
