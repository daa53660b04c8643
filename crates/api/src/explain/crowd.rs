//! A crowd, in words and in JSON.

use std::collections::BTreeMap;

use nq_sat_board::{Col, Crowd, Direction, Row, Square};
use nq_sat_formats::Notation;
use serde::Serialize;

use crate::draw::style::{Style, counted, listed_up_to};

/// A sentence names so many lines, or runs of them.
const MOST_RUNS: usize = 100;

#[derive(Serialize)]
pub(crate) struct Json {
    /// Which of the two lists is of the lines that need a queen each.
    of: &'static str,
    #[serde(flatten)]
    lines: BTreeMap<&'static str, Vec<i64>>,
}

/// Rows and columns from 1, and diagonals by row − column or row + column.
pub(crate) fn json(crowd: &Crowd, n: u32) -> Json {
    let list = |direction, lines: &[u32]| {
        let (key, first) = match direction {
            Direction::Row => ("rows", 1),
            Direction::Column => ("columns", 1),
            Direction::Falling => ("differences", 1 - i64::from(n)),
            Direction::Rising => ("sums", 2),
        };
        (key, lines.iter().map(|&line| first + i64::from(line)).collect())
    };
    let own = list(crowd.direction, &crowd.lines);
    Json { of: own.0, lines: [own, list(crowd.crossing, &crowd.shared)].into() }
}

pub(crate) fn in_words(crowd: &Crowd, n: u32, style: &Style) -> String {
    let (lines, notation) = (crowd.lines.len(), style.notation);
    let (noun, named) =
        (noun(crowd.direction, notation), names(crowd.direction, &crowd.lines, n, notation));
    if lines == 1 {
        return format!("{noun} {named} has no open square");
    }
    format!(
        "the {lines} {noun}s {named} need a queen each, but their open squares lie on only {}: {}",
        counted(lines - 1, self::noun(crowd.crossing, notation)),
        names(crowd.crossing, &crowd.shared, n, notation),
    )
}

fn noun(direction: Direction, notation: Notation) -> &'static str {
    match direction {
        Direction::Row => notation.row_word(),
        Direction::Column => "column",
        Direction::Falling => "falling diagonal",
        Direction::Rising => "rising diagonal",
    }
}

/// `1, 3 and 5 to 9`. A diagonal is named by its top square.
fn names(direction: Direction, lines: &[u32], n: u32, notation: Notation) -> String {
    let from = |row, col| format!("from ({})", notation.square(Square::new(row, col), n));
    let name = |line: u32| match direction {
        Direction::Row => notation.row(Row(line), n),
        Direction::Column => notation.col(Col(line)),
        Direction::Falling => from(line.saturating_sub(n - 1), (n - 1).saturating_sub(line)),
        Direction::Rising => from(line.saturating_sub(n - 1), line.min(n - 1)),
    };
    let runs = lines.chunk_by(|a, b| a + 1 == *b);
    let runs: Vec<_> =
        runs.flat_map(|run| run.chunks(if run.len() < 4 { 1 } else { run.len() })).collect();
    listed_up_to(MOST_RUNS, &runs, |run| match run {
        [first, .., last] => {
            format!("{} to {}", name(*first), name(*last).trim_start_matches("from "))
        }
        _ => name(run[0]),
    })
}
