//! The question that is asked.

use crate::Square;

/// The largest board.
pub const MAX_N: u32 = 100_000_000;

/// The largest board with blocked diagonals. They are kept as squares, whose memory grows with n².
pub const MAX_N_WITH_DIAGONALS: u32 = 1_000;

/// A board size, given queens and blocked squares. Its memory grows with the lists, never with n².
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    n: u32,
    givens: Vec<Square>,
    blocked: Vec<Square>,
}

/// Why a puzzle cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The size is 0 or above [`MAX_N`].
    #[error("the board size is outside the limit: choose an N from 1 to 100,000,000")]
    Size,
    /// A square lies outside the board.
    #[error("square {square} is off the {n}x{n} board")]
    OffBoard {
        /// The square.
        square: Square,
        /// The size of the board.
        n: u32,
    },
}

impl Puzzle {
    /// A puzzle. Repeats are dropped. Givens may attack each other: see [`Self::conflicts`].
    ///
    /// # Errors
    /// If `n` is 0 or above [`MAX_N`], or a square is off the board.
    pub fn new(
        n: u32,
        mut givens: Vec<Square>,
        mut blocked: Vec<Square>,
    ) -> Result<Self, PuzzleError> {
        if !(1..=MAX_N).contains(&n) {
            return Err(PuzzleError::Size);
        }
        for squares in [&mut givens, &mut blocked] {
            if let Some(&square) = squares.iter().find(|square| !square.is_on_board(n)) {
                return Err(PuzzleError::OffBoard { square, n });
            }
            squares.sort_unstable();
            squares.dedup();
        }
        Ok(Self { n, givens, blocked })
    }

    /// The classic problem: nothing given and nothing blocked.
    ///
    /// # Errors
    /// If `n` is 0 or above [`MAX_N`].
    pub fn empty(n: u32) -> Result<Self, PuzzleError> {
        Self::new(n, Vec::new(), Vec::new())
    }

    /// This puzzle with more givens and more blocked squares.
    ///
    /// # Errors
    /// If a square is off the board.
    pub fn with(mut self, givens: &[Square], blocked: &[Square]) -> Result<Self, PuzzleError> {
        self.givens.extend(givens);
        self.blocked.extend(blocked);
        Self::new(self.n, self.givens, self.blocked)
    }

    /// The number of rows, of columns, and of queens in a solution.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The given queens, sorted.
    pub fn givens(&self) -> &[Square] {
        &self.givens
    }

    /// The blocked squares, sorted.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// Whether a queen is given on the square.
    pub fn is_given(&self, square: Square) -> bool {
        self.givens.binary_search(&square).is_ok()
    }

    /// Whether the square is blocked.
    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    /// How many rows have no given queen.
    pub fn open_rows(&self) -> u32 {
        self.n - self.givens.chunk_by(|a, b| a.row == b.row).count() as u32
    }
}
