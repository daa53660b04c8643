//! The bottom of the tree: fewest-options search on batches of bit masks.
//!
//! A state has one 16-bit lane for each open row and column. Its low bits are that line's open
//! squares, and its top bit says that the line needs a queen. A queen is one AND with a table
//! entry, and the line to branch on is one vector minimum. Expanding a batch of states at a time
//! leaves no branch to mispredict, and finds solutions in the same order as recursion would.

use std::ops::ControlFlow;

use super::meter::{Flow, Meter};
use super::node::{Lookahead, MOST_LINES, Node};
use crate::search::vector::{Kernel, Simd, VectorPath, Words, lane_bits};

/// The most options that a lane holds.
pub(super) const MAX_OPTIONS: u16 = 15;

const NEEDS_QUEEN: u16 = 1 << MAX_OPTIONS;
const LANES: usize = Words::LANES;
const BATCH: usize = 128;

/// What it costs to build the tables for one square, and to make one move on states of one vector.
/// Each further vector adds about a quarter to a move.
const NANOSECONDS_PER_LOADED_CELL: usize = 50;
const NANOSECONDS_PER_MOVE: usize = 9;

/// How many states of each depth an estimate looks at.
const SAMPLE: usize = 12;

/// A queen on a cell, in one state of the depth above.
#[derive(Clone, Copy, Default)]
struct Move {
    state: u16,
    cell: u16,
}

/// The states of one depth, and the moves out of them.
struct Level {
    states: Vec<Words>,
    /// The move that made each state.
    origins: [Move; BATCH],
    moves: Vec<Move>,
    /// The moves not yet made.
    pending: std::ops::Range<usize>,
}

/// The tables of one subtree. The memory is kept from one subtree to the next.
pub(super) struct Batches {
    path: VectorPath,
    /// How many vectors a state has.
    width: usize,
    /// For each cell, what stays open after a queen on it.
    keep: Vec<Words>,
    /// The cell of each bit of each lane, with room for what is read from a lane that has run out of bits.
    cells: Box<[[u16; 32]; MOST_LINES]>,
    levels: Vec<Level>,
    /// Work that has not gone to a meter yet.
    nanoseconds: usize,
}

impl Batches {
    pub(super) fn new(path: VectorPath) -> Self {
        let cells = Box::new([[0; 32]; MOST_LINES]);
        Self { path, width: 0, keep: Vec::new(), cells, levels: Vec::new(), nanoseconds: 0 }
    }

    pub(super) fn take_nanoseconds(&mut self) -> usize {
        std::mem::take(&mut self.nanoseconds)
    }

    /// Builds the tables for a node with open rows, none of whose lines passes `MAX_OPTIONS`.
    pub(super) fn load(&mut self, node: &Node, ahead: &Lookahead) {
        let width = (2 * node.open_rows).div_ceil(LANES);
        // Wide states are rare, and each width is compiled once for each path.
        let width = if width > 8 { width.next_multiple_of(2) } else { width };
        self.width = width;
        self.nanoseconds += NANOSECONDS_PER_LOADED_CELL * node.cells.len();
        let mut lane_of = [0; MOST_LINES];
        ahead.ranked_lines().into_iter().enumerate().for_each(|(lane, line)| lane_of[line] = lane);
        let mut root = vec![Words::default(); width];
        let mut on_line = vec![Words::default(); node.lines * width];
        let mut used = [0; MOST_LINES];
        for (index, cell) in node.cells.iter().enumerate() {
            for own in [cell.lines[0], cell.lines[1]].map(usize::from) {
                let (lane, bit) = (lane_of[own], used[own]);
                let (vector, place) = (lane / LANES, lane % LANES);
                used[own] += 1;
                self.cells[lane][bit] = index as u16;
                root[vector].0[place] |= NEEDS_QUEEN | 1 << bit;
                on_line[own * width + vector].0[place] |= NEEDS_QUEEN;
                for line in cell.lines {
                    on_line[usize::from(line) * width + vector].0[place] |= 1 << bit;
                }
            }
        }
        self.keep.clear();
        for cell in &node.cells {
            self.keep.extend((0..width).map(|vector| {
                let [a, b, c, d] =
                    cell.lines.map(|line| on_line[usize::from(line) * width + vector].0);
                Words(std::array::from_fn(|i| !(a[i] | b[i] | c[i] | d[i])))
            }));
        }
        // The search starts with a move that closes nothing, so the root is a state like any other.
        self.keep.extend(vec![Words([!0; LANES]); width]);
        self.levels.resize_with(self.levels.len().max(node.open_rows + 2), Level::new);
        let top = &mut self.levels[0];
        top.states = root;
        top.moves = vec![Move { state: 0, cell: node.cells.len() as u16 }];
    }

    /// The rough number of states in the loaded subtree, or some number above `enough`.
    pub(super) fn estimate(&mut self, node: &Node, enough: f32) -> f32 {
        self.levels[0].pending = 0..1;
        let (mut total, mut weight) = (0.0, 1.0);
        for depth in 0..node.open_rows {
            let level = &mut self.levels[depth];
            let moves = level.pending.len();
            total += weight * moves as f32;
            if moves == 0 || total > enough {
                break;
            }
            let sample = moves.min(SAMPLE);
            for i in 0..sample {
                level.moves[i] = level.moves[(2 * i + 1) * moves / (2 * sample)];
            }
            level.pending = 0..sample;
            weight *= moves as f32 / sample as f32;
            self.expand(depth);
        }
        total
    }

    /// Visits every solution below the loaded node.
    pub(super) fn search(&mut self, node: &Node, meter: &mut Meter) -> Flow {
        self.levels[0].pending = 0..1;
        let mut queens = node.queens.clone();
        let mut depth = 0;
        loop {
            if depth == node.open_rows {
                // One row was left, so each move completes the board.
                for index in std::mem::take(&mut self.levels[depth].pending) {
                    queens.truncate(node.queens.len());
                    let mut last = self.levels[depth].moves[index];
                    for level in self.levels[1..=depth].iter().rev() {
                        queens.push(node.cells[usize::from(last.cell)].square);
                        last = level.origins[usize::from(last.state)];
                    }
                    meter.found(&queens)?;
                }
            }
            if !self.levels[depth].pending.is_empty() {
                self.expand(depth);
                meter.add(self.take_nanoseconds())?;
                depth += 1;
            } else if depth > 0 {
                depth -= 1;
            } else {
                return ControlFlow::Continue(());
            }
        }
    }

    /// Makes a batch of the pending moves of one depth, and lists the moves out of the new states.
    fn expand(&mut self, depth: usize) {
        let moves = self.levels[depth].pending.len().min(BATCH);
        self.nanoseconds += moves * NANOSECONDS_PER_MOVE * (3 + self.width) / 4;
        match self.width {
            1 => self.path.run(Expand::<1>(self, depth)),
            2 => self.path.run(Expand::<2>(self, depth)),
            3 => self.path.run(Expand::<3>(self, depth)),
            4 => self.path.run(Expand::<4>(self, depth)),
            5 => self.path.run(Expand::<5>(self, depth)),
            6 => self.path.run(Expand::<6>(self, depth)),
            7 => self.path.run(Expand::<7>(self, depth)),
            8 => self.path.run(Expand::<8>(self, depth)),
            10 => self.path.run(Expand::<10>(self, depth)),
            12 => self.path.run(Expand::<12>(self, depth)),
            14 => self.path.run(Expand::<14>(self, depth)),
            _ => self.path.run(Expand::<16>(self, depth)),
        }
    }
}

impl Level {
    fn new() -> Self {
        let origins = [Move::default(); BATCH];
        Self { states: Vec::new(), origins, moves: Vec::new(), pending: 0..0 }
    }
}

struct Expand<'a, const WIDTH: usize>(&'a mut Batches, usize);

impl<const WIDTH: usize> Kernel for Expand<'_, WIDTH> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self(Batches { keep, cells, levels, .. }, depth) = self;
        let [above, below, ..] = &mut levels[depth..] else { return };
        let batch = above.pending.start..above.pending.end.min(above.pending.start + BATCH);
        above.pending.start = batch.end;
        if below.states.len() < batch.len() * WIDTH {
            below.states.resize(batch.len() * WIDTH, Words::default());
        }
        let (parents, keep) = (above.states.as_chunks::<WIDTH>().0, keep.as_chunks::<WIDTH>().0);
        let children = below.states.as_chunks_mut::<WIDTH>().0;
        let (mut keys, shift) = ([0; BATCH], lane_bits(WIDTH));
        let (mut alive, mut options) = (0, 0);
        for &step in &above.moves[batch] {
            let (parent, keep) = (&parents[usize::from(step.state)], &keep[usize::from(step.cell)]);
            // The options and the lane of the tightest line that still needs a queen.
            let key = simd.fewest_ones(parent, keep, &mut children[alive]);
            // The next state overwrites a dead one. The `%` only spares a check of the bounds.
            keys[alive % BATCH] = key;
            below.origins[alive % BATCH] = step;
            alive += usize::from(key >= 1 << shift);
            options += usize::from(key >> shift);
        }
        if below.moves.len() < options + 2 {
            below.moves.resize(options + 2, Move::default());
        }
        let mut count = 0;
        for (state, (key, child)) in keys[..alive].iter().zip(&*children).enumerate() {
            let lane = usize::from(key % (1 << shift));
            let mut bits = u32::from(child[lane / LANES].0[lane % LANES]);
            let mut next = || {
                let cell = cells[lane][bits.trailing_zeros() as usize % 32];
                bits &= bits.wrapping_sub(1);
                Move { state: state as u16, cell }
            };
            // Most lines have up to three options. Writing three regardless saves the branch.
            let options = usize::from(key >> shift);
            below.moves[count..count + 3].copy_from_slice(&[next(), next(), next()]);
            for extra in 3..options {
                below.moves[count + extra] = next();
            }
            count += options;
        }
        below.pending = 0..count;
    }
}
