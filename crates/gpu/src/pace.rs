//! How many workgroups a dispatch gets, by the time that the last ones took.
//!
//! A dispatch cannot be interrupted, and a driver resets a card that is busy with one for seconds. Too
//! small a one leaves most of the card idle.

use std::time::Duration;

const WANTED: Duration = Duration::from_millis(100);

/// A card runs about so many workgroups side by side, so fewer would end no sooner.
const FEWEST_ON_A_CARD: u32 = 512;

/// Even those are too many for a card that takes so many times the wanted time over them.
const SLOWEST: u32 = 5;

const MOST: u32 = 1 << 22;

pub(crate) struct Pace {
    fewest: u32,
    workgroups: u32,
}

impl Pace {
    pub(crate) fn new(is_software: bool) -> Self {
        let fewest = if is_software { 1 } else { FEWEST_ON_A_CARD };
        Self { fewest, workgroups: fewest }
    }

    pub(crate) fn workgroups(&self) -> u32 {
        self.workgroups
    }

    /// It shrinks at once and grows slowly, since a run of cheap workgroups says little about the next.
    pub(crate) fn measured(&mut self, workgroups: u32, took: Duration) {
        let fitting = (f64::from(workgroups) * WANTED.div_duration_f64(took)) as u32;
        let grown = self.workgroups + self.workgroups.div_ceil(4);
        let fewest = fitting.saturating_mul(SLOWEST).clamp(1, self.fewest);
        self.workgroups = fitting.min(grown).clamp(fewest, MOST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(pace: &mut Pace, dispatches: u32, each: Duration) -> u32 {
        for _ in 0..dispatches {
            pace.measured(pace.workgroups(), each * pace.workgroups());
        }
        pace.workgroups()
    }

    #[test]
    fn a_dispatch_settles_at_a_tenth_of_a_second_and_follows_a_slowdown_at_once() {
        let mut pace = Pace::new(false);
        assert_eq!(after(&mut pace, 1, Duration::from_micros(1)), 640);
        assert!(after(&mut pace, 30, Duration::from_micros(1)).abs_diff(100_000) <= 1);
        assert!(after(&mut pace, 1, Duration::from_micros(50)).abs_diff(2_000) <= 1);
        assert_eq!(after(&mut pace, 1, Duration::from_micros(500)), FEWEST_ON_A_CARD);
        assert!(after(&mut pace, 2, Duration::from_millis(10)).abs_diff(50) <= 5);
        assert_eq!(after(&mut pace, 99, Duration::ZERO), MOST);
        assert_eq!(after(&mut Pace::new(true), 9, Duration::from_secs(1)), 1);
    }
}
