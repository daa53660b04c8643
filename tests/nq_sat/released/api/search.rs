//! The released items of `nq-sat-search`.

use std::fmt::{Debug, Display};
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use nq_sat_board::{OpenSquares, Puzzle, Square, Stop, Stopped};
use nq_sat_search::{
    Counter, Lemma, MAX_OPEN_ROWS, Search, TooManyRows, VectorPath, open_squares, refute,
};

use super::{has, is};

has!(Search: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&OpenSquares) -> Result<Search, TooManyRows> = Search::new;
fn search_branches(
    this: Search,
    count: u32,
    path: VectorPath,
) -> impl Iterator<Item = (Search, f64)> + Send {
    Search::branches(this, count, path)
}
const _: fn(
    &Search,
    VectorPath,
    &Stop,
    &mut dyn FnMut(&[Square]) -> ControlFlow<()>,
) -> Result<(), Stopped> = Search::run;

has!(Counter: Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Puzzle, bool) -> Result<Counter, TooManyRows> = Counter::new;
const _: fn(&Counter) -> &'static str = Counter::method;
const _: fn(&Counter) -> u64 = Counter::pieces;
const _: fn(&Counter) -> u64 = Counter::bytes_per_thread;
const _: fn(&Counter, u64, VectorPath, &Stop) -> Result<u128, Stopped> = Counter::count;

has!(Lemma<'static>: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn lemma_variants<'a>(this: Lemma<'a>) {
    match this {
        Lemma::Add(a) => is::<&'a [Square]>(a),
        Lemma::Delete(a) => is::<&'a [Square]>(a),
    }
}

fn call_refute<E>(
    search: &Search,
    log: &mut dyn FnMut(Lemma<'_>) -> Result<(), E>,
) -> Result<bool, E> {
    refute(search, log)
}

has!(VectorPath: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: VectorPath = VectorPath::PORTABLE;
const _: fn() -> Vec<VectorPath> = VectorPath::available;
const _: fn() -> VectorPath = VectorPath::best;
const _: fn(VectorPath) -> &'static str = VectorPath::name;

const _: u32 = MAX_OPEN_ROWS;

has!(TooManyRows: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);

const _: fn(&Puzzle) -> Result<OpenSquares, TooManyRows> = open_squares;
