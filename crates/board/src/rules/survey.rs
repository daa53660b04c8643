//! A board with its pieces, for the verifiers to walk. No constraint uses this.

use crate::{Direction, Fault, Setup, Square};

/// One step along each line, down or to the right.
pub(super) const ALONG: [(Direction, (i32, i32)); 4] = [
    (Direction::Row, (0, 1)),
    (Direction::Column, (1, 0)),
    (Direction::Falling, (1, 1)),
    (Direction::Rising, (1, -1)),
];

#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    None,
    Queen,
    Pawn,
}

pub(super) struct Survey<'a> {
    pub(super) setup: &'a Setup,
    /// Sorted, and all on the board.
    pub(super) queens: &'a [Square],
    occupants: Vec<Occupant>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(setup: &'a Setup, queens: &'a [Square]) -> Self {
        let mut occupants = vec![Occupant::None; setup.shape.area()];
        for (squares, occupant) in [(&setup.pawns[..], Occupant::Pawn), (queens, Occupant::Queen)] {
            squares.iter().for_each(|&square| occupants[setup.shape.index(square)] = occupant);
        }
        Self { setup, queens, occupants }
    }

    fn occupant(&self, square: Square) -> Occupant {
        self.occupants[self.setup.shape.index(square)]
    }

    pub(super) fn has_queen(&self, square: Square) -> bool {
        self.occupant(square) == Occupant::Queen
    }

    /// The first piece that a walk from the square meets, if that is a queen.
    fn queen_seen(&self, mut from: Square, step: (i32, i32)) -> Option<Square> {
        loop {
            from = self.setup.shape.step(from, step)?;
            if self.occupant(from) != Occupant::None {
                return self.has_queen(from).then_some(from);
            }
        }
    }

    /// Each queen with the next on each of its lines.
    pub(super) fn attacks(&self) -> impl Iterator<Item = Fault> {
        self.queens.iter().flat_map(move |&queen| {
            ALONG.into_iter().filter_map(move |(way, step)| {
                Some(Fault::Attack(queen, self.queen_seen(queen, step)?, way))
            })
        })
    }

    /// The pairs of queens that are one of these steps apart.
    pub(super) fn pairs(&self, steps: [(i32, i32); 4]) -> impl Iterator<Item = (Square, Square)> {
        self.queens.iter().flat_map(move |&queen| {
            let others =
                steps.into_iter().filter_map(move |step| self.setup.shape.step(queen, step));
            others.filter(|&other| self.has_queen(other)).map(move |other| (queen, other))
        })
    }

    /// The empty squares from which no queen is seen.
    pub(super) fn undominated(&self) -> impl Iterator<Item = Fault> {
        let is_attacked = |square| {
            let mut steps =
                ALONG.into_iter().flat_map(|(_, (down, right))| [(down, right), (-down, -right)]);
            steps.any(|step| self.queen_seen(square, step).is_some())
        };
        let empty =
            self.setup.shape.squares().filter(|&square| self.occupant(square) == Occupant::None);
        empty.filter(move |&square| !is_attacked(square)).map(Fault::Undominated)
    }
}
