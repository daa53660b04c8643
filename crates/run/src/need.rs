//! What a caller may ask for that not every engine has.

use std::fmt;

use crate::Engine;

/// A job or a setting that only some engines have. [`Engine::meets`] says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// This engine, by name.
    Engine(Engine),
    /// A choice of the at-most-one encoding.
    Amo,
    /// A choice of the cardinality encoding.
    Card,
    /// A choice of the SAT solver.
    Solver,
    /// The lexicographically first solution.
    First,
    /// Every solution.
    List,
    /// The number of solutions.
    Count,
    /// One part of a count.
    Shard,
    /// A count that can be resumed.
    Journal,
    /// A proof that there is no solution.
    Proof,
    /// A proof that a list of solutions is whole.
    CountProof,
    /// Each step of the work.
    Trace,
    /// One solution.
    Solve,
    /// A count of the classes under the symmetries.
    Classes,
    /// A trace that goes on until everything is tried.
    Exhaust,
    /// A budget of steps.
    Steps,
    /// A number that tunes the engine.
    Set,
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Engine(engine) => return write!(f, "the {engine} engine"),
            Self::Amo => "an at-most-one encoding",
            Self::Card => "a cardinality encoding",
            Self::Solver => "a choice of solver",
            Self::First => "the first solution",
            Self::List => "a listing",
            Self::Count => "a count",
            Self::Shard => "a shard",
            Self::Journal => "a journal",
            Self::Proof => "a proof",
            Self::CountProof => "the proof of a count",
            Self::Trace => "a trace",
            Self::Solve => "a solution",
            Self::Classes => "a count of classes",
            Self::Exhaust => "a trace of every solution",
            Self::Steps => "a budget of steps",
            Self::Set => "a setting",
        })
    }
}
