//! Drives the `nq-sat` binary and the libraries as their users do.
//!
//! Expected values come from the brute force in `oracle`, from published tables, or from outside
//! solvers. Tests that need an outside program or the public data are ignored; `.ci/run` runs them.

mod oracle;
mod support;

mod api;
mod audit;
mod beside;
mod check;
mod classroom_search;
mod combinations;
mod compare;
mod count;
mod crowds;
mod decode;
mod encode;
mod engines;
mod experiments;
mod explain;
mod fair;
#[cfg(target_os = "linux")]
mod faults;
mod forms;
mod fuzz;
mod generate;
mod gpu;
mod hints;
mod journal;
mod kept;
mod legend;
#[cfg(target_os = "linux")]
mod limits;
mod local;
mod lrat;
#[cfg(unix)]
mod manual;
mod output;
mod own;
mod proofs;
mod propagation;
mod public_data;
mod released;
mod reports;
mod rules;
mod seeds;
mod sequences;
#[cfg(unix)]
mod solvers;
mod stalls;
mod structure;
mod textbook;
mod trace;
mod understood;
mod usage;
