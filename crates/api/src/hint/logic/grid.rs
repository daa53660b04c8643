//! The constraints of a puzzle, as sets of squares. Rows, columns and regions are *houses*: each has an
//! exact number of queens. Every other constraint only keeps two queens apart.

use std::ops::Range;

use nq_sat_board::{BitSet, Constraint, Direction, Label, Puzzle, Shape, Square};

/// The longest side of a board that has hints.
pub(crate) const MAX_SIDE: u32 = 32;

/// Some squares, each as its place on the board, row by row.
pub(crate) type Set = BitSet<usize, { (MAX_SIDE * MAX_SIDE / 64) as usize }>;

/// The houses of one family share no square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Rows,
    Columns,
    Regions,
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) shape: Shape,
    /// Every square.
    pub(crate) whole: Set,
    /// The queens of each house.
    pub(crate) stars: u32,
    pub(crate) families: Vec<Family>,
    /// Of each house, family by family.
    pub(crate) labels: Vec<Label>,
    pub(crate) squares: Vec<Set>,
    /// Of each square: its house in each family. A hole, which is never open, has no true region.
    houses: Vec<[usize; 3]>,
    /// Of each square: itself, and those that it touches or shares a diagonal with, as the rules have it.
    pub(crate) near: Vec<Set>,
}

fn family_of(label: Label) -> Option<Family> {
    match label {
        Label::Line(Direction::Row, _) => Some(Family::Rows),
        Label::Line(Direction::Column, _) => Some(Family::Columns),
        Label::Region(_) => Some(Family::Regions),
        _ => None,
    }
}

impl Grid {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let (shape, mut constraints) = (puzzle.shape(), Constraint::of(puzzle));
        constraints.sort_by_key(|it| family_of(it.label).map(|family| family as usize));
        let area = shape.squares().count();
        let mut this = Self {
            shape,
            whole: (0..area).collect(),
            stars: puzzle.setup().stars.unwrap_or(1),
            families: Vec::new(),
            labels: Vec::new(),
            squares: Vec::new(),
            houses: vec![[0; 3]; area],
            near: (0..area).map(Set::of).collect(),
        };
        constraints.iter().for_each(|constraint| this.add(constraint));
        this.families.dedup();
        this
    }

    fn add(&mut self, constraint: &Constraint) {
        let squares = self.set(constraint.squares.iter().copied());
        let Some(family) = family_of(constraint.label) else {
            squares.iter().for_each(|on| self.near[on] = self.near[on] | squares);
            return;
        };
        squares.iter().for_each(|on| self.houses[on][family as usize] = self.labels.len());
        self.families.push(family);
        self.labels.push(constraint.label);
        self.squares.push(squares);
    }

    pub(crate) fn all_houses(&self) -> Range<usize> {
        0..self.labels.len()
    }

    pub(crate) fn houses_in(&self, family: Family) -> Range<usize> {
        let n = self.shape.height as usize;
        family as usize * n..(family as usize + 1) * n
    }

    pub(crate) fn houses_of(&self, square: usize) -> &[usize] {
        &self.houses[square][..self.families.len()]
    }

    pub(crate) fn house_of(&self, square: usize, family: Family) -> usize {
        self.houses[square][family as usize]
    }

    /// Takes a square from its region, and gives it to this one.
    pub(crate) fn hand_over(&mut self, square: usize, region: usize) {
        let before = std::mem::replace(&mut self.houses[square][Family::Regions as usize], region);
        self.squares[before].remove(square);
        self.squares[region].insert(square);
    }

    pub(crate) fn set(&self, squares: impl IntoIterator<Item = Square>) -> Set {
        squares.into_iter().map(|square| self.shape.index(square)).collect()
    }

    pub(crate) fn square(&self, square: usize) -> Square {
        Square::new(square as u32 / self.shape.width, square as u32 % self.shape.width)
    }

    pub(crate) fn list(&self, squares: Set) -> Vec<Square> {
        squares.iter().map(|square| self.square(square)).collect()
    }
}
