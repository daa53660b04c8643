//! Cuts a puzzle into smaller ones by placing a few queens in every legal way.
//!
//! Count journals number their pieces in this order, so it is part of the journal format.

use crate::{Group, OpenSquares, Row, Square};

/// Some queens, and what they leave open.
#[derive(Clone, Debug)]
pub struct Piece {
    queens: Vec<Square>,
    rest: OpenSquares,
    /// The symmetries that the queens have not broken yet.
    group: Group,
}

impl Piece {
    /// The piece without queens, of a puzzle that has this group and these open squares.
    pub fn whole(open: OpenSquares, group: Group) -> Self {
        Self { queens: Vec::new(), rest: open, group }
    }

    /// The queens that the piece adds to the givens.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// What is left to decide.
    pub fn rest(&self) -> &OpenSquares {
        &self.rest
    }

    /// The pieces with one queen more, or `None` if every row has its queen.
    ///
    /// They share no solution, and hold every solution of this piece that leads its class: see
    /// [`Group::class_led_by`].
    pub fn split(&self) -> Option<Vec<Self>> {
        // Few options make few pieces, and a queen near the middle closes the most squares.
        let tightest = || {
            let rank = |row: &&Row| {
                (self.rest.in_row(**row).len(), row.distance_from_middle(self.rest.n()))
            };
            self.rest.rows().iter().min_by_key(rank).copied()
        };
        let row = self.rest.in_row(self.group.leading_row(self.queens.len()).or_else(tightest)?);
        let mut lesser = Vec::new();
        let mut pieces = Vec::new();
        for &queen in row {
            if !lesser.contains(&queen) {
                pieces.extend(self.after(queen, &lesser));
            }
            // A queen on one of these gives an image that has this row's queen further left.
            let images = self.group.members().iter().map(|g| g.apply(queen, self.rest.n()));
            lesser.extend(images.skip(1));
        }
        Some(pieces)
    }

    fn after(&self, queen: Square, closed: &[Square]) -> Option<Self> {
        let mut rest = self.rest.after(queen)?;
        if !closed.is_empty() {
            rest.retain(|square| !closed.contains(&square));
        }
        let queens = self.queens.iter().copied().chain([queen]).collect();
        Some(Self { queens, rest, group: self.group.clone().preserving(&[queen]) })
    }

    /// The pieces with `depth` queens, or with fewer where that fills the board, made on demand. Each comes with
    /// its rough fraction of the work.
    pub fn pieces(self, depth: usize) -> impl Iterator<Item = (Self, f64)> {
        let mut stack = vec![(self, 1.0)];
        std::iter::from_fn(move || {
            let mut dead_ends = 0.0;
            loop {
                let (piece, fraction) = stack.pop()?;
                let parts = if piece.queens.len() < depth { piece.split() } else { None };
                let Some(parts) = parts else { return Some((piece, fraction + dead_ends)) };
                dead_ends += if parts.is_empty() { fraction } else { 0.0 };
                let fraction = fraction / parts.len() as f64;
                stack.extend(parts.into_iter().rev().map(|part| (part, fraction)));
            }
        })
    }
}
