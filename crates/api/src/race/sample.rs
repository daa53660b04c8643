//! The runs of one entrant, summed up. A run without a verdict counts as endless.

use super::run::{Entrant, Run};

pub(super) struct Sample<'a> {
    pub(super) runs: Vec<&'a Run>,
    /// Sorted.
    pub(super) seconds: Vec<f64>,
}

/// Items with equal keys together, in the order of their first.
pub(super) fn grouped<T, Key: Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> Key,
) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (std::collections::HashMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

/// The value that this fraction of some sorted ones lie below, between two of them if need be.
pub(super) fn quantile(sorted: &[f64], fraction: f64) -> f64 {
    let place = fraction * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    if above.is_infinite() { above } else { below + (above - below) * place.fract() }
}

impl<'a> Sample<'a> {
    /// There must be a run.
    pub(super) fn new(runs: Vec<&'a Run>) -> Self {
        let mut seconds: Vec<_> = runs.iter().map(|run| run.seconds()).collect();
        seconds.sort_by(f64::total_cmp);
        Self { runs, seconds }
    }

    /// One for each entrant, in the order of the race.
    pub(super) fn of_each(runs: &'a [Run]) -> Vec<Self> {
        grouped(runs, |run| run.entrant.label()).into_iter().map(Self::new).collect()
    }

    /// One for each entrant, the best first: by the fraction solved, then the median, then the total.
    pub(super) fn ranked(runs: &'a [Run]) -> Vec<Self> {
        let mut ranked: Vec<_> =
            Self::of_each(runs).into_iter().map(|it| (it.rank(), it)).collect();
        ranked.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        ranked.into_iter().map(|(_, sample)| sample).collect()
    }

    /// In races that were joined, a puzzle on which it never ran counts as unsolved.
    fn rank(&self) -> [f64; 3] {
        let fraction = |runs: &Vec<&&Run>| {
            runs.iter().filter(|run| run.seconds().is_finite()).count() as f64 / runs.len() as f64
        };
        let puzzles: f64 =
            grouped(&self.runs, |run| run.puzzle_id.as_str()).iter().map(fraction).sum();
        // Equal sums of thirds may differ in their last bits.
        [-(puzzles * 1e6).round(), self.median(), self.solved().iter().sum()]
    }

    pub(super) fn entrant(&self) -> &'a Entrant {
        &self.runs[0].entrant
    }

    /// The times of the runs that have a verdict.
    pub(super) fn solved(&self) -> &[f64] {
        &self.seconds[..self.seconds.partition_point(|time| time.is_finite())]
    }

    /// The mean time, with twice its limit for a run without a verdict. `None` unless every run has a limit.
    pub(super) fn par2(&self) -> Option<f64> {
        let mut sum = 0.0;
        for run in &self.runs {
            let limit = run.limit?.as_secs_f64();
            sum += if run.seconds().is_finite() { run.seconds() } else { 2.0 * limit };
        }
        Some(sum / self.runs.len() as f64)
    }

    pub(super) fn median(&self) -> f64 {
        quantile(&self.seconds, 0.5)
    }
}
