//! A map of regions as walls between squares.

use nq_sat_board::Square;
use nq_sat_board::{Regions, Shape};

const NEIGHBOURS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The parts of a board that the walls close in.
pub(crate) struct Rooms {
    /// The room of each square, row by row. Rooms count from 0 in the order of their first squares.
    pub(crate) of_square: Vec<usize>,
    pub(crate) first_squares: Vec<Square>,
}

impl Rooms {
    /// `has_wall` gets two neighbours, the upper or left one first.
    pub(crate) fn new(shape: Shape, has_wall: impl Fn(Square, Square) -> bool) -> Self {
        let mut rooms = Self {
            of_square: shape.squares().map(|_| usize::MAX).collect(),
            first_squares: Vec::new(),
        };
        for first in shape.squares() {
            if rooms.of_square[shape.index(first)] != usize::MAX {
                continue;
            }
            let mut todo = vec![first];
            while let Some(square) = todo.pop() {
                if rooms.of_square[shape.index(square)] == usize::MAX {
                    rooms.of_square[shape.index(square)] = rooms.first_squares.len();
                    let next = NEIGHBOURS.into_iter().filter_map(|step| shape.step(square, step));
                    todo.extend(next.filter(|&next| !has_wall(square.min(next), square.max(next))));
                }
            }
            rooms.first_squares.push(first);
        }
        rooms
    }

    /// The connected pieces of the regions, and of the holes.
    pub(crate) fn of(map: &Regions) -> Self {
        Self::new(map.shape(), |a, b| map.of(a) != map.of(b))
    }
}

/// The neighbours that a puzz.link address has a bit for: those side by side, and those one above
/// the other.
pub(crate) fn neighbours(shape: Shape) -> [Vec<(Square, Square)>; 2] {
    [(0, 1), (1, 0)]
        .map(|step| shape.squares().filter_map(|a| Some((a, shape.step(a, step)?))).collect())
}
