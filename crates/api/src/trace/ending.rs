//! How a trace ends.

use nq_sat_board::Stopped;

/// How a trace ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traced {
    /// With the first solution, or with all of them.
    Solved,
    /// There is no solution.
    NoSolution,
    /// The search was not over after so many steps, which is the limit.
    Limit(u64),
    /// The work was stopped.
    Stopped(Stopped),
}
