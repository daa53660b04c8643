//! What to count.

use std::path::PathBuf;

use crate::{Need, Shard};

/// What to count. Start from `CountOptions::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// Count classes under the symmetries that the puzzle has.
    pub fundamental: bool,
    /// Count one part. The shares of all K parts add up to the count.
    pub shard: Option<Shard>,
    /// Record each finished piece in this file, and go on from what it holds.
    pub journal: Option<PathBuf>,
}

impl CountOptions {
    /// What this count asks of an engine.
    pub fn needs(&self) -> Vec<Need> {
        let (shard, journal) =
            (self.shard.map(|_| Need::Shard), self.journal.as_ref().map(|_| Need::Journal));
        [self.fundamental.then_some(Need::Classes), shard, journal, Some(Need::Count)]
            .into_iter()
            .flatten()
            .collect()
    }
}
