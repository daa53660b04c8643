//! A board with its pieces, for the verifiers to walk. No constraint uses this.

use nq_sat_board::{Direction, Fault, Square};

use crate::{Breach, Setup};

/// One step along each line, down or to the right.
pub(crate) const ALONG: [(Direction, (i32, i32)); 4] = [
    (Direction::Row, (0, 1)),
    (Direction::Column, (1, 0)),
    (Direction::Falling, (1, 1)),
    (Direction::Rising, (1, -1)),
];

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    None,
    Queen,
    Pawn,
}

pub(crate) struct Survey<'a> {
    pub(crate) setup: &'a Setup,
    /// Sorted, and all on the board.
    pub(crate) queens: &'a [Square],
    pieces: Vec<Piece>,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(setup: &'a Setup, queens: &'a [Square]) -> Self {
        let mut pieces = vec![Piece::None; setup.shape.area()];
        for (squares, piece) in [(&setup.pawns[..], Piece::Pawn), (queens, Piece::Queen)] {
            squares.iter().for_each(|&square| pieces[setup.shape.index(square)] = piece);
        }
        Self { setup, queens, pieces }
    }

    fn piece(&self, square: Square) -> Piece {
        self.pieces[self.setup.shape.index(square)]
    }

    pub(crate) fn has_queen(&self, square: Square) -> bool {
        self.piece(square) == Piece::Queen
    }

    /// The first piece that a walk from the square meets, if that is a queen.
    fn queen_seen(&self, mut from: Square, step: (i32, i32)) -> Option<Square> {
        loop {
            from = self.setup.shape.step(from, step)?;
            if self.piece(from) != Piece::None {
                return self.has_queen(from).then_some(from);
            }
        }
    }

    /// Each queen with the next on each of its lines.
    pub(crate) fn attacks(&self) -> impl Iterator<Item = Breach> {
        self.queens.iter().flat_map(move |&queen| {
            ALONG.into_iter().filter_map(move |(way, step)| {
                Some(Fault::Attack(queen, self.queen_seen(queen, step)?, way).into())
            })
        })
    }

    /// The pairs of queens that are one of these steps apart.
    pub(crate) fn pairs(&self, steps: [(i32, i32); 4]) -> impl Iterator<Item = (Square, Square)> {
        self.queens.iter().flat_map(move |&queen| {
            let others =
                steps.into_iter().filter_map(move |step| self.setup.shape.step(queen, step));
            others.filter(|&other| self.has_queen(other)).map(move |other| (queen, other))
        })
    }

    /// The empty squares from which no queen is seen.
    pub(crate) fn undominated(&self) -> impl Iterator<Item = Breach> {
        let is_attacked = |square| {
            let mut steps =
                ALONG.into_iter().flat_map(|(_, (down, right))| [(down, right), (-down, -right)]);
            steps.any(|step| self.queen_seen(square, step).is_some())
        };
        let empty = self.setup.shape.squares().filter(|&square| self.piece(square) == Piece::None);
        empty.filter(move |&square| !is_attacked(square)).map(Breach::Undominated)
    }
}
