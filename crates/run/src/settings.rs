//! How to work on a puzzle.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use nq_sat_board::{Puzzle, Stop};
use nq_sat_encode::{Amo, Card, Options};
use nq_sat_search::{Counted, VectorPath};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::{Device, Effort, Engine, Monitor, Need, OwnFormula, ProofFormat, Shard, SolverCommand};

/// More threads than any machine has cores only cost memory.
const MAX_THREADS: usize = 1_024;

/// Start from `Settings::default()`, which chooses everything, and set the fields that matter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The engine, or `None` to choose by the puzzle.
    pub engine: Option<Engine>,
    /// The at-most-one encoding. It implies [`Engine::Sat`].
    pub amo: Option<Amo>,
    /// The encoding of counts above one. It implies [`Engine::Sat`].
    pub card: Option<Card>,
    /// An outside solver in place of varisat. It implies [`Engine::Sat`].
    pub solver: Option<SolverCommand>,
    /// Clauses to solve in place of ours. The job's problem must be theirs, and its boards are their
    /// models. It implies [`Engine::Sat`].
    pub formula: Option<OwnFormula>,
    /// Varies the solution of every engine that has a choice, and shuffles the formula of a SAT solver.
    pub seed: Option<u64>,
    /// The most moves, generations and restarts of a local search.
    pub steps: Option<u64>,
    /// The board from which a local search starts, as the givens of a puzzle: one in each row. They may clash.
    pub start: Option<Puzzle>,
    /// Keys and values for the engine's [`Engine::tuning`].
    pub set: Vec<(String, String)>,
    /// More that the engine must be able to do. A user who names a setting and gives it its default
    /// value still asks for an engine that has it.
    pub needs: Vec<Need>,
    /// How a proof must be written. Without it ours is DRAT, and an outside solver's is what its command asks for.
    pub proof_format: Option<ProofFormat>,
    /// How many threads may work. The answer does not depend on it.
    pub threads: NonZeroUsize,
    /// The instructions that the search engine uses. The answer does not depend on it.
    pub vectors: VectorPath,
    /// Whether varisat watches the stop while it solves, which slows it by up to a third. A
    /// program that exits on a stop, without waiting, can turn this off.
    pub interruptible: bool,
    /// Ends the work early.
    pub stop: Stop,
    /// Receives progress and statistics.
    pub monitor: Monitor,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: None,
            amo: None,
            card: None,
            solver: None,
            formula: None,
            seed: None,
            steps: None,
            start: None,
            set: Vec::new(),
            needs: Vec::new(),
            proof_format: None,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            vectors: VectorPath::best(),
            interruptible: true,
            stop: Stop::default(),
            monitor: Monitor::default(),
        }
    }
}

impl Settings {
    pub(crate) fn workers(&self) -> usize {
        self.threads.get().min(MAX_THREADS).min(threads_that_fit().max(1))
    }

    /// The random numbers of the seed, if there is one.
    pub(crate) fn random(&self) -> Option<Pcg64Mcg> {
        self.seed.map(Pcg64Mcg::seed_from_u64)
    }

    /// The options of the formula that `encode` would write.
    pub(crate) fn encoding(&self) -> Options {
        let mut options = Options::with_amo(self.amo);
        options.card = self.card;
        options
    }

    pub(crate) fn effort(&self) -> Effort {
        if self.interruptible { Effort::UntilStopped } else { Effort::ToTheEnd }
    }
}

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
    /// What counts the pieces.
    pub device: Device,
}

impl CountOptions {
    /// What this count asks of an engine.
    pub fn needs(&self) -> Vec<Need> {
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

/// The fields of [`Settings`] and [`CountOptions`] that only some engines take.
#[derive(Clone, Copy)]
pub(crate) enum SettingName {
    Amo,
    Card,
    Solver,
    Formula,
    Steps,
    Start,
    Set,
    Shard,
    Journal,
    Gpu,
}

/// Each thread's allocator reserves up to 128 MB of address space, which `ulimit -v` counts.
#[cfg(unix)]
fn threads_that_fit() -> usize {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    limit.map_or(usize::MAX, |bytes| (bytes >> 28) as usize)
}

#[cfg(not(unix))]
fn threads_that_fit() -> usize {
    usize::MAX
}
