//! Random choices that are the same in every run, for estimates.

use rand::RngCore;
use rand_pcg::Pcg32;

/// The fixed stream of choices behind the estimates.
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new() -> Self {
        Self(Pcg32::new(1850, 1))
    }

    pub(crate) fn below(&mut self, end: usize) -> Option<usize> {
        let number = ((u64::from(self.0.next_u32()) * end as u64) >> 32) as usize;
        (number < end).then_some(number)
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        Some(items[self.below(items.len())?])
    }
}
