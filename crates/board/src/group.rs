//! The turns and reflections that a puzzle has.

use std::collections::HashMap;

use crate::{Puzzle, Reduction, Regions, Row, Shape, Solution, Square, Symmetry};

/// The middle rows halve the work of listing all classes. On boards too large for that, the top
/// rows are better: images cannot tie in a corner, so the first solutions found all lead.
const MIDDLE_LEADS_UP_TO: u32 = 24;

/// Symmetries that map the solutions of a puzzle onto each other. A class is a solution with its images.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    shape: Shape,
    members: Vec<Symmetry>,
    /// The rows that decide which member leads a classic class. Two queens break every symmetry.
    leading_rows: Vec<Row>,
}

impl Group {
    /// The symmetries that keep the shape, givens, blocked squares and pawns, and that map each
    /// region onto a region.
    pub fn of(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let keeps_map = |symmetry: Symmetry, map: &Regions| {
            let mut becomes = HashMap::new();
            shape.squares().all(|square| {
                let other = map.of(shape.image(square, symmetry));
                *becomes.entry(map.of(square)).or_insert(other) == other
            })
        };
        let members = Symmetry::all()
            .filter(|symmetry| !symmetry.transpose || shape.side().is_some())
            .filter(|&symmetry| puzzle.regions().is_none_or(|map| keeps_map(symmetry, map)));
        let mut group = Self { members: members.collect(), ..Self::trivial(shape) };
        for squares in [puzzle.givens(), puzzle.blocked(), puzzle.pawns()] {
            group = group.preserving(squares);
        }
        if let Some(classic) = puzzle.classic().filter(|_| !group.is_trivial()) {
            let rows = &mut group.leading_rows;
            rows.extend(Reduction::new(classic).rows().take(MIDDLE_LEADS_UP_TO as usize + 1));
            if rows.len() <= MIDDLE_LEADS_UP_TO as usize {
                rows.sort_by_key(|row| row.distance_from_middle(classic.n()));
            }
            rows.truncate(2);
        }
        group
    }

    /// The identity alone, under which each solution is a class of its own.
    pub fn trivial(shape: Shape) -> Self {
        Self { shape, members: Symmetry::all().take(1).collect(), leading_rows: Vec::new() }
    }

    /// The members, the identity first.
    pub fn members(&self) -> &[Symmetry] {
        &self.members
    }

    /// Whether the identity is the only member.
    pub fn is_trivial(&self) -> bool {
        self.members.len() == 1
    }

    /// The row to branch on after so many queens, while there is a symmetry left to break.
    pub(crate) fn leading_row(&self, queens: usize) -> Option<Row> {
        if self.is_trivial() { None } else { self.leading_rows.get(queens).copied() }
    }

    pub(crate) fn preserving(mut self, sorted: &[Square]) -> Self {
        for other in self.members.split_off(1) {
            if sorted.iter().all(|&on| sorted.binary_search(&self.shape.image(on, other)).is_ok()) {
                self.members.push(other);
            }
        }
        self
    }

    /// The images of a square, itself first. Some may be the same.
    pub fn of_square(&self, square: Square) -> impl Iterator<Item = Square> {
        self.members.iter().map(move |&symmetry| self.shape.image(square, symmetry))
    }

    /// The images of some queens, each sorted, their own first. Some may be the same.
    pub fn of_queens(&self, queens: &[Square]) -> Vec<Vec<Square>> {
        let image = |&symmetry: &Symmetry| {
            let mut image: Vec<_> =
                queens.iter().map(|&queen| self.shape.image(queen, symmetry)).collect();
            image.sort_unstable();
            image
        };
        self.members.iter().map(image).collect()
    }

    /// The distinct images of some queens, each sorted, the least first.
    pub fn class_of(&self, queens: &[Square]) -> Vec<Vec<Square>> {
        let mut class = self.of_queens(queens);
        class.sort_unstable();
        class.dedup();
        class
    }

    /// The class of a classic solution, if the solution is the one member that leads it: the member whose
    /// queens in two fixed rows are furthest left, and of several such the least.
    pub fn class_led_by(&self, solution: &Solution) -> Option<Vec<Vec<Square>>> {
        // Each row has one queen, so an image needs no sorting.
        let image = |symmetry: &Symmetry| {
            let mut queens: Vec<_> = solution.queens().collect();
            for queen in solution.queens().map(|queen| symmetry.apply(queen, self.shape.height)) {
                queens[queen.row.0 as usize] = queen;
            }
            queens
        };
        let mut class: Vec<_> = self.members.iter().map(image).collect();
        class.sort_unstable();
        class.dedup();
        let key = |member: &&Vec<Square>| {
            [0, 1].map(|i| member.get(self.leading_rows.get(i)?.0 as usize).copied())
        };
        let leads = solution.queens().eq(class.iter().min_by_key(key)?.iter().copied());
        leads.then_some(class)
    }
}
