//! The turns and reflections that a variant has.

use std::collections::HashMap;

use nq_sat_board::{Group, Square, Symmetry};

use crate::{Problem, Regions, Shape, Variant};

/// Symmetries that map the solutions of a variant onto each other.
#[derive(Clone, Debug)]
pub struct Images {
    shape: Shape,
    members: Vec<Symmetry>,
}

impl Images {
    /// The symmetries that keep the shape, givens, blocked squares and pawns, and that map each
    /// region onto a region.
    pub fn of(variant: &Variant) -> Self {
        let (shape, setup) = (variant.shape(), variant.setup());
        let is_member = |&symmetry: &Symmetry| {
            let image = |square| shape.image(square, symmetry);
            let keeps = |sorted: &Vec<Square>| {
                sorted.iter().all(|&square| sorted.binary_search(&image(square)).is_ok())
            };
            let keeps_map = |map: &Regions| {
                let mut becomes = HashMap::new();
                shape.squares().all(|square| {
                    let other = map.of(image(square));
                    *becomes.entry(map.of(square)).or_insert(other) == other
                })
            };
            (!symmetry.transpose || shape.side().is_some())
                && [&setup.givens, &setup.blocked, &setup.pawns].into_iter().all(keeps)
                && setup.regions.iter().all(keeps_map)
        };
        Self { shape, members: Symmetry::all().filter(is_member).collect() }
    }

    /// Those of any problem.
    #[doc(hidden)]
    pub fn of_problem(problem: &Problem) -> Self {
        match problem {
            Problem::Classic(puzzle) => {
                Self { shape: problem.shape(), members: Group::of(puzzle).members().to_vec() }
            }
            Problem::Variant(variant) => Self::of(variant),
        }
    }

    /// The identity alone.
    pub fn trivial(shape: Shape) -> Self {
        Self { shape, members: Symmetry::all().take(1).collect() }
    }

    /// The images of a square, itself first. Some may be the same.
    pub fn of_square(&self, square: Square) -> impl Iterator<Item = Square> {
        self.members.iter().map(move |&symmetry| self.shape.image(square, symmetry))
    }

    /// The images of some queens, each sorted, their own first. Some may be the same.
    #[doc(hidden)]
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
}
