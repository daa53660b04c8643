//! Any question that a front end can ask.

use nq_sat_board::{Placement, Puzzle, Square, faults, verify};

use crate::{Board, Breach, ProblemError, Regions, Rules, Setup, Shape, Variant};

/// A puzzle under any rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// n queens on an n×n board without pawns, of which no two attack each other.
    Classic(Puzzle),
    /// Anything else.
    Variant(Box<Variant>),
}

impl Problem {
    /// The problem, as a classic one if it is that.
    ///
    /// # Errors
    /// If the setup does not suit the rules, its size is outside their limit, or a square is off the board.
    pub fn new(rules: Rules, setup: Setup) -> Result<Self, ProblemError> {
        let is_plain = setup.pawns.is_empty() && setup.regions.is_none() && setup.stars.is_none();
        match setup.shape.side().filter(|&n| setup.queens.is_none_or(|queens| queens == n)) {
            Some(n) if rules == Rules::QUEENS && is_plain => {
                Ok(Puzzle::new(n, setup.givens, setup.blocked)?.into())
            }
            _ => Ok(Variant::new(rules, setup)?.into()),
        }
    }

    /// This problem with more givens, blocked squares and pawns.
    ///
    /// # Errors
    /// If a square is off the board, or the rules or the size allow no pawns.
    pub fn with(
        self,
        givens: &[Square],
        blocked: &[Square],
        pawns: &[Square],
    ) -> Result<Self, ProblemError> {
        match self {
            Self::Classic(puzzle) if pawns.is_empty() => Ok(puzzle.with(givens, blocked)?.into()),
            _ => {
                let mut setup = self.setup();
                setup.givens.extend(givens);
                setup.blocked.extend(blocked);
                setup.pawns.extend(pawns);
                Self::new(self.rules(), setup)
            }
        }
    }

    /// This problem with no queen given.
    ///
    /// # Errors
    /// None in practice: what is left of a valid problem is valid.
    pub fn without_givens(&self) -> Result<Self, ProblemError> {
        Ok(match self {
            Self::Classic(puzzle) => {
                Puzzle::new(puzzle.n(), Vec::new(), puzzle.blocked().to_vec())?.into()
            }
            Self::Variant(variant) => variant.edited(|setup| setup.givens.clear())?.into(),
        })
    }

    /// The puzzle, if the problem is classic.
    pub fn classic(&self) -> Option<&Puzzle> {
        match self {
            Self::Classic(puzzle) => Some(puzzle),
            Self::Variant(_) => None,
        }
    }

    /// The variant, if the problem is not classic.
    pub fn variant(&self) -> Option<&Variant> {
        match self {
            Self::Classic(_) => None,
            Self::Variant(variant) => Some(variant),
        }
    }

    /// The problem for work that is written over constraints.
    ///
    /// # Errors
    /// If a classic problem is larger than [`Rules::max_side`].
    pub fn as_variant(&self) -> Result<Variant, ProblemError> {
        Variant::new(self.rules(), self.setup())
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.variant().map_or(Rules::QUEENS, Variant::rules)
    }

    /// A copy of all but the rules.
    pub fn setup(&self) -> Setup {
        self.variant().map(|variant| variant.setup().clone()).unwrap_or_else(|| Setup {
            givens: self.givens().to_vec(),
            blocked: self.blocked().to_vec(),
            ..Setup::empty(self.shape())
        })
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        match self {
            Self::Classic(puzzle) => puzzle.n().into(),
            Self::Variant(variant) => variant.shape(),
        }
    }

    /// How many queens a solution has, or `None` for the fewest that can dominate the board.
    pub fn queens(&self) -> Option<u32> {
        self.variant().map_or(Some(self.shape().height), Variant::queens)
    }

    /// The given queens, sorted.
    pub fn givens(&self) -> &[Square] {
        match self {
            Self::Classic(puzzle) => puzzle.givens(),
            Self::Variant(variant) => &variant.setup().givens,
        }
    }

    /// The blocked squares, sorted, with the holes of a map.
    pub fn blocked(&self) -> &[Square] {
        match self {
            Self::Classic(puzzle) => puzzle.blocked(),
            Self::Variant(variant) => &variant.setup().blocked,
        }
    }

    /// The pawns, sorted.
    pub fn pawns(&self) -> &[Square] {
        self.variant().map_or(&[], |variant| &variant.setup().pawns)
    }

    /// The map of a region puzzle.
    pub fn regions(&self) -> Option<&Regions> {
        self.variant()?.setup().regions.as_ref()
    }

    /// Whether the rules leave every solution one queen in each row.
    pub fn has_one_queen_a_row(&self) -> bool {
        let keeps_rows_apart = self.rules().keeps_rows_apart() && self.pawns().is_empty();
        keeps_rows_apart && self.queens() == Some(self.shape().height)
    }

    /// Checks that some queens are a solution, though not that they are the fewest.
    ///
    /// # Errors
    /// The first breach by the queens.
    pub fn verify(&self, queens: Vec<Square>) -> Result<Board<'static>, Breach> {
        match self {
            Self::Classic(puzzle) => Ok(verify(puzzle, &Placement::new(queens))?.into()),
            Self::Variant(variant) => variant.verify(queens),
        }
    }

    /// The first so many breaches by some queens.
    pub fn breaches(&self, mut queens: Vec<Square>, most: usize) -> Vec<Breach> {
        match self {
            Self::Classic(puzzle) => {
                faults(puzzle, &Placement::new(queens)).take(most).map(Breach::from).collect()
            }
            Self::Variant(variant) => {
                queens.sort_unstable();
                queens.dedup();
                variant.breaches_of(&queens).into_iter().take(most).collect()
            }
        }
    }

    /// What the givens break whatever is added. One is enough to leave no solution.
    pub fn conflicts(&self) -> impl Iterator<Item = Breach> {
        let classic = self.classic().into_iter().flat_map(Puzzle::conflicts).map(Breach::from);
        let other =
            self.variant().into_iter().flat_map(|variant| variant.breaches_of(self.givens()));
        classic.chain(other.filter(|breach| breach.is_final()))
    }
}

impl From<Puzzle> for Problem {
    fn from(puzzle: Puzzle) -> Self {
        Self::Classic(puzzle)
    }
}

/// It stays a variant even under the classic rules, and so takes the general paths.
impl From<Variant> for Problem {
    fn from(variant: Variant) -> Self {
        Self::Variant(Box::new(variant))
    }
}
