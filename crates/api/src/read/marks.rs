//! Squares that a user adds to a puzzle, one by one.

use nq_sat_board::{Puzzle, Shape, Square};
use nq_sat_formats::{Base, Notation, Part, read_square_on};
use nq_sat_run::{Error, Result};

use crate::draw::style::Style;

/// Squares as a user writes them.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// More given queens.
    pub givens: Vec<String>,
    /// More blocked squares.
    pub blocked: Vec<String>,
    /// More pawns.
    pub pawns: Vec<String>,
    /// Where `row,col` starts.
    pub base: Base,
}

impl Marks {
    /// The puzzle with these squares. The style names each of them as it was written, and all others
    /// in the notation of the puzzle's own, if it has one, or else in that of the first.
    ///
    /// # Errors
    /// If a text is no square of the board, or the rules take no pawns.
    pub fn put_on(&self, puzzle: Puzzle, own: Option<Notation>) -> Result<(Puzzle, Style)> {
        let notation_of = |text: &String| Notation::of_square(text, self.base);
        let first = self.givens.iter().chain(&self.blocked).chain(&self.pawns).next();
        let notation = own.or(first.map(notation_of)).unwrap_or(Notation::Pairs(self.base));
        let mut style = Style { notation, ..Style::default() };
        let [givens, blocked, pawns] = self.squares(puzzle.shape())?;
        let texts = self.givens.iter().chain(&self.blocked).chain(&self.pawns);
        for (text, &square) in texts.zip(givens.iter().chain(&blocked).chain(&pawns)) {
            style.named_otherwise.entry(square).or_insert(notation_of(text));
        }
        style.named_otherwise.retain(|_, own| *own != notation);
        let puzzle =
            if pawns.is_empty() { puzzle } else { puzzle.edited(|it| it.pawns.extend(pawns))? };
        Ok((puzzle.with(&givens, &blocked)?, style))
    }

    /// The givens, the blocked squares and the pawns.
    pub(crate) fn squares(&self, shape: Shape) -> Result<[Vec<Square>; 3]> {
        let read = |part, texts: &[String]| {
            let square = |text: &String| {
                read_square_on(text, shape, self.base).map_err(|cause| Error::Square(part, cause))
            };
            texts.iter().map(square).collect::<Result<Vec<_>>>()
        };
        let (givens, blocked) =
            (read(Part::Givens, &self.givens)?, read(Part::Blocked, &self.blocked)?);
        Ok([givens, blocked, read(Part::Pawns, &self.pawns)?])
    }
}

/// Whether a puzzle has a square of its own to show a notation by. The holes of a map are none.
pub fn has_squares(puzzle: &Puzzle) -> bool {
    let holes = puzzle.regions().map_or(0, |map| map.holes().count());
    puzzle.givens().len() + puzzle.blocked().len() > holes
}
