//! The list of engines.

use std::fmt;

/// Hands the list to another macro: a line for each engine, with its name, its method and a sentence.
/// `mod` is a file of that name in `engines/`, with a `METHOD`. The names are made from the list here,
/// below the settings that hold one. The methods take those settings, so `engines` joins them to the names.
macro_rules! engines {
    ($make:ident) => {
        $make! {
            Sat, "sat", (sat::METHOD), "CNF and varisat, or an outside solver.";
            Search, "search", (search::METHOD), "Bit-parallel backtracking.";
            Hybrid, "hybrid", (hybrid::METHOD), "Greedy placing, with the last rows left to varisat. It finds one solution only.";
            Backtrack, "backtrack", (textbook::BACKTRACK), "The textbook's backtracking.";
            Forward, "forward", (textbook::FORWARD), "Backtracking with forward checking.";
            Dpll, "dpll", (textbook::DPLL), "The textbook's SAT solver.";
            Cdcl, "cdcl", (textbook::CDCL), "A SAT solver that learns clauses, as small as it can be.";
            Dp, "dp", (mod dp), "Dynamic programming. It only counts.";
            HillClimb, "hill-climb", (local HILL_CLIMB), "Local search by steepest descent.";
            MinConflicts, "min-conflicts", (local MIN_CONFLICTS), "Local search by repairs of a greedy start.";
            Anneal, "anneal", (local ANNEAL), "Local search by simulated annealing.";
            Tabu, "tabu", (local TABU), "Local search with a tabu list.";
            Genetic, "genetic", (local GENETIC), "Local search by a genetic algorithm.";
            Memetic, "memetic", (local MEMETIC), "Local search by a genetic algorithm whose children descend.";
        }
    };
}
pub(crate) use engines;

macro_rules! names {
    ($($engine:ident, $name:literal, $method:tt, $doc:literal;)*) => {
        /// A method of solving.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Engine {
            $(#[doc = $doc] $engine,)*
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
