//! Seeded choices that are the same on every machine.

use nq_sat_board::{Col, Puzzle, Reduction, Row, Solution, Square};
use nq_sat_run::{Engine, Result, Settings, SolveOptions, solve};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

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
    pub(crate) fn solution(&mut self, n: u32, settings: &Settings) -> Result<Solution> {
        let empty = Puzzle::empty(n)?;
        loop {
            let (rows, cols) = (self.shuffled((0..n).map(Row)), self.shuffled((0..n).map(Col)));
            let mut board = Reduction::new(empty.classic().expect("an empty board is classic"));
            let squares = rows.into_iter().zip(cols).map(|(row, col)| Square { row, col });
            let givens = squares.filter(|&square| board.place(square)).take(n.div_ceil(3) as usize);
            let givens: Vec<_> = givens.collect();
            let settings = pinned(n - givens.len() as u32, settings);
            let question = Puzzle::new(n, givens, Vec::new())?;
            if let Some(solution) = solve(&question, SolveOptions::default(), &settings)? {
                return Ok(solution);
            }
        }
    }
}

/// A seed must keep its puzzle, so the engine that completes it cannot follow what `solve` prefers.
fn pinned(open_rows: u32, settings: &Settings) -> Settings {
    let engine = match open_rows {
        11..=64 => Engine::Search,
        201.. => Engine::Hybrid,
        _ => Engine::Sat,
    };
    let mut pinned = settings.clone();
    if settings.engines_for(&[]).is_ok_and(|allowed| allowed.contains(&engine)) {
        pinned.engine = Some(engine);
    }
    pinned
}
