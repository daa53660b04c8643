//! The released items of `nq-sat-run`.

use std::fmt::{Debug, Display};
use std::io;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use nq_sat_board::{OutOfMemory, Puzzle, Solution, Stop, Stopped};
use nq_sat_encode::{Amo, Size, TooLarge};
use nq_sat_run::{
    Count, CountOptions, Engine, Error, Merged, Monitor, Outcome, Settings, Shard, ShardError,
    SolverCommand, Timing, count, enumerate, merge, prove, prove_no_other, solve, solve_first,
};
use nq_sat_search::{TooManyRows, VectorPath};

use super::{has, is};

has!(CountOptions: Clone + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn count_options_fields(this: CountOptions) {
    let CountOptions { fundamental, shard, journal, .. } = this;
    let _: bool = fundamental;
    let _: Option<Shard> = shard;
    let _: Option<PathBuf> = journal;
}

const _: fn(&Puzzle, &CountOptions, &Settings) -> Result<Count, Error> = count;

const _: fn(
    &Puzzle,
    bool,
    &Settings,
    &mut dyn FnMut(&Solution) -> ControlFlow<()>,
) -> Result<Count, Error> = enumerate;

has!(Error: Debug + Display + From<OutOfMemory> + From<Stopped> + From<TooLarge> + From<TooManyRows> + From<io::Error> + Send + Sync + Unpin + std::error::Error);
fn error_variants(this: Error) {
    match this {
        Error::Stopped(a) => is::<Stopped>(a),
        Error::TooLarge(a) => is::<TooLarge>(a),
        Error::TooManyRows(a) => is::<TooManyRows>(a),
        Error::Memory(a) => is::<OutOfMemory>(a),
        Error::Settings(a) => is::<String>(a),
        Error::Solver { command, cause, stderr, .. } => {
            is::<(String, String, String)>((command, cause, stderr))
        }
        Error::Journal { path, cause, .. } => is::<(PathBuf, String)>((path, cause)),
        Error::Io(a) => is::<io::Error>(a),
        Error::Internal(a) => is::<String>(a),
        _ => {}
    }
}

has!(Merged: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn merged_variants(this: Merged) {
    match this {
        Merged::Complete(a) => is::<u128>(a),
        Merged::Incomplete { at_least, missing, shards } => {
            is::<(u128, Vec<RangeInclusive<u32>>, u32)>((at_least, missing, shards))
        }
        Merged::Empty => {}
    }
}

fn call_merge(paths: &[impl AsRef<Path>]) -> Result<Merged, Error> {
    merge(paths)
}

has!(Monitor: Clone + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Monitor) -> Option<f64> = Monitor::progress;
const _: fn(&Monitor) -> u128 = Monitor::found;
const _: fn(&Monitor) -> Vec<(&'static str, String)> = Monitor::stats;

const _: fn(nq_sat_run::VectorPath) -> nq_sat_search::VectorPath = |same| same;

has!(Count: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(Count) -> Result<u128, Stopped> = Count::exact;
fn count_variants(this: Count) {
    match this {
        Count::Exact(a) => is::<u128>(a),
        Count::AtLeast(a, b) => is::<(u128, Stopped)>((a, b)),
    }
}

has!(Outcome: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(Outcome) -> Result<Option<Solution>, Stopped> = Outcome::decided;
fn outcome_variants(this: Outcome) {
    match this {
        Outcome::Sat(a) => is::<Solution>(a),
        Outcome::Unsat => {}
        Outcome::Unknown(a) => is::<Stopped>(a),
    }
}

const _: fn(&Puzzle, &Settings, &mut dyn Write, &mut dyn Write) -> Result<Outcome, Error> = prove;

const _: fn(
    &Puzzle,
    &[Solution],
    &Settings,
    &mut dyn Write,
    &mut dyn Write,
) -> Result<Outcome, Error> = prove_no_other;

has!(SolverCommand: Clone + Debug + Display + Eq + FromStr<Err = Error> + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);

has!(Timing: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn timing_fields(this: Timing) {
    let Timing { size, encoding, solving, outcome, .. } = this;
    let _: Size = size;
    let _: Duration = encoding;
    let _: Duration = solving;
    let _: Outcome = outcome;
}

has!(Engine: Clone + Copy + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn engine_variants(this: Engine) {
    match this {
        Engine::Sat => {}
        Engine::Search => {}
        Engine::Hybrid => {}
        _ => {}
    }
}
const _: () =
    assert!(Engine::Sat as u8 == 0 && Engine::Search as u8 == 1 && Engine::Hybrid as u8 == 2);

has!(Settings: Clone + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn settings_fields(this: Settings) {
    let Settings { engine, amo, solver, threads, vectors, interruptible, stop, monitor, .. } = this;
    let _: Option<Engine> = engine;
    let _: Option<Amo> = amo;
    let _: Option<SolverCommand> = solver;
    let _: NonZeroUsize = threads;
    let _: VectorPath = vectors;
    let _: bool = interruptible;
    let _: Stop = stop;
    let _: Monitor = monitor;
}

has!(Shard: Clone + Copy + Debug + Display + Eq + FromStr<Err = ShardError> + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(u32, u32) -> Result<Shard, ShardError> = Shard::new;

has!(ShardError: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);

const _: fn(&Puzzle, &Settings) -> Result<Outcome, Error> = solve;

const _: fn(&Puzzle, &Settings) -> Result<Outcome, Error> = solve_first;
