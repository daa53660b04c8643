//! The words of a list of squares.

use nq_sat_rules::Problem;

use crate::read::Context;
use crate::read::lines::split_label;
use crate::read::square::{next_square, run_together};
use crate::read::words::{integer, words};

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

/// Whether a line such as `Givens: b4, d5` names only what the board has, as squares or as columns.
pub(in crate::read) fn repeats(line: &str, board: &Problem, context: &Context) -> bool {
    let Some((piece, data)) = split_label(line).and_then(|it| Some((heading(it.0)?, it.1))) else {
        return false;
    };
    let known = match piece {
        Piece::Queen => board.givens(),
        Piece::Block => board.blocked(),
        Piece::Pawn => board.pawns(),
    };
    let base = context.base.unwrap_or_default();
    let columns = known.iter().map(|square| Some(i64::from(square.col.0) + base as i64));
    let mut spelled = square_words(data);
    let mut squares = std::iter::from_fn(|| next_square(&mut spelled, board.shape(), base));
    words(data).map(integer).eq(columns)
        || squares.all(|it| it.is_ok_and(|it| known.binary_search(&it).is_ok()))
}
