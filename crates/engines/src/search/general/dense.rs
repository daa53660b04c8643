//! Counts dominations with so many queens that few sets of them fail.
//!
//! By inclusion and exclusion, the dominating sets are all sets, less those that miss one square, plus those that
//! miss two, and so on. To miss some squares, a set must leave all their lines empty. With many queens there is
//! room for that only a few times, so the sum is short.
//!
//! The sets that a symmetry keeps are counted in the same way, with its cycles in place of squares.

use std::collections::HashMap;

use nq_sat_board::{Label, Stop, System};

use super::cycles::{Cycles, Lengths, ways_to_take};
use super::tree::Numbers;
use super::walk::binomial;

/// About a second of work, in squares looked at.
const BUDGET: u64 = 400_000_000;

/// Sums of eight counts must not overflow.
const MOST_SETS: u128 = u128::MAX / 16;

/// Whether a third of the open squares get a queen. With fewer, the search is the better way.
pub(super) fn is_dense(system: &System) -> bool {
    system.queens.is_some_and(|queens| 3 * queens as usize >= system.open.len())
}

/// How many solutions the symmetry of these cycles keeps. It is `None` unless the system is a domination whose
/// queens may attack each other, and the sum is short.
pub(super) fn kept(
    system: &System,
    numbers: &Numbers,
    cycles: &Cycles,
    stop: &Stop,
) -> Option<u128> {
    let queens = system.queens? as usize;
    let spare = system.open.len().checked_sub(queens)?;
    let covers = system.constraints.iter().filter(|each| each.label != Label::Total);
    if covers.clone().any(|each| each.most.is_some())
        || binomial(system.open.len(), queens) > MOST_SETS
    {
        return None;
    }
    let needs = cycles.needs(covers.filter(|cover| cover.squares.len() <= spare), numbers);
    let free = cycles.lengths();
    let emptied = vec![0; cycles.all.len()];
    let mut sum = Sum {
        cycles,
        needs: &needs,
        queens,
        emptied,
        free,
        sets: HashMap::new(),
        budget: BUDGET,
        stop,
    };
    sum.from(0)
}

struct Sum<'a> {
    cycles: &'a Cycles,
    /// For each square, the cycles of which one must have queens.
    needs: &'a [Vec<u32>],
    queens: usize,
    /// For each cycle, how many of the missed squares keep it empty.
    emptied: Vec<u32>,
    /// How many of the other cycles have each length.
    free: Lengths,
    /// The ways to fill free cycles with just the queens, once they are worked out.
    sets: HashMap<Lengths, u128>,
    budget: u64,
    stop: &'a Stop,
}

impl Sum<'_> {
    /// The sets on the free cycles that meet the needs from this place on. Each other set has a last need
    /// that it misses.
    fn from(&mut self, first: usize) -> Option<u128> {
        let mut sets =
            *self.sets.entry(self.free).or_insert_with(|| ways_to_take(self.free, self.queens));
        if sets == 0 {
            return Some(0);
        }
        self.stop.check().ok()?;
        for (place, need) in self.needs.iter().enumerate().skip(first) {
            self.budget = self.budget.checked_sub(2 * need.len() as u64 + 20)?;
            self.empty(need, 1);
            sets -= self.from(place + 1)?;
            self.empty(need, -1);
        }
        Some(sets)
    }

    fn empty(&mut self, need: &[u32], change: i32) {
        for &cycle in need {
            let (times, free) = (
                &mut self.emptied[cycle as usize],
                &mut self.free[self.cycles.all[cycle as usize].len()],
            );
            *free -= usize::from(*times == 0);
            *times = times.wrapping_add_signed(change);
            *free += usize::from(*times == 0);
        }
    }
}
