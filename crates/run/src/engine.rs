//! The list of engines.

use std::fmt;

/// Hands the list to another macro: a line for each engine, with its name and its
/// method. The names are made from it here, below the settings that hold one. The methods
/// take those settings, so `table` joins them to the names.
macro_rules! engines {
    ($make:ident) => {
        $make! {
            /// CNF and varisat, or an outside solver.
            Sat, "sat", sat::METHOD;
            /// Bit-parallel backtracking.
            Search, "search", search::METHOD;
            /// Greedy placing, with the last rows left to varisat. It finds one solution only.
            Hybrid, "hybrid", hybrid::METHOD;
            /// The textbook's backtracking.
            Backtrack, "backtrack", textbook::BACKTRACK;
            /// Backtracking with forward checking.
            Forward, "forward", textbook::FORWARD;
            /// The textbook's SAT solver.
            Dpll, "dpll", textbook::DPLL;
            /// A SAT solver that learns clauses, as small as it can be.
            Cdcl, "cdcl", textbook::CDCL;
            /// Dynamic programming. It only counts.
            Dp, "dp", textbook::DP;
            /// Local search by steepest descent.
            HillClimb, "hill-climb", local::HILL_CLIMB;
            /// Local search by repairs of a greedy start.
            MinConflicts, "min-conflicts", local::MIN_CONFLICTS;
            /// Local search by simulated annealing.
            Anneal, "anneal", local::ANNEAL;
            /// Local search with a tabu list.
            Tabu, "tabu", local::TABU;
            /// Local search by a genetic algorithm.
            Genetic, "genetic", local::GENETIC;
            /// Local search by a genetic algorithm whose children descend.
            Memetic, "memetic", local::MEMETIC;
        }
    };
}
pub(crate) use engines;

macro_rules! names {
    ($($(#[$doc:meta])* $engine:ident, $name:literal, $module:ident::$method:ident;)*) => {
        /// A method of solving.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Engine {
            $($(#[$doc])* $engine,)*
        }

        impl Engine {
            /// Every engine.
            pub const ALL: &[Self] = &[$(Self::$engine),*];

            /// Its name, such as `sat`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$engine => $name,)*
                }
            }
        }
    };
}
engines!(names);

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
