//! An answer to a Star Battle as the columns of each row's stars: `3 5`, `1 7`, and so on.

use nq_sat_board::Square;
use nq_sat_rules::Problem;

use crate::read::lines::Record;
use crate::read::square::pair;
use crate::read::words::{integer, words};
use crate::read::{Context, Lines, Result};

/// No more text than this holds the stars of one board.
const LONGEST: usize = 1 << 15;

/// As pairs of row and column, such lines would be too few queens for any answer.
pub(crate) fn read(text: &str, context: &mut Context) -> Option<Result<Vec<Problem>>> {
    let (n, base) = (context.known_shape()?.side()?, context.base().unwrap_or_default());
    let queens =
        context.queens_a_board.filter(|queens| queens.is_multiple_of(n) && text.len() < LONGEST)?;
    let stars = Some(queens / n).filter(|stars| (2..n).contains(stars))?;
    let lines = Lines::sort(text).ok()?;
    let columns = |record: Record| words(record.text).map(integer).collect::<Option<Vec<_>>>();
    let rows = lines.data().map(columns).collect::<Option<Vec<_>>>()?;
    if rows.len() != n as usize || rows.iter().any(|columns| columns.len() != stars as usize) {
        return None;
    }
    context.note("reading each line as the columns of one row's queens");
    let squares = (base as i64..)
        .zip(rows)
        .flat_map(|(row, columns)| columns.into_iter().map(move |col| pair(row, col, n, base)));
    let queens = squares.collect::<Result<Vec<Square>>>();
    Some(queens.and_then(|queens| Ok(vec![context.board(n, queens, Vec::new())?])))
}
