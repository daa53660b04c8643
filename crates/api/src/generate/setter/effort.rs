//! The random numbers of a search for a puzzle, and its budget.

use nq_sat_board::Stop;
use nq_sat_run::{Cause, Error, Result};
use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

/// It is counted in steps at their usual cost, so that no clock decides whether a seed has a puzzle.
const MOST_NANOSECONDS: u64 = 60_000_000_000;

pub(super) struct Effort<'a> {
    random: Pcg64,
    stop: &'a Stop,
    spent: u64,
    /// Such as `hard 8x8 puzzle`.
    goal: String,
}

impl<'a> Effort<'a> {
    pub(super) fn new(random: Pcg64, stop: &'a Stop, goal: String) -> Self {
        Self { random, stop, spent: 0, goal }
    }

    /// An error once the search should end.
    pub(super) fn spend(&mut self, nanoseconds: u64) -> Result<()> {
        self.spent += nanoseconds;
        if self.spent > MOST_NANOSECONDS { Err(self.in_vain()) } else { Ok(self.stop.check()?) }
    }

    pub(super) fn in_vain(&self) -> Error {
        Error::Refused(Cause::NotFound, format!("found no {}", self.goal))
    }

    pub(super) fn below(&mut self, bound: u32) -> u32 {
        self.random.random_range(0..bound)
    }

    pub(super) fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count() as u32;
        items.nth(self.below(count.max(1)) as usize)
    }

    pub(super) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        items.shuffle(&mut self.random);
        items
    }
}
