//! How to work on a puzzle.

use std::num::NonZeroUsize;

use nq_sat_board::{Puzzle, Stop};
use nq_sat_encode::{Amo, Card, EncodeOptions};
use nq_sat_engines::search::VectorPath;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::{Engine, Monitor, Need, ProofFormat, SolverCommand};

/// More threads than any machine has cores only cost memory.
const MAX_THREADS: usize = 1_024;

/// How to work. The default chooses everything.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The engine, or `None` to choose by the puzzle.
    pub engine: Option<Engine>,
    /// The at-most-one encoding. It implies [`Engine::Sat`].
    pub amo: Option<Amo>,
    /// The encoding of counts above one. It implies [`Engine::Sat`].
    pub card: Option<Card>,
    /// An outside solver in place of varisat. It implies [`Engine::Sat`].
    pub solver: Option<SolverCommand>,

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
    /// For a question on the side: the same threads, stop and monitor, and no choice of a method.
    pub fn automatic(&self) -> Self {
        let Self { threads, vectors, interruptible, .. } = *self;
        let (stop, monitor) = (self.stop.clone(), self.monitor.clone());
        Self { threads, vectors, interruptible, stop, monitor, ..Self::default() }
    }

    pub(crate) fn workers(&self) -> usize {
        self.threads.get().min(MAX_THREADS).min(threads_that_fit().max(1))
    }

    /// The random numbers of the seed, if there is one.
    pub(crate) fn random(&self) -> Option<Pcg64Mcg> {
        self.seed.map(Pcg64Mcg::seed_from_u64)
    }

    /// The options of the formula that `encode` would write.
    pub(crate) fn encoding(&self) -> EncodeOptions {
        EncodeOptions { amo: self.amo, card: self.card, ..EncodeOptions::default() }
    }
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
