//! What a caller wants done.

use std::path::PathBuf;

use nq_sat_engines::search::Counted;

use crate::{Device, Need, Shard};

/// What to count.
#[derive(Clone, Debug, Default)]
pub struct CountOptions {
    /// Count symmetry classes: solutions that are turns or reflections of each other count once.
    pub fundamental: bool,
    /// Count one part. The subtotals of all K parts add up to the count.
    pub shard: Option<Shard>,
    /// Record each finished piece in this file, and go on from what it holds.
    pub journal: Option<PathBuf>,
    /// What counts the pieces.
    pub device: Device,
}

impl CountOptions {
    /// What this count asks of an engine.
    fn needs(&self) -> Vec<Need> {
        let mut needs = Vec::from_iter(self.fundamental.then_some(Need::Classes));
        needs.extend(self.shard.map(|_| Need::Shard));
        needs.extend(self.journal.as_ref().map(|_| Need::Journal));
        needs.extend((self.device != Device::Cpu).then_some(Need::Gpu));
        needs.push(Need::Count);
        needs
    }

    pub(crate) fn counted(&self) -> Counted {
        if self.fundamental { Counted::Classes } else { Counted::Solutions }
    }

    /// Whether the count must go piece by piece, so that no shortcut can stand for it.
    pub(crate) fn needs_pieces(&self) -> bool {
        self.shard.is_some() || self.journal.is_some() || self.device != Device::Cpu
    }
}

/// What a caller wants done.
#[derive(Clone, Copy)]
pub(crate) enum Job<'a> {
    Solve,
    First,
    List { fundamental: bool },
    Count(&'a CountOptions),
    Prove,
    ProveCount,
    Trace,
    HasModel,
}

impl Job<'_> {
    pub(crate) fn needs(self) -> Vec<Need> {
        match self {
            Self::Solve | Self::HasModel => Vec::new(),
            Self::First => vec![Need::First],
            Self::List { fundamental: false } => vec![Need::List],
            Self::List { fundamental: true } => vec![Need::List, Need::Classes],
            Self::Count(options) => options.needs(),
            Self::Prove => vec![Need::Proof],
            Self::ProveCount => vec![Need::CountProof],
            Self::Trace => vec![Need::Trace],
        }
    }
}
