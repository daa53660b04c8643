//! Tells a grid from a list and from a table of squares. Each of the first lines has a vote.

use super::row::{self, Row};
use crate::read::lines::{Lines, Record};
use crate::read::marks::{Cell, is_mark, mark};
use crate::read::square::{algebraic_parts, run_together};
use crate::read::words::{integer, words};

/// Longer than any row of the widest grid that is drawn, so that a long list is never split here.
const LONGEST_ROW: usize = 1 << 18;

/// A square is a row and a column, so a line with two values may be one.
const PAIR: usize = 2;

/// A spreadsheet may add an empty cell on each side of a pair.
const PADDED_PAIR: usize = PAIR + 2;

/// Four cells between bars, and the empty fields outside them. A table of squares is narrower.
const NARROWEST_RULED: usize = 6;

/// A rank may stand at each end of a row.
const RANK_LABELS: usize = 2;

/// What one line suggests that the file is.
#[derive(PartialEq)]
enum Vote {
    /// It has a mark or a frame that no other form has.
    Grid,
    /// It could be a row, or one list.
    Row,
    /// It could be a spreadsheet's row with few marks, or its padding.
    Sparse,
    Other,
}

pub(super) fn detect(lines: &Lines) -> bool {
    let sample = lines.sample();
    if are_squares(&Vec::from_iter(lines.data().take(sample.len() + 1))) {
        return false;
    }
    let voters = voters(&sample);
    let votes: Vec<_> = voters.iter().map(|(record, row)| vote(record, row)).collect();
    let [grid, rows, sparse, other] = [Vote::Grid, Vote::Row, Vote::Sparse, Vote::Other]
        .map(|kind| votes.iter().filter(|&vote| *vote == kind).count());
    // One line that could be a row is a list. A sure one counts for two, and so is enough alone.
    let rows_win = 2 * grid + rows > other.max(1);
    // A list among empty rows is no sheet: it has numbers that are no marks.
    let has_unknown = voters.iter().any(|(_, row)| row.unknown() > 0);
    let is_sparse_sheet =
        other == 0 && sparse > 0 && rows + sparse > 1 && (rows == 0 || !has_unknown);
    // The smallest boards, as we print them.
    let is_ours = |row: &Record| {
        row.text.len() == 2 * sample.len() - 1 && row.text.chars().all(|c| ".Q#P ".contains(c))
    };
    rows_win || is_sparse_sheet || sample.iter().all(is_ours)
}

/// `c10` is mostly marks, and yet a square. `Q100` may be either.
fn are_squares(sample: &[Record]) -> bool {
    let mut words = sample.iter().flat_map(|record| words(record.text)).flat_map(run_together);
    let is_square = |word: &str| {
        algebraic_parts(word).is_some_and(|(file, _)| !word.contains(&format!("{file}0")))
    };
    words.clone().all(is_square)
        && words.any(|word| !word.starts_with(is_mark) || word.starts_with(['p', 'P']))
}

/// The sample as rows, without what is more likely a comment.
fn voters<'a>(sample: &'a [Record<'a>]) -> Vec<(&'a Record<'a>, Row)> {
    let may_be_row = |record: &&Record| record.text.len() < LONGEST_ROW;
    let rows_of = |record| row::rows(record, false).into_iter().map(move |row| (record, row));
    let mut voters: Vec<_> = sample.iter().filter(may_be_row).flat_map(rows_of).collect();
    // Above another form, a line such as `# ---` is a comment. It is seldom as wide as the data,
    // and beside a single line it heads a list.
    let may_be_comment = |record: &Record| record.text.starts_with('#');
    let plain = voters.iter().find(|(record, _)| !may_be_comment(record));
    if let Some(width) = plain.map(|(_, row)| row.cells.len()) {
        voters.retain(|(record, row)| {
            !may_be_comment(record) || (row.cells.len() == width && sample.len() > 2)
        });
    }
    voters
}

fn vote(record: &Record, row: &Row) -> Vote {
    if row.ends.is_none() {
        return Vote::Sparse;
    }
    if row.is_ruled && row.cells.len() >= NARROWEST_RULED {
        if row.filled() == PAIR {
            return Vote::Sparse;
        } else if row.is_plausible() && row.unknown() <= RANK_LABELS {
            return Vote::Grid;
        }
    }
    if is_mostly_marks(record, row) {
        if record.text.contains(|c| "Qq♛♕#xX♟♙".contains(c)) {
            Vote::Grid
        } else {
            Vote::Row
        }
    } else if row.filled() == 1 && row.cells.len() > 3 {
        Vote::Sparse
    } else {
        Vote::Other
    }
}

fn is_mostly_marks(record: &Record, row: &Row) -> bool {
    let Some([(first, _), (last, _)]) = row.ends else { return false };
    if !row.is_plausible() {
        return false;
    }
    if !words(record.text).all(|word| integer(word).is_some() || word == "_") {
        return row.unknown() < row.filled();
    }
    // Numbers make a row only if they are 0 and 1, labels aside, and too many for a square.
    let inner = row.cells.get(first + 1..last).unwrap_or_default();
    let widest_square = if row.filled() == PAIR { PADDED_PAIR } else { PAIR };
    inner.iter().all(|&sign| mark(sign) != Cell::Unknown) && row.cells.len() > widest_square
}
