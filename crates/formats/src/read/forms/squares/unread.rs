//! Squares that stand beside a board in another form, where they pass for a title.

use nq_sat_rules::Problem;

use super::spelled::{Piece, heading, square};
use crate::read::Base;
use crate::read::lines::split_label;
use crate::read::square::{algebraic, run_together};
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
    let (shape, mut words) = (board.shape(), words(data).flat_map(run_together));
    let mut squares = std::iter::from_fn(|| {
        let word = words.find(|word| !matches!(*word, "and" | "&"))?;
        let pair = || square(word, words.next().unwrap_or_default(), shape, base);
        algebraic(word.trim_end_matches('.'), shape).unwrap_or_else(pair).ok()
    });
    squares.any(|square| known.binary_search(&square).is_err())
}
