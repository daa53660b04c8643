//! One of K parts of a count.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// Part I of K, written `I/K`, with I from 1 to K.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    of: u32,
}

/// A text is not `I/K` with I from 1 to K.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/K with I from 1 to K, such as 3/64")]
pub struct ShardError;

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, of: 1 };

    /// Part `index` of `of`.
    ///
    /// # Errors
    /// Unless `index` is from 1 to `of`.
    pub fn new(index: u32, of: u32) -> Result<Self, ShardError> {
        if (1..=of).contains(&index) { Ok(Self { index, of }) } else { Err(ShardError) }
    }

    pub(crate) fn of(self) -> u32 {
        self.of
    }

    /// Its part of so many pieces.
    pub(crate) fn pieces(self, all: u64) -> Range<u64> {
        let end = |index: u32| (u128::from(index) * u128::from(all) / u128::from(self.of)) as u64;
        end(self.index - 1)..end(self.index)
    }

    /// Which of `of` shards has this one of so many pieces.
    pub(crate) fn holding(piece: u64, all: u64, of: u32) -> u32 {
        ((u128::from(piece) + 1) * u128::from(of)).div_ceil(all.into()) as u32
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (index, of) = text.split_once('/').ok_or(ShardError)?;
        Self::new(index.parse().or(Err(ShardError))?, of.parse().or(Err(ShardError))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_piece_once() {
        for (all, of) in (0..40).flat_map(|all| (1..50).map(move |of| (all, of))) {
            let owned = |index| Shard { index, of }.pieces(all).map(move |piece| (piece, index));
            let expected = (0..all).map(|piece| (piece, Shard::holding(piece, all, of)));
            assert!((1..=of).flat_map(owned).eq(expected), "{all} pieces, {of} shards");
        }
    }
}
