//! Listings in which each line starts with its number: `1  8 2 4 1 7 5 3 6`.
//!
//! Such a line also reads as a board that is one larger. That reading stands wherever it makes sense.

use nq_sat_board::{Puzzle, Square};

use crate::read::Context;
use crate::read::lines::{Kind, Record};
use crate::read::source::offset_of;
use crate::read::words::{integer, words};

/// Nobody numbers the solutions of a board whose list is longer than this.
const LONGEST_LINE: usize = 1 << 16;

/// A number, and the smallest board beyond n = 1 that has a solution.
const FEWEST_ENTRIES: usize = 5;

fn numbers(record: &Record) -> Option<Vec<i64>> {
    let is_plain = record.kind == Kind::Data && record.text.len() <= LONGEST_LINE;
    if is_plain { words(record.text).map(integer).collect() } else { None }
}

/// Whether the line only numbers the columns of the table below it.
pub(super) fn is_heading(record: &Record) -> bool {
    let counts_from = |numbers: &[i64], first| (first..).zip(numbers).all(|(i, &entry)| i == entry);
    numbers(record).is_some_and(|numbers| counts_from(&numbers, 0) || counts_from(&numbers, 1))
}

/// Whether the first entry of each of these lists is a serial number. Either guess gets a note.
pub(super) fn are_numbered<'a>(
    lists: impl Iterator<Item = Record<'a>> + Clone,
    known: Option<u32>,
    context: &mut Context,
) -> bool {
    let lengths = lists.clone().map(|list| numbers(&list).map_or(0, |entries| entries.len()));
    let has_heading = matches!(lengths.take(2).collect::<Vec<_>>()[..], [a, b] if a + 1 == b)
        && lists.clone().next().is_some_and(|first| is_heading(&first));
    let lists = lists.skip(has_heading.into());
    let Some((top, first)) = lists.clone().next().and_then(|top| Some((top, numbers(&top)?)))
    else {
        return false;
    };
    let (base, n) = (context.base.unwrap_or_default() as i64, first.len().saturating_sub(1));
    let known = known.map(|known| known as usize);
    let fits = |list: Record| {
        numbers(&list).is_some_and(|entries| {
            entries.len() == n + 1 && entries[1..].iter().all(|&col| col < n as i64 + base)
        })
    };
    let is_other_size = known.is_some_and(|known| known != n);
    if first.len() < FEWEST_ENTRIES || is_other_size || !lists.clone().all(fits) {
        return false;
    }
    let lists = lists.filter_map(|list| numbers(&list));
    let is_announced = has_heading || stands_apart(top.text) || (known.is_some() && first[0] == 1);
    if !(count_up(lists.clone().map(|list| list[0])) || (is_announced && are_distinct(&first[1..])))
    {
        return false;
    }
    let are_boards = !has_heading && lists.clone().all(|list| is_peaceful(&list, base));
    let role = if are_boards { "a column, not as a serial number" } else { "a serial number" };
    context.note(&format!("reading the first number of each line as {role}"));
    !are_boards
}

/// By one, although each of several listings in a file may start anew.
fn count_up(serials: impl Iterator<Item = i64> + Clone) -> bool {
    let mut steps = serials.clone().zip(serials.skip(1));
    let is_next = |(before, after): (i64, i64)| before.checked_add(1) == Some(after);
    steps.clone().any(is_next) && steps.all(|step| is_next(step) || step.1 == 1)
}

/// Whether the first word is parted from the second in a way in which no other two are.
fn stands_apart(text: &str) -> bool {
    let end = |word: &str| offset_of(text, word) + word.len();
    // Numbers that are set flush right end equally far apart.
    let gap =
        |(a, b): (&str, &str)| (text[end(a)..end(b) - b.len()].replace(' ', ""), end(b) - end(a));
    let mut gaps = words(text).zip(words(text).skip(1)).map(gap);
    let Some((marks, width)) = gaps.next() else { return false };
    gaps.all(|other| other.0 != marks || other.1 < width)
}

fn are_distinct(entries: &[i64]) -> bool {
    let mut entries = entries.to_vec();
    entries.sort_unstable();
    entries.windows(2).all(|pair| pair[0] != pair[1])
}

/// Whether the whole list is a board on which no two queens attack each other.
fn is_peaceful(list: &[i64], base: i64) -> bool {
    let queens = (0..).zip(list).filter(|(_, col)| **col >= base);
    let queens = queens.map(|(row, col)| Square::new(row, (col - base).try_into().unwrap_or(!0)));
    Puzzle::new(list.len() as u32, queens.collect(), Vec::new())
        .is_ok_and(|board| board.conflicts().next().is_none())
}
