//! The size of a formula, its limits, and why a puzzle may have none.

use std::iter::Sum;
use std::ops::Add;

use nq_sat_board::OutOfMemory;
use nq_sat_board::PuzzleError;

/// The most variables in a formula. Past this varisat aborts the process.
pub const MAX_VARIABLES: u64 = 1 << 28;

/// The most clauses in a formula. Solvers read the `p` line into a signed 32-bit number.
pub const MAX_CLAUSES: u64 = (1 << 31) - 1;

/// The two numbers of a `p cnf` line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// Squares and helper variables.
    pub variables: u64,
    /// Clauses.
    pub clauses: u64,
}

/// A formula is past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// More than [`MAX_VARIABLES`].
    #[error("the formula would pass the limit of 2^28 (268,435,456) variables")]
    Variables,
    /// More than [`MAX_CLAUSES`].
    #[error("the formula would have {0} clauses, past the limit of 2^31 - 1 (2,147,483,647)")]
    Clauses(u64),
    /// More than fits in memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

/// Why a puzzle has no formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotEncode {
    /// It would be past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A classic puzzle is too large for a language that is written from constraints.
    #[error("OPB and SMT-LIB have a limit of n = 1,000")]
    TooWide(#[from] PuzzleError),
    /// The queens are the fewest, and a formula asks for one number.
    #[error("a formula or a proof is about one number of queens, and none is given")]
    NeedsQueens,
}

impl Size {
    pub(crate) const fn new(variables: u64, clauses: u64) -> Self {
        Self { variables, clauses }
    }

    /// This size, if it is within the limits.
    ///
    /// # Errors
    /// The limit that it is past.
    pub fn checked(self) -> Result<Self, TooLarge> {
        if self.variables > MAX_VARIABLES {
            Err(TooLarge::Variables)
        } else if self.clauses > MAX_CLAUSES {
            Err(TooLarge::Clauses(self.clauses))
        } else {
            Ok(self)
        }
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.variables + other.variables, self.clauses + other.clauses)
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), Add::add)
    }
}
