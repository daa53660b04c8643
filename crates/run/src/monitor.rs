//! What running work tells about itself.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Usage;

/// Progress and statistics, to be read from any thread. Clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    progress: Option<f64>,
    pieces: Option<Pieces>,
    found: u128,
    fewest_queens: Option<u32>,
    stats: Vec<(&'static str, Stat)>,
    warnings: Vec<String>,
    /// So many of them were taken.
    warned: usize,
    /// That of all calls of an outside solver together.
    outside: Option<Usage>,
    outside_proof: Option<&'static str>,
}

/// How a count is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces {
    /// The number of pieces in the whole count.
    pub all: u64,
    /// How many of them are in this shard.
    pub own: u64,
    /// How many of those a journal held at the start. [`Monitor::progress`] is of the rest.
    pub resumed: u64,
    /// How many are counted at a time.
    pub threads: usize,
}

#[derive(Debug)]
enum Stat {
    Text(String),
    Number(u64),
}

impl Monitor {
    /// The fraction of the work that is done, out of 1, where the engine can tell.
    pub fn progress(&self) -> Option<f64> {
        self.state().progress
    }

    /// The pieces of a count that has some, once it has begun.
    pub fn pieces(&self) -> Option<Pieces> {
        self.state().pieces
    }

    /// How many solutions have been listed or counted so far.
    pub fn found(&self) -> u128 {
        self.state().found
    }

    /// In a search for the fewest queens that dominate, the least number that is not ruled out.
    pub fn fewest_queens(&self) -> Option<u32> {
        self.state().fewest_queens
    }

    /// Names and values, such as `engine` and `solver calls`.
    pub fn stats(&self) -> Vec<(&'static str, String)> {
        let text = |stat: &Stat| match stat {
            Stat::Text(text) => text.clone(),
            Stat::Number(number) => number.to_string(),
        };
        self.state().stats.iter().map(|(name, stat)| (*name, text(stat))).collect()
    }

    /// The number of that name, such as `steps`, if the work has one.
    pub fn number(&self, name: &str) -> Option<u64> {
        self.state().stats.iter().find_map(|(known, stat)| match stat {
            Stat::Number(number) if *known == name => Some(*number),
            _ => None,
        })
    }

    /// What a user should hear while the work goes on. Each is given once.
    pub fn take_warnings(&self) -> Vec<String> {
        let state = &mut *self.state();
        state.warnings[std::mem::replace(&mut state.warned, state.warnings.len())..].to_vec()
    }

    /// Forgets the progress of one job before the next.
    pub fn next_job(&self) {
        let state = &mut *self.state();
        (state.progress, state.pieces, state.found, state.fewest_queens) = (None, None, 0, None);
    }

    /// The name for the proof that an outside solver has written, which goes by its format.
    pub fn outside_proof(&self) -> Option<&'static str> {
        self.state().outside_proof
    }

    pub(crate) fn set_outside_proof(&self, name: &'static str) {
        self.state().outside_proof = Some(name);
    }

    /// Adds a warning, unless it was given before.
    pub fn warn(&self, warning: impl Into<String>) {
        let (warning, mut state) = (warning.into(), self.state());
        if !state.warnings.contains(&warning) {
            state.warnings.push(warning);
        }
    }

    pub(crate) fn advance(&self, fraction: f64) {
        let progress = &mut self.state().progress;
        *progress = Some((progress.unwrap_or(0.0) + fraction).min(1.0));
    }

    pub(crate) fn set_pieces(&self, pieces: Pieces) {
        self.state().pieces = Some(pieces);
    }

    pub(crate) fn add_outside_usage(&self, usage: Usage) {
        let mut state = self.state();
        let all = state.outside.get_or_insert_default();
        all.cpu = usage.cpu.map(|cpu| cpu + all.cpu.unwrap_or_default());
        all.peak = all.peak.max(usage.peak);
    }

    pub(crate) fn outside_usage(&self) -> Option<Usage> {
        self.state().outside
    }

    pub(crate) fn restart(&self) {
        self.state().progress = None;
    }

    pub(crate) fn set_found(&self, found: u128) {
        self.state().found = found;
    }

    pub(crate) fn set_fewest_queens(&self, queens: u32) {
        self.state().fewest_queens = Some(queens);
        self.set("queens", queens);
    }

    pub(crate) fn set(&self, name: &'static str, value: impl Display) {
        *self.state().stat(name) = Stat::Text(value.to_string());
    }

    pub(crate) fn add(&self, name: &'static str, amount: u64) {
        if let Stat::Number(number) = self.state().stat(name) {
            *number = number.saturating_add(amount);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn stat(&mut self, name: &'static str) -> &mut Stat {
        let index = self.stats.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            self.stats.push((name, Stat::Number(0)));
            self.stats.len() - 1
        });
        &mut self.stats[index].1
    }
}
