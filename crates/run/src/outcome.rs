//! Answers, with "stopped" kept apart from "none".

use nq_sat_board::{Solution, Stopped};

use crate::{Error, Result};

/// The answer to "is there a solution?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Yes: this one.
    Sat(Solution),
    /// No.
    Unsat,
    /// The work ended before either was known.
    Unknown(Stopped),
}

/// The answer to "how many?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exactly so many.
    Exact(u128),
    /// So many had been found when the work ended, for this reason.
    AtLeast(u128, Stopped),
}

impl Outcome {
    /// The solution if there is one.
    ///
    /// # Errors
    /// Why the outcome is unknown.
    pub fn decided(self) -> std::result::Result<Option<Solution>, Stopped> {
        match self {
            Self::Sat(solution) => Ok(Some(solution)),
            Self::Unsat => Ok(None),
            Self::Unknown(why) => Err(why),
        }
    }
}

impl Count {
    /// The exact count.
    ///
    /// # Errors
    /// Why there is only a lower bound.
    pub fn exact(self) -> std::result::Result<u128, Stopped> {
        match self {
            Self::Exact(total) => Ok(total),
            Self::AtLeast(_, why) => Err(why),
        }
    }

    pub(crate) fn of(total: u128, ended: Result<()>) -> Result<Self> {
        match ended {
            Ok(()) => Ok(Self::Exact(total)),
            Err(Error::Stopped(why)) => Ok(Self::AtLeast(total, why)),
            Err(error) => Err(error),
        }
    }
}

pub(crate) fn sum(shares: impl IntoIterator<Item = u128>) -> Result<u128> {
    checked(shares.into_iter().fold(0, u128::saturating_add))
}

/// Counts saturate, so the largest number stands for an overflow.
pub(crate) fn checked(count: u128) -> Result<u128> {
    if count == u128::MAX { Err(Error::TooManySolutions) } else { Ok(count) }
}
