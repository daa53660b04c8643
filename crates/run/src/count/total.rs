//! A count, with "stopped" kept apart from "exactly".

use nq_sat_board::Stopped;

use crate::{Error, Result};

/// The answer to "how many?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exactly so many.
    Exact(u128),
    /// So many had been found when the work ended, for this reason.
    AtLeast(u128, Stopped),
}

impl Count {
    /// The exact count.
    ///
    /// # Errors
    /// Why there is only a lower bound.
    pub fn exact(self) -> Result<u128, Stopped> {
        match self {
            Self::Exact(total) => Ok(total),
            Self::AtLeast(_, why) => Err(why),
        }
    }

    /// The count of work that may have been stopped, or found nothing to count, before it began.
    pub(crate) fn or_zero(counted: Result<Option<Self>>) -> Result<Self> {
        match counted {
            Ok(count) => Ok(count.unwrap_or(Self::Exact(0))),
            Err(error) => Self::of(0, Err(error)),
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

pub(crate) fn sum(subtotals: impl IntoIterator<Item = u128>) -> Result<u128> {
    checked(subtotals.into_iter().fold(0, u128::saturating_add))
}

/// Counts saturate, so the largest number stands for an overflow.
pub(crate) fn checked(count: u128) -> Result<u128> {
    if count == u128::MAX {
        Err(Error::refused("the count is past the limit of 128 bits, which is about 3.4e38"))
    } else {
        Ok(count)
    }
}
