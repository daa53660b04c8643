//! Level 5: an engine shows that every solution has a queen on a square, or that none has.

use nq_sat_board::Puzzle;
use nq_sat_run::{Result, Settings, SolveOptions, solve};

use crate::hint::logic::grid::Set;
use crate::hint::logic::position::Position;
use crate::hint::logic::step::{Reason, Step};

/// What is known of a puzzle's solutions. Steps lose none, so it holds in every later position.
#[derive(Debug)]
pub(crate) struct Solutions {
    puzzle: Puzzle,
    pub(crate) settings: Settings,
    pub(crate) first: Set,
    /// Where some of those that were found have a queen, and where all have.
    pub(crate) in_some: Set,
    in_all: Set,
}

impl Solutions {
    pub(crate) fn new(puzzle: Puzzle, first: Set, settings: Settings) -> Self {
        Self { puzzle, settings, first, in_some: first, in_all: first }
    }

    /// Whether the position has a solution with these queens too, and these squares closed too.
    fn exist(&mut self, position: &Position, queens: Set, closed: Set) -> Result<bool> {
        let grid = position.grid;
        let closed = (grid.whole - position.open - position.queens) | closed;
        let (queens, closed) = (grid.list(position.queens | queens), grid.list(closed));
        let found = solve(
            &self.puzzle.clone().with(&queens, &closed)?,
            SolveOptions::default(),
            &self.settings,
        )?;
        let Some(board) = found else { return Ok(false) };
        let found = grid.set(board.queens());
        (self.in_some, self.in_all) = (self.in_some | found, self.in_all & found);
        Ok(true)
    }
}

/// A queen of the house with the fewest squares, if one is certain. Otherwise all the squares that close.
pub(crate) fn step(position: &Position, solutions: &mut Solutions) -> Result<Option<Step>> {
    let mut queens: Vec<_> = (position.open & solutions.in_all).iter().collect();
    queens.sort_by_key(|&queen| {
        position
            .grid
            .houses_of(queen)
            .iter()
            .map(|&house| position.open_in(house).sparse_len())
            .min()
    });
    for queen in queens {
        if solutions.in_all.contains(queen)
            && !solutions.exist(position, Set::EMPTY, Set::of(queen))?
        {
            return Ok(Some(position.step_to(&position.with_queen(queen), Reason::Search)));
        }
    }
    let mut after = *position;
    for square in position.open.iter() {
        if !solutions.in_some.contains(square)
            && !solutions.exist(&after, Set::of(square), Set::EMPTY)?
        {
            after.close(Set::of(square));
        }
    }
    Ok((after.open != position.open).then(|| position.step_to(&after, Reason::Search)))
}
