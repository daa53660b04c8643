//! The words of a list of squares.

use crate::read::square::run_together;
use crate::read::words::words;

/// What stands on a square.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Piece {
    #[default]
    Queen,
    Block,
    Pawn,
}

/// What the squares below a heading such as `Blocked:` are.
pub(super) fn heading(text: &str) -> Option<Piece> {
    match words(&text.to_lowercase()).collect::<Vec<_>>()[..] {
        ["block" | "blocks" | "blocked" | "forbidden" | "hole" | "holes" | "obstacles"]
        | ["blocked" | "forbidden", "squares" | "cells"] => Some(Piece::Block),
        ["pawn" | "pawns"] => Some(Piece::Pawn),
        ["queen" | "queens" | "given" | "givens" | "fix" | "fixed"]
        | ["given" | "fixed", "queens"] => Some(Piece::Queen),
        _ => None,
    }
}

/// The words of a line that spell its squares.
pub(super) fn square_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(run_together).filter(|word| !matches!(*word, "and" | "&"))
}
