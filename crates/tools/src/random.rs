//! Seeded choices that are the same on every machine.

use nq_sat_board::{Col, Puzzle, Reduction, Row, Solution, Square};
use nq_sat_run::Settings;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::ask::{Result, solution_with};

pub(crate) struct Random(Pcg64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub(crate) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        items.shuffle(&mut self.0);
        items
    }

    /// A solution of an empty board that has some: random queens, and an engine for the rest.
    pub(crate) fn solution(&mut self, empty: &Puzzle, settings: &Settings) -> Result<Solution> {
        let n = empty.n();
        loop {
            let (rows, cols) = (self.shuffled((0..n).map(Row)), self.shuffled((0..n).map(Col)));
            let mut board = Reduction::new(empty);
            let squares = rows.into_iter().zip(cols).map(|(row, col)| Square { row, col });
            let givens = squares.filter(|&square| board.place(square)).take(n.div_ceil(3) as usize);
            if let Some(solution) = solution_with(n, givens.collect(), Vec::new(), settings)? {
                return Ok(solution);
            }
        }
    }
}
