//! Counting by dynamic programming.

use nq_sat_board::{OpenSquares, Puzzle};
use nq_sat_local::{Setting, Values};
use nq_sat_textbook::{Dp, MAX_LINES};

use crate::method::{Counting, Method};
use crate::{Count, Engine, Error, Result, Settings};

/// The most that its tables may take, in megabytes.
const MEMORY: Setting = Setting::whole("memory", 1, 800.0);

pub(super) const METHOD: Method = Method {
    max_open_rows: Some(128),
    only_by_name: true,
    takes: &[],
    tuning: &[MEMORY],
    admits: |_, _| Ok(()),
    announce: |_| {},
    solve: None,
    solve_first: None,
    list: None,
    count: Some(Counting::Whole(count)),
    prove: None,
    prove_no_other: None,
    trace: None,
    general: None,
};

fn count(puzzle: &Puzzle, settings: &Settings) -> Result<Count> {
    let bytes = Values::new(&[MEMORY], &settings.set)?.count(&MEMORY).saturating_mul(1_000_000);
    let dp = Dp::new(OpenSquares::of(puzzle)?).map_err(|lines| Error::PastLimit {
        engine: Engine::Dp,
        what: "lines with two open squares",
        most: MAX_LINES as u64,
        has: lines as u64,
    })?;
    Ok(match dp.count(bytes, &settings.stop) {
        Ok((solutions, kept)) => {
            settings.monitor.add("steps", kept);
            Count::Exact(solutions)
        }
        Err(why) => Count::AtLeast(0, why),
    })
}
