//! Counting by visiting every solution: the method for puzzles with few open squares.
//!
//! A piece is a cube. Cubes skip most boards that have an image further left, so only a solution that
//! leads its class is counted, for the whole class.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use nq_sat_board::{Classic, Cube, Group, OpenSquares, Puzzle, Square, Stop, Stopped};

use super::Dice;
use crate::search::backtrack::Node;
use crate::search::{Search, VectorPath};

const PROBES: u32 = 64;
const NANOSECONDS_PER_STATE: f64 = 8.0;

/// A piece should be worth its set-up.
const LEAST_NANOSECONDS: f64 = 200_000.0;
const MOST_PIECES: usize = 1 << 14;

/// The cubes are kept in memory, with about this many squares between them.
const MOST_SQUARES: usize = 1 << 22;

#[derive(Debug)]
pub(super) struct Cubes {
    puzzle: Puzzle,
    group: Group,
    cubes: VecDeque<Cube>,
}

/// Knuth's estimate of the search tree, from random walks down it.
pub(super) fn estimate_nanoseconds(open: &OpenSquares) -> f64 {
    let mut dice = Dice::new();
    let mut states = 0.0;
    for _ in 0..PROBES {
        let (mut rest, mut width) = (open.clone(), 1.0);
        while let Some(options) = tightest_line(&rest) {
            width *= options.len() as f64;
            states += width;
            let Some(next) = dice.pick(&options).and_then(|queen| rest.after(queen)) else { break };
            rest = next;
        }
    }
    states / f64::from(PROBES) * NANOSECONDS_PER_STATE
}

fn tightest_line(open: &OpenSquares) -> Option<Vec<Square>> {
    let row = open.rows().iter().map(|&row| open.in_row(row)).min_by_key(|row| row.len())?;
    let mut counts = vec![0; open.cols().len()];
    for square in open.squares() {
        counts[open.cols().partition_point(|&col| col < square.col)] += 1;
    }
    let (count, &col) = counts.into_iter().zip(open.cols()).min()?;
    let column = open.squares().iter().copied().filter(|square| square.col == col);
    Some(if count < row.len() { column.collect() } else { row.to_vec() })
}

/// How many pieces a search of this estimated time is worth.
pub(super) fn pieces_for(open: &OpenSquares, nanoseconds: f64) -> usize {
    let most = MOST_PIECES.min(MOST_SQUARES / open.squares().len().max(1));
    ((nanoseconds / LEAST_NANOSECONDS) as usize).clamp(2, most)
}

impl Cubes {
    /// Splits the oldest cube until there are as many as wanted, or it has all its queens.
    pub(super) fn new(puzzle: Classic, open: OpenSquares, group: Group, wanted: usize) -> Self {
        let mut cubes = VecDeque::from([Cube::whole(open, group.clone())]);
        while cubes.len() < wanted {
            let Some(parts) = cubes.front().and_then(Cube::split) else { break };
            cubes.pop_front();
            cubes.extend(parts);
        }
        Self { puzzle: Puzzle::clone(&puzzle), group, cubes }
    }

    /// The two places where splitting may have ended with so many cubes: the first time that it had
    /// them, and where it could go no further.
    pub(super) fn every_cut(
        puzzle: Classic,
        open: &OpenSquares,
        group: &Group,
        pieces: u64,
    ) -> Vec<Self> {
        let split = |wanted| Self::new(puzzle, open.clone(), group.clone(), wanted);
        // A header must not be able to ask for any amount of memory.
        let pieces = pieces.min(2 * MOST_PIECES as u64) as usize;
        let mut cuts = Vec::from([pieces, pieces_for(open, f64::MAX)].map(split));
        cuts.dedup_by(|a, b| a.cubes.iter().map(Cube::queens).eq(b.cubes.iter().map(Cube::queens)));
        cuts
    }

    pub(super) fn pieces(&self) -> u64 {
        self.cubes.len() as u64
    }

    pub(super) fn count(
        &self,
        piece: u64,
        fundamental: bool,
        path: VectorPath,
        stop: &Stop,
        total: &mut u128,
    ) -> Result<(), Stopped> {
        let cube = &self.cubes[piece as usize];
        let class_size = |queens: &[Square]| {
            let queens = self.puzzle.givens().iter().chain(cube.queens()).chain(queens);
            let solution = self.puzzle.verify(&Vec::from_iter(queens.copied()));
            let solution = solution.expect("the search finds only solutions");
            self.group.class_led_by(&solution).map(|class| class.len())
        };
        Search(Node::new(cube.rest())).run(path, stop, &mut |queens| {
            let size = if self.group.is_trivial() { Some(1) } else { class_size(queens) };
            *total += size.map_or(0, |size| if fundamental { 1 } else { size as u128 });
            ControlFlow::Continue(())
        })
    }
}
