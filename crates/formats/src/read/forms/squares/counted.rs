//! The first line of a contest's input: `8 2` for the size and the number of squares that follow.
//!
//! Those squares are queens in some contests and holes in others, so such a file is refused, unless
//! it also makes sense as plain squares.

use crate::read::lines::{Kind, Lines, Record, is_filler};
use crate::read::square::algebraic_parts;
use crate::read::words::{integer, words};
use crate::read::{Context, ReadError};

/// A first line that may be such a header.
pub(super) struct Counted {
    line: usize,
    size: i64,
    count: i64,
}

fn pair(record: &Record) -> Option<(i64, i64)> {
    let mut numbers = words(record.text).map(integer);
    let pair = (numbers.next()??, numbers.next()??);
    (numbers.next().is_none() && record.kind == Kind::Data).then_some(pair)
}

impl Counted {
    pub(super) fn find(lines: &Lines, context: &Context) -> Option<Self> {
        let mut data = lines.data().filter(|record| !is_filler(record.text));
        let first = data.next().filter(|first| first.label.is_empty())?;
        let (size, count) = pair(&first)?;
        if size < 1 || context.known_size().is_some_and(|n| i64::from(n) != size) {
            return None;
        }
        let halves = data.clone().flat_map(|record| words(record.text));
        let halves = halves.map(|word| if algebraic_parts(word).is_some() { 2 } else { 1 });
        let adds_up = are_cases(data.clone(), size, count)
            || (data.clone().any(|record| pair(&record).is_none())
                && [data.count(), halves.sum::<usize>() / 2].contains(&(count as usize)));
        adds_up.then_some(Self { line: first.line, size, count })
    }

    pub(super) fn note(&self) -> String {
        let Self { line, size, count } = self;
        format!(
            "reading line {line}, `{size} {count}`, as a square; if it is a header with the size \
             and the number of squares, write `n = {size}`"
        )
    }

    pub(super) fn refusal(&self) -> ReadError {
        let Self { line, size, count } = self;
        let cause = format!(
            "`{size} {count}` looks like a header with the size and the number of squares; write \
             `n = {size}` in its place, and `blocked:` above squares that take no queen, with no \
             closing `0 0`"
        );
        ReadError::at(*line, cause)
    }
}

/// Whether so many pairs follow, and then nothing, a closing `0 0`, or more cases like this one.
fn are_cases<'a>(
    mut data: impl Iterator<Item = Record<'a>>,
    mut size: i64,
    mut count: i64,
) -> bool {
    loop {
        let mut next_fits =
            || data.next().and_then(|record| pair(&record)).is_some_and(|(a, b)| a.max(b) <= size);
        if count < 0 || !(0..count).all(|_| next_fits()) {
            return false;
        }
        match data.next().map(|record| pair(&record)) {
            None | Some(Some((0, 0))) => return data.next().is_none(),
            Some(Some(header)) => (size, count) = header,
            Some(None) => return false,
        }
    }
}
