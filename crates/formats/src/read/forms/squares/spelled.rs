//! The words of a list of squares.

use nq_sat_board::Square;
use nq_sat_rules::Shape;

use crate::read::square::{algebraic, not_a_square, pair, run_together};
use crate::read::words::{integer, words};
use crate::read::{Base, ReadErrorKind, Result};

/// In a cell of its own a file has two letters at most, since longer ones are words.
pub(super) fn is_file(word: &str) -> bool {
    (1..=2).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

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

/// The square of the next word, or of the next two.
pub(super) fn next_square<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    shape: Shape,
    base: Base,
) -> Option<Result<Square>> {
    let word = words.next()?;
    let of_two = || square(word, words.next().unwrap_or_default(), shape, base);
    Some(algebraic(word.trim_end_matches('.'), shape).unwrap_or_else(of_two))
}

/// A row and a column, or a file and a rank.
pub(super) fn square(first: &str, second: &str, shape: Shape, base: Base) -> Result<Square> {
    let square = match (integer(first), integer(second)) {
        (Some(row), Some(col)) => {
            Some(pair(row, col, shape, base).map_err(|error| match (row.min(col), base) {
                (0, Base::One) => error.of_kind(ReadErrorKind::MayCountFromZero),
                _ => error,
            }))
        }
        (None, Some(rank)) if is_file(first) => algebraic(&format!("{first}{rank}"), shape),
        _ => None,
    };
    square.unwrap_or_else(|| Err(not_a_square(format!("{first:.20} {second:.20}").trim())))
}
