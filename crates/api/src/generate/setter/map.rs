//! A map that changes one square at a time. Its regions stay connected, and keep their queens.

use nq_sat_board::{Puzzle, PuzzleError};

use super::effort::Effort;
use super::sketch::{beside, neighbours};
use super::{sketch, trial};
use crate::hint::logic::grid::{Family, Grid, Set};
use crate::hint::logic::position::Position;
use crate::hint::logic::step::Grade;

pub(super) struct Map {
    grid: Grid,
    solution: Set,
}

/// A square, and the region that it is to join.
#[derive(Clone, Copy)]
pub(super) struct Change(usize, usize);

impl Map {
    pub(super) fn new(mut grid: Grid, solution: Set, regions: &[Set]) -> Self {
        for (house, region) in grid.houses_in(Family::Regions).zip(regions) {
            region.iter().for_each(|square| grid.hand_over(square, house));
        }
        Self { grid, solution }
    }

    pub(super) fn area(&self) -> u32 {
        self.grid.near.len() as u32
    }

    /// About what it takes to judge a change, in nanoseconds.
    pub(super) fn cost(&self) -> u64 {
        u64::from(self.area() * self.grid.shape.height * self.grid.stars) * 12
    }

    pub(super) fn stars(&self) -> u32 {
        self.grid.stars
    }

    fn region(&self, square: usize) -> usize {
        self.grid.house_of(square, Family::Regions)
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        let regions = self.grid.whole.iter().map(|square| self.region(square));
        sketch::puzzle(self.grid.shape.height, self.grid.stars, regions)
    }

    /// The squares that the logic of a grade leaves open.
    pub(super) fn stuck(&self, grade: Grade) -> Set {
        let start = Position::start(&self.grid, Set::EMPTY, Set::EMPTY);
        trial::stuck(start, self.solution, grade)
    }

    /// A random change of one of these squares, or of any, if the square allows one.
    pub(super) fn propose(&self, among: Option<Set>, effort: &mut Effort) -> Option<Change> {
        let square = match among {
            Some(among) => effort.pick(among.iter())?,
            None => effort.below(self.area()) as usize,
        };
        let others = neighbours(&self.grid, square).map(|next| self.region(next));
        let to = effort.pick(others.filter(|&other| other != self.region(square)))?;
        let rest = self.grid.squares[self.region(square)] - Set::of(square);
        (!self.solution.contains(square) && self.is_connected(rest)).then_some(Change(square, to))
    }

    fn is_connected(&self, mut unseen: Set) -> bool {
        let mut seen = Vec::from_iter(unseen.first());
        while let Some(square) = seen.pop() {
            unseen.remove(square);
            seen.extend(neighbours(&self.grid, square).filter(|&next| unseen.contains(next)));
        }
        unseen.is_empty()
    }

    /// Returns the change that undoes it, and how much uglier the map has become.
    pub(super) fn make(&mut self, Change(square, to): Change) -> (Change, i32) {
        let from = self.region(square);
        let ugliness = |map: &Self| map.corners_at(square) + map.misfit(from) + map.misfit(to);
        let before = ugliness(self);
        self.grid.hand_over(square, to);
        (Change(square, from), ugliness(self) - before)
    }

    /// How often walls turn at the four corners of a square. A person draws them with few turns.
    fn corners_at(&self, square: usize) -> i32 {
        let turns = |(down, right)| {
            let around = [(0, 0), (0, right), (down, 0), (down, right)];
            let [a, b, c, d] =
                around.map(|way| beside(&self.grid, square, way).map(|it| self.region(it)));
            i32::from(!(a == b && c == d || a == c && b == d))
        };
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().map(turns).sum()
    }

    /// A cost for each square by which a region is too small or too large.
    fn misfit(&self, region: usize) -> i32 {
        let (n, size) =
            (self.grid.shape.height as i32, self.grid.squares[region].sparse_len() as i32);
        let least = if n < 6 { 1 } else { 3 * self.grid.stars as i32 - 1 };
        40 * ((least - size).max(0) + (size - 5 * n / 2).max(0))
    }

    /// No region is tiny or huge, and the largest is at least twice the smallest.
    pub(super) fn is_shapely(&self) -> bool {
        let regions = self.grid.houses_in(Family::Regions);
        let sizes = regions.clone().map(|region| self.grid.squares[region].sparse_len());
        let is_varied = sizes.clone().max() >= sizes.min().map(|least| 2 * least);
        (is_varied || regions.len() == 1)
            && regions.into_iter().all(|region| self.misfit(region) == 0)
    }
}
