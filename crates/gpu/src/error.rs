//! Why a card gives no subtotal.

use nq_sat_board::Stopped;

use crate::MAX_N;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a card gives no subtotal.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// No driver offers a card.
    #[error("no GPU was found")]
    NoCard,
    /// The card's number is past those that there are.
    #[error("there is no GPU {wanted}; there is {known}")]
    NoSuchCard {
        /// The number.
        wanted: u32,
        /// The number and the name of each card.
        known: String,
    },
    /// The board is wider than the kernel's masks.
    #[error(
        "the GPU takes boards up to n = {MAX_N}, however many queens are given, and this has n = {0}"
    )]
    TooLarge(u32),
    /// The tables do not fit.
    #[error("n = {n} needs {needs} bytes of workgroup memory, and this GPU has {has}")]
    TooLittleMemory {
        /// The size of the board.
        n: u32,
        /// Bytes.
        needs: u32,
        /// Bytes.
        has: u32,
    },
    /// A colouring of this piece has more placements than a cell holds.
    #[error("a 16-bit cell of the GPU overflowed in piece {0}")]
    Overflow(u64),
    /// A workgroup of this piece did not report that it had finished.
    #[error("the GPU's driver cut the work on piece {0} short")]
    CutShort(u64),
    /// The sum for this piece is no whole number of classes.
    #[error("the GPU's sum for piece {0} is impossible")]
    Impossible(u64),
    /// The device was lost, or refused a call.
    #[error("the GPU failed: {0}")]
    Failed(String),
}
