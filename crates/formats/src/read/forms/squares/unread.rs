//! Squares that stand beside a board in another form, where they pass for a title.

use nq_sat_rules::Problem;

use super::spelled::{Piece, heading, next_square, square_words};
use crate::read::Base;
use crate::read::lines::split_label;
use crate::read::words::{integer, words};

/// Whether a line such as `blocked: a6` names a square that the board does not have as that. A list
/// of its columns does not.
pub(in crate::read) fn names_more(line: &str, board: &Problem, base: Base) -> bool {
    let Some((piece, data)) = split_label(line).and_then(|it| Some((heading(it.0)?, it.1))) else {
        return false;
    };
    let known = match piece {
        Piece::Queen => board.givens(),
        Piece::Block => board.blocked(),
        Piece::Pawn => board.pawns(),
    };
    let columns = known.iter().map(|square| Some(i64::from(square.col.0) + base as i64));
    if words(data).map(integer).eq(columns) {
        return false;
    }
    let mut words = square_words(data);
    let mut squares = std::iter::from_fn(|| next_square(&mut words, board.shape(), base)?.ok());
    squares.any(|square| known.binary_search(&square).is_err())
}
