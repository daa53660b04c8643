//! A matrix of 0 and 1 on one line, row after row.

use nq_sat_board::Puzzle;
use nq_sat_board::Square;

use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::source::Source;
use crate::read::words::{side_by_side, words};

/// Without its size it could be a list too, or the row of a large matrix, unless it is a whole board.
pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let mut boards = Vec::new();
    for record in source.lines()?.data() {
        let is_one = |bit| ["0", "1"].iter().position(|&it| it == bit).map(|it| it == 1);
        let bits =
            words(record.text).flat_map(side_by_side).map(is_one).collect::<Option<Vec<_>>>();
        let Some(bits) = bits.filter(|bits| bits.len() >= 16) else {
            if boards.is_empty() {
                break;
            }
            continue;
        };
        let n = bits.len().isqrt() as u32;
        let queens = Vec::from_iter(
            (0..).zip(&bits).filter(|it| *it.1).map(|(at, _)| Square::new(at / n, at % n)),
        );
        let is_sure = context.known_size().map_or(queens.len() == n as usize, |known| known == n);
        if boards.is_empty() && ((n * n) as usize != bits.len() || !is_sure) {
            break;
        } else if (n * n) as usize != bits.len() {
            return Err(ReadError::at(
                record.line,
                format!("{} cells make no square board", bits.len()),
            ));
        }
        context.take_label(record.label, record.line)?;
        context.take(record.text);
        boards.push(context.board(n, queens, Vec::new())?);
    }
    Ok(boards)
}
