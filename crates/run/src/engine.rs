//! The list of engines.

use std::fmt;

/// Hands the list to another macro: a line for each engine, with its name and the module that has
/// its `METHOD`. The names are made from it here, below the settings that hold one. The methods
/// take those settings, so `table` joins them to the names.
macro_rules! engines {
    ($make:ident) => {
        $make! {
            /// CNF and varisat, or an outside solver.
            Sat, "sat", sat;
            /// Bit-parallel backtracking.
            Search, "search", search;
            /// Greedy placing, with the last rows left to varisat. It finds one solution only.
            Hybrid, "hybrid", hybrid;
        }
    };
}
pub(crate) use engines;

macro_rules! names {
    ($($(#[$doc:meta])* $engine:ident, $name:literal, $module:ident;)*) => {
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
