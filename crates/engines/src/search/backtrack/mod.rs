//! Backtracking that branches on a row or a column with few open squares.
//!
//! Near the root a good choice saves the most, so a `node` takes time over it. Nearly all states are
//! further down, where a subtree that looks small enough goes whole to the `batch` kernel.

use std::ops::ControlFlow;

use nq_sat_board::{OpenSquares, Square, Stop, Stopped};

use crate::search::{MAX_OPEN_ROWS, TooManyRows, VectorPath};

mod batch;
mod meter;
mod node;

use batch::{Batches, MAX_OPTIONS};
pub use meter::{Event, Work};
use meter::{Flow, Meter};
pub(crate) use node::Node;

/// Subtrees of up to about this many states go to the batches whole.
const BATCHED_STATES: f32 = 30_000.0;

/// What a step at the top of the tree costs for each open square.
const NANOSECONDS_PER_CELL: usize = 40;

/// A search of some open squares, or one piece of it.
#[derive(Clone, Debug)]
pub struct Search(pub(crate) Node);

impl Search {
    /// The whole search.
    ///
    /// # Errors
    /// If there are more than [`MAX_OPEN_ROWS`] open rows.
    pub fn new(open: &OpenSquares) -> Result<Self, TooManyRows> {
        match open.rows().len() as u32 {
            rows if rows > MAX_OPEN_ROWS => Err(TooManyRows(rows)),
            _ => Ok(Self(Node::new(open))),
        }
    }

    /// Cuts the search into roughly `count` pieces, made on demand, or fewer if it is small.
    /// In order they visit what the whole search does. Each comes with its fraction of the work, out of 1.
    pub fn pieces(self, count: u32, path: VectorPath) -> impl Iterator<Item = (Self, f64)> + Send {
        let mut stack = vec![(self.0, 1.0)];
        let mut batches = Batches::new(path);
        std::iter::from_fn(move || {
            loop {
                let (node, fraction) = stack.pop()?;
                if fraction * f64::from(count) > 1.0
                    && let Step::Branch(choices) = step(&node, &mut batches)
                {
                    let fraction = fraction / choices.len() as f64;
                    stack.extend(
                        choices.into_iter().rev().map(|queen| (node.after(queen), fraction)),
                    );
                } else {
                    return Some((Self(node), fraction));
                }
            }
        })
    }

    /// Calls `visit` with the queens of each solution, the givens aside, until it breaks. The
    /// order is the same on every path.
    ///
    /// # Errors
    /// If `stop` ends the work first.
    pub(crate) fn run(
        &self,
        path: VectorPath,
        stop: &Stop,
        visit: &mut dyn FnMut(&[Square]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.run_metered(path, stop, &mut |event| event.on_found(&mut *visit))
    }

    /// Tells of each solution, and of the work between them. The events are the same on every path.
    ///
    /// # Errors
    /// After a stop.
    pub fn run_metered(
        &self,
        path: VectorPath,
        stop: &Stop,
        listener: &mut dyn FnMut(Event<&[Square]>) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        stop.check()?;
        let mut meter = Meter { stop, listener, unreported: Work::default() };
        let mut flow = descend(&self.0, 1.0, &mut Batches::new(path), &mut meter);
        if flow.is_continue() {
            flow = meter.report();
        }
        if let Flow::Break(Some(why)) = flow { Err(why) } else { Ok(()) }
    }
}

enum Step {
    Solved,
    Failed,
    /// The subtree is loaded into the batches.
    Batch,
    Branch(Vec<Square>),
}

fn step(node: &Node, batches: &mut Batches) -> Step {
    if node.open_rows == 0 {
        return Step::Solved;
    }
    let Some(ahead) = node.look_ahead() else { return Step::Failed };
    let is_forced = ahead.options().contains(&1);
    if !is_forced && ahead.options().iter().all(|&options| options <= MAX_OPTIONS) {
        batches.load(node, &ahead);
        if batches.estimate(node, BATCHED_STATES) <= BATCHED_STATES {
            return Step::Batch;
        }
    }
    Step::Branch(node.choices(&ahead))
}

fn descend(node: &Node, fraction: f64, batches: &mut Batches, meter: &mut Meter) -> Flow {
    let step = step(node, batches);
    meter.add(NANOSECONDS_PER_CELL * node.cells.len() + batches.take_nanoseconds())?;
    match step {
        Step::Solved => meter.found(&node.queens)?,
        Step::Batch => batches.search(node, meter)?,
        Step::Failed => {}
        Step::Branch(choices) => {
            let fraction = fraction / choices.len() as f64;
            let mut below = choices.into_iter().map(|queen| node.after(queen));
            return below.try_for_each(|node| descend(&node, fraction, batches, meter));
        }
    }
    meter.unreported.fraction += fraction;
    ControlFlow::Continue(())
}
