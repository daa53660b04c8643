//! What a method of local search must say about itself.

use crate::ground::Ground;
use crate::setting::{Setting, Values};
use crate::walk::{Flow, Walk};

/// How often a search may start again. Every method has it.
pub(crate) const RESTARTS: Setting = Setting::whole("restarts", 0, f64::INFINITY);

/// A method of local search.
#[derive(Clone, Copy, Debug)]
pub struct Heuristic {
    /// Its name in a sentence, and how it works.
    pub words: [&'static str; 2],
    /// What can be tuned.
    pub settings: &'static [Setting],
    /// The most rows without a given queen. Past that, a single step takes seconds.
    pub max_open_rows: u32,
    /// How many boards it holds at a time.
    pub(crate) boards: fn(&Values) -> u64,
    /// Searches from one start, until it finds a solution or would do better to start again.
    pub(crate) attempt: fn(&Ground, &Values, &mut Walk) -> Flow,
}
