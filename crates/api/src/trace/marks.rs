//! What the engine knows of each square, level by level.

use nq_sat_board::Square;
use nq_sat_board::{Puzzle, Shape};

/// A page has these by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Open,
    Closed,
    GuessedClosed,
    Queen,
    GuessedQueen,
    Given,
}

#[derive(Debug)]
pub(super) struct Marks {
    shape: Shape,
    marks: Vec<Mark>,
    /// For each level from 1, its squares with the marks that they had before.
    levels: Vec<Vec<(Square, Mark)>>,
    changes: Vec<(Square, Mark)>,
}

impl Marks {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let marks = vec![Mark::Open; shape.height as usize * shape.width as usize];
        let mut this = Self { shape, marks, levels: Vec::new(), changes: Vec::new() };
        puzzle.givens().iter().for_each(|&given| this.set(given, Mark::Given));
        this
    }

    pub(super) fn of(&self, square: Square) -> Mark {
        self.marks[self.shape.index(square)]
    }

    pub(super) fn level(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn open_level(&mut self) {
        self.levels.push(Vec::new());
    }

    /// A given stays what it is.
    pub(super) fn set(&mut self, square: Square, mark: Mark) {
        let before = self.of(square);
        if before != Mark::Given {
            if let Some(level) = self.levels.last_mut() {
                level.push((square, before));
            }
            self.change(square, mark);
        }
    }

    pub(super) fn back_to(&mut self, level: usize) {
        for (square, before) in self.levels.split_off(level).into_iter().flatten().rev() {
            self.change(square, before);
        }
    }

    fn change(&mut self, square: Square, mark: Mark) {
        self.marks[self.shape.index(square)] = mark;
        self.changes.push((square, mark));
    }

    /// The changes since the last call, in order.
    pub(super) fn take_changes(&mut self) -> Vec<(Square, Mark)> {
        std::mem::take(&mut self.changes)
    }
}
