//! The search engine: backtracking, and counting in pieces.

use nq_sat_search::{MAX_OPEN_ROWS, open_squares};

use crate::method::{Counting, Method};
use crate::{Need, seeded};

mod count;
mod find;
pub(crate) mod general;
mod proof;

pub(crate) use {count::count, find::metered, proof::refutation};

pub(crate) const METHOD: Method = Method {
    max_open_rows: Some(MAX_OPEN_ROWS),
    only_by_name: false,
    takes: &[Need::Shard, Need::Journal],
    tuning: &[],
    admits: |_, _| Ok(()),
    announce: |settings| settings.monitor.set("vectors", settings.vectors.name()),
    solve: Some(|puzzle, settings| {
        seeded::classic(puzzle, settings, |puzzle, settings| {
            find::completion(open_squares(puzzle)?, settings)
        })
    }),
    solve_first: Some(|puzzle, settings| find::first_completion(open_squares(puzzle)?, settings)),
    list: Some(|puzzle, settings, listing| {
        let (open, group) = (open_squares(puzzle)?, listing.group());
        find::completions(open, group, settings, &mut |queens| listing.add_if_leader(queens))
    }),
    count: Some(Counting::Itself(count)),
    prove: Some(proof::prove),
    prove_no_other: None,
    trace: None,
    general: Some(&general::GENERAL),
};
