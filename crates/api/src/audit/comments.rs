//! Numberings that comments give, such as `c 47 q_0_0`, `c x(1,2) = 5` or `c 9 b7`.

use std::collections::BTreeMap;

use nq_sat_board::{Notation, Shape};

use super::map::{Map, Source};

/// A variable, and a row and a column that count from anywhere.
type Entry = [u64; 3];

/// Comments that differ only in their numbers are one family, and each family may be a board.
pub(super) fn maps(comments: &str) -> Vec<Map> {
    let mut families = BTreeMap::<String, Vec<Vec<u64>>>::new();
    for line in comments.lines() {
        if let Some((pattern, numbers)) = split(line) {
            families.entry(pattern).or_default().push(numbers);
        }
    }
    let readings = families.iter().flat_map(|(pattern, lines)| {
        let is_chess = pattern.contains(COLUMN);
        // The variable comes before its square or after it.
        [[0, 1, 2], [2, 0, 1]].map(|[variable, first, second]| {
            let entry = |numbers: &Vec<u64>| {
                let [variable, a, b] = [variable, first, second].map(|place| numbers[place]);
                if is_chess { [variable, u64::MAX - b, a] } else { [variable, a, b] }
            };
            board(lines.iter().map(entry).collect())
        })
    });
    readings.flatten().collect()
}

/// What a pattern has in place of the letters of a square such as `b7`.
const COLUMN: char = '\0';

const MOST_LETTERS: usize = 3;

/// A line without its numbers, and those, if they are three.
fn split(line: &str) -> Option<(String, Vec<u64>)> {
    let digits = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let mut numbers =
        digits.take(4).map(|digits| digits.parse().ok()).collect::<Option<Vec<u64>>>()?;
    let mut line = line.to_lowercase();
    if numbers.len() == 2 {
        let bytes = line.as_bytes();
        let ends = (1..bytes.len()).filter(|&at| bytes[at].is_ascii_digit());
        let letters = ends
            .map(|end| (line[..end].trim_end_matches(|c: char| c.is_ascii_lowercase()).len(), end));
        // After z the columns go on with aa. Longer words before a number are less likely to be one.
        let is_column = |&(start, end): &(usize, usize)| {
            (1..=MOST_LETTERS).contains(&(end - start))
                && bytes[..start].last().is_some_and(|before| !before.is_ascii_digit())
        };
        let (start, end) =
            letters.filter(is_column).rev().min_by_key(|(start, end)| end - start)?;
        let col = Notation::col_number(&line[start..end]) as u64;
        let place = usize::from(line[..start].contains(|c: char| c.is_ascii_digit()));
        numbers.insert(place, col);
        line.replace_range(start..end, COLUMN.encode_utf8(&mut [0]));
    }
    line.retain(|c| !c.is_ascii_digit() && !c.is_whitespace());
    (numbers.len() == 3).then_some((line, numbers))
}

/// The map, if the entries are every square of a board.
fn board(mut entries: Vec<Entry>) -> Option<Map> {
    entries.sort_unstable_by_key(|&[variable, row, col]| [row, col, variable]);
    entries.dedup();
    let [_, top, left] = entries[0];
    let width = entries.partition_point(|entry| entry[1] == top) as u64;
    let height = entries.len() as u64 / width;
    let is_in_place = |(&[_, row, col], i): (&Entry, u64)| {
        row - top == i / width && col.checked_sub(left) == Some(i % width)
    };
    if height.min(width) < 2 || !entries.iter().zip(0..).all(is_in_place) {
        return None;
    }
    let shape = Shape { height: height as u32, width: width as u32 };
    Map::grid(shape, entries.iter().map(|entry| entry[0]), Source::Comments)
}
