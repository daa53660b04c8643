//! Parts a stored list on the diagonal that rules out the most pairs.
//!
//! That is the one for which stored holders × streamed holders is largest, judged from samples. Only whole
//! leaves of holders are taken, since a leaf costs the same however full it is. The other holders stay with
//! the rest, which is safe: a leaf tests every diagonal, so splits change the time and never the count.

use super::leaf::LEAF;
use crate::search::count::colours::placement::{MOST_FLAGS, Placement, flag};

/// About so many placements are looked at.
const SAMPLE: usize = 384;
const MOST_RUNS_SAMPLED: usize = 48;

/// Stored placements of which any may share a unit of a leaf.
pub(super) type Run<'a> = &'a mut [Placement];

/// The fraction of some placements that hold each flagged diagonal.
pub(in crate::search::count::colours) struct Crowding([f32; MOST_FLAGS]);

/// How many of some placements have each flag.
fn holders<'a>(placements: impl Iterator<Item = &'a Placement>) -> [u32; MOST_FLAGS] {
    let (mut holders, last) = ([0; MOST_FLAGS], flag(MOST_FLAGS - 1).trailing_zeros());
    for placement in placements {
        let flags = (placement >> last) as u32;
        for (diagonal, holders) in holders.iter_mut().enumerate() {
            *holders += u32::from(flags & (flag(diagonal) >> last) as u32 != 0);
        }
    }
    holders
}

fn sample(placements: &[Placement], size: usize) -> impl ExactSizeIterator<Item = &Placement> {
    placements.iter().step_by(placements.len() / size + 1)
}

impl Crowding {
    /// From a sample of each list.
    pub(in crate::search::count::colours) fn of(lists: &[&[Placement]], flags: usize) -> Self {
        let samples = || lists.iter().flat_map(|list| sample(list, SAMPLE));
        let (holders, size) = (holders(samples()), samples().count().max(1) as f32);
        Self(std::array::from_fn(|diagonal| {
            if diagonal < flags { holders[diagonal] as f32 / size } else { 0.0 }
        }))
    }

    /// On how many flagged diagonals one of these placements clashes with one of that list, on average.
    pub(in crate::search::count::colours) fn clashes(&self, list: &[Placement]) -> f32 {
        self.0.iter().zip(Self::of(&[list], MOST_FLAGS).0).map(|(a, b)| a * b).sum()
    }

    /// Takes from some runs whole leaves of placements that hold one diagonal, in whole units, and gives them
    /// with its flag. It is the best one against streamed lists of this crowding, and not one of `held`.
    pub(super) fn split<'a>(
        &self,
        runs: &mut Vec<Run<'a>>,
        unit: usize,
        held: Placement,
    ) -> Option<(Vec<Run<'a>>, Placement)> {
        let size = runs.iter().map(|run| run.len()).sum::<usize>();
        if size < LEAF {
            return None;
        }
        let fractions = fractions_in_units(runs, size, unit);
        let gain = |&diagonal: &usize| fractions[diagonal] * self.0[diagonal];
        let is_worth_a_try = |diagonal: &usize| {
            held & flag(*diagonal) == 0
                && gain(diagonal) > 0.0
                && 1.05 * fractions[*diagonal] * size as f32 >= LEAF as f32
        };
        let mut diagonals: Vec<_> = (0..MOST_FLAGS).filter(is_worth_a_try).collect();
        diagonals.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        let mut flags = diagonals.into_iter().map(flag);
        flags.find_map(|flag| Some((take_holders(runs, flag, unit)?, flag)))
    }
}

/// For each flag, about the fraction of the placements that would make whole units of holders.
fn fractions_in_units(runs: &[Run], size: usize, unit: usize) -> [f32; MOST_FLAGS] {
    let (mut total, mut seen) = ([0; MOST_FLAGS], 0);
    let spread = runs.len() / MOST_RUNS_SAMPLED + 1;
    let sampled = if unit == 1 { SAMPLE / 3 } else { size + 1 };
    for run in runs.iter().step_by(spread) {
        let holders = holders(sample(run, sampled));
        (0..MOST_FLAGS).for_each(|flag| total[flag] += holders[flag] & !(unit as u32 - 1));
        seen += sample(run, sampled).len();
    }
    total.map(|holders| holders as f32 / seen.max(1) as f32)
}

/// `None` if they would not fill a leaf.
fn take_holders<'a>(runs: &mut Vec<Run<'a>>, flag: Placement, unit: usize) -> Option<Vec<Run<'a>>> {
    let holders: Vec<_> = runs.iter_mut().map(|run| partition(run, flag) / unit * unit).collect();
    let mut wanted = holders.iter().sum::<usize>() / LEAF * LEAF;
    if wanted == 0 {
        return None;
    }
    let mut taken = Vec::with_capacity(runs.len());
    for (run, holders) in runs.iter_mut().zip(holders) {
        let count = holders.min(wanted);
        if count > 0 {
            taken.extend(run.split_off_mut(..count));
        }
        wanted -= count;
    }
    runs.retain(|run| !run.is_empty());
    Some(taken)
}

/// Moves those that have the flag to the front, without a branch, and counts them.
fn partition(placements: &mut [Placement], flag: Placement) -> usize {
    let mut holders = 0;
    for next in 0..placements.len() {
        let holds = placements[next] & flag != 0;
        placements.swap(holders, next);
        holders += usize::from(holds);
    }
    holders
}
