//! An answer to a Star Battle as the columns of each row's stars: `3 5`, `1 7`, and so on.

use nq_sat_board::{Puzzle, Shape};

use crate::read::context::Context;
use crate::read::error::Result;
use crate::read::lines::Record;
use crate::read::source::Source;
use crate::read::square::pair;
use crate::read::words::{integer, words};

/// No more text than this holds the stars of one board.
const LONGEST: usize = 1 << 15;

/// As pairs of row and column, such lines would be too few queens for any answer.
pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let (n, base) =
        (context.shape.and_then(Shape::side).unwrap_or(0), context.base.unwrap_or_default());
    let queens = context.asked.puzzle.and_then(|(_, queens)| queens);
    let stars = queens.filter(|queens| n > 0 && queens.is_multiple_of(n)).map_or(0, |it| it / n);
    if !(2..n).contains(&stars) || source.text.len() >= LONGEST {
        return Ok(Vec::new());
    }
    let lines = source.lines()?;
    let columns = |record: Record| words(record.text).map(integer).collect::<Option<Vec<_>>>();
    let rows = lines.data().map(columns).collect::<Option<Vec<_>>>().unwrap_or_default();
    if rows.len() != n as usize || rows.iter().any(|columns| columns.len() != stars as usize) {
        return Ok(Vec::new());
    }
    lines.data().for_each(|record| context.take(record.text));
    context.note("reading each line as the columns of one row's queens");
    let squares = (base as i64..)
        .zip(rows)
        .flat_map(|(row, columns)| columns.into_iter().map(move |col| pair(row, col, n, base)));
    Ok(vec![context.board(n, squares.collect::<Result<_>>()?, Vec::new())?])
}
