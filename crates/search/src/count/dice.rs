//! The fixed stream of choices behind the estimates.

use rand_core::RngCore;
use rand_pcg::Pcg32;

pub(super) struct Dice(Pcg32);

impl Dice {
    pub(super) fn new() -> Self {
        Self(Pcg32::new(1850, 1))
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(((u64::from(self.0.next_u32()) * items.len() as u64) >> 32) as usize).copied()
    }
}
