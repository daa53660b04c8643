//! Counting by visiting every solution: the method for puzzles with few open squares.
//!
//! Journals call this cut `cubes`. Its pieces skip most boards that have an image further left, so only a solution that
//! leads its class is counted, for the whole class.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use nq_sat_board::{Classic, Group, OpenSquares, Piece, Puzzle, Square, Stop, Stopped};

use crate::search::backtrack::Node;
use crate::search::dice::Dice;
use crate::search::{Search, VectorPath};

const PROBES: u32 = 64;
const NANOSECONDS_PER_STATE: f64 = 8.0;

/// A piece should be worth its set-up.
const LEAST_NANOSECONDS: f64 = 200_000.0;
const MOST_PIECES: usize = 1 << 14;

/// The pieces are kept in memory, with about this many squares between them.
const MOST_SQUARES: usize = 1 << 22;

#[derive(Debug)]
pub(super) struct Cubes {
    puzzle: Puzzle,
    group: Group,
    pieces: VecDeque<Piece>,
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
    /// Splits the oldest piece until there are as many as wanted, or it has all its queens.
    pub(super) fn new(puzzle: Classic, open: OpenSquares, group: Group, wanted: usize) -> Self {
        let mut pieces = VecDeque::from([Piece::whole(open, group.clone())]);
        while pieces.len() < wanted {
            let Some(parts) = pieces.front().and_then(Piece::split) else { break };
            pieces.pop_front();
            pieces.extend(parts);
        }
        Self { puzzle: Puzzle::clone(&puzzle), group, pieces }
    }

    /// The two places where splitting may have ended with so many pieces: the first time that it had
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
        cuts.dedup_by(|a, b| {
            a.pieces.iter().map(Piece::queens).eq(b.pieces.iter().map(Piece::queens))
        });
        cuts
    }

    pub(super) fn pieces(&self) -> u64 {
        self.pieces.len() as u64
    }

    pub(super) fn count(
        &self,
        piece: u64,
        fundamental: bool,
        path: VectorPath,
        stop: &Stop,
        total: &mut u128,
    ) -> Result<(), Stopped> {
        let placed = &self.pieces[piece as usize];
        let class_size = |queens: &[Square]| {
            let queens = self.puzzle.givens().iter().chain(placed.queens()).chain(queens);
            let solution = self.puzzle.verify(&Vec::from_iter(queens.copied()));
            let solution = solution.expect("the search finds only solutions");
            self.group.class_led_by(&solution).map(|class| class.len())
        };
        Search(Node::new(placed.rest())).run(path, stop, &mut |queens| {
            let size = if self.group.is_trivial() { Some(1) } else { class_size(queens) };
            *total += size.map_or(0, |size| if fundamental { 1 } else { size as u128 });
            ControlFlow::Continue(())
        })
    }
}
