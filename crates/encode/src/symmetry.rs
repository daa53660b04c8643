//! Symmetry breaking: no image of the board may have the queen of the first open row further left.
//!
//! The lexicographically least member of every class obeys this. It is the first step of the
//! lex-leader constraint of Crawford, Ginsberg, Luks and Roy (KR 1996), and needs no helpers.

use std::io;

use nq_sat_board::{Classic, Group, Puzzle, Reduction, Square, System};

use crate::{ClauseSink, Lit, Numbering};

#[derive(Clone, Debug, Default)]
pub(crate) struct SymmetryBreaking {
    /// The open squares of the first open row.
    row: Vec<Lit>,
    /// A queen on this image of `row[i]` needs a queen in `row[..=i]`.
    images: Vec<(Lit, usize)>,
}

impl SymmetryBreaking {
    pub(crate) fn new(puzzle: Classic, numbering: &Numbering) -> Self {
        let reduction = Reduction::new(puzzle);
        let Some(row) = reduction.rows().next() else { return Self::default() };
        let group = Group::of(&puzzle);
        let squares = reduction.cols().map(|col| Square { row, col });
        let images = |square| group.of_square(square);
        Self::along(squares.filter(|&square| reduction.is_open(square)), images, numbering)
    }

    pub(crate) fn of_constraints(puzzle: &Puzzle, numbering: &Numbering) -> Self {
        let (open, images) = (System::of(puzzle).open, Group::of(puzzle));
        let row = open.iter().copied().take_while(|square| square.row == open[0].row);
        Self::along(row, |square| images.of_square(square), numbering)
    }

    fn along<I: Iterator<Item = Square>>(
        row: impl Iterator<Item = Square>,
        images: impl Fn(Square) -> I,
        numbering: &Numbering,
    ) -> Self {
        let (mut breaking, mut covered) = (Self::default(), std::collections::HashSet::new());
        for square in row {
            let Some(queen) = numbering.queen_on(square) else { continue };
            covered.insert(queen);
            let images = images(square).filter_map(|image| numbering.queen_on(image));
            let new = images.filter(|&image| covered.insert(image));
            breaking.images.extend(new.map(|image| (image, breaking.row.len())));
            breaking.row.push(queen);
        }
        breaking
    }

    pub(crate) fn clauses(&self) -> usize {
        self.images.len()
    }

    pub(crate) fn emit(&self, sink: &mut dyn ClauseSink) -> io::Result<()> {
        if !self.images.is_empty() {
            sink.remark("no turn or reflection has a queen further left in the first open row");
        }
        for &(image, i) in &self.images {
            sink.clause(&[&[!image], &self.row[..=i]].concat());
            sink.status()?;
        }
        Ok(())
    }
}
