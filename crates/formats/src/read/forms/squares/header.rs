//! A table of squares whose first line names the columns, such as `Column;Row`.

use nq_sat_board::Square;
use nq_sat_rules::Shape;

use super::spelled::{Piece, heading};
use crate::read::square::{algebraic_parts, is_file, square};
use crate::read::words::{delimiter, fields, fields_by, integer, words};
use crate::read::{Base, ReadError, Result};

/// Longer lines are sentences or data.
const LONGEST: usize = 300;

/// A quote that stays open for more lines is a stray one.
const MOST_LINES: usize = 20;

/// Names for the row and the column that go together.
const NAMES: [(&[&str], &[&str]); 5] = [
    (&["row", "rows"], &["col", "cols", "column", "columns"]),
    (&["rank"], &["file"]),
    (&["r"], &["c"]),
    (&["y"], &["x"]),
    (&["i"], &["j"]),
];

#[derive(Clone, Copy)]
pub(in crate::read) struct Header {
    delimiter: Option<u8>,
    row: usize,
    col: usize,
    width: usize,
    /// The row's name: ranks count from the bottom, and y needs a note.
    pub(super) row_name: &'static str,
}

pub(super) fn cells(text: &str) -> Vec<&str> {
    fields(text.trim_matches(' ')).unwrap_or_else(|| words(text).collect())
}

impl Header {
    /// The header that a line is, also behind a comment sign, where numpy puts it.
    pub(in crate::read) fn of(text: &str) -> Option<Self> {
        if text.len() >= LONGEST || text.contains('\n') {
            return None;
        }
        let text = text.trim_start_matches(['#', '%', ' ']).to_lowercase();
        let cells = cells(&text);
        let is_sentence =
            fields(&text).is_none() && cells.len() > 2 && !["id", "queen"].contains(&cells[0]);
        if is_sentence
            || cells.iter().any(|cell| integer(cell).is_some() || algebraic_parts(cell).is_some())
        {
            return None;
        }
        let only_cell_named = |names: &[&str]| {
            // `queen row` and `row (from 1)` name a column of the table; more words are a sentence.
            let is_named = |cell: &str| {
                cell.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count() <= 2
                    && cell.split(|c: char| !c.is_alphabetic()).any(|word| names.contains(&word))
            };
            let mut found = (0..cells.len()).filter(|&i| is_named(cells[i]));
            let first = found.next();
            if found.next().is_none() { first } else { None }
        };
        NAMES.into_iter().find_map(|(rows, cols)| {
            let (row, col) = (only_cell_named(rows)?, only_cell_named(cols)?);
            (row != col).then_some(Self {
                delimiter: delimiter(&text),
                row,
                col,
                width: cells.len(),
                row_name: rows[0],
            })
        })
    }

    /// The cells of a line that has a row and a column where the header says. Whatever the others hold
    /// is text, so the `#` of an id starts no comment.
    pub(in crate::read) fn cells_of_row<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let cells = match self.delimiter {
            Some(delimiter) => fields_by(delimiter, text.trim_matches(' '))?,
            None => {
                (text.starts_with('#') && !text.starts_with("# ")).then(|| words(text).collect())?
            }
        };
        let (row, col) = (cells.get(self.row)?, cells.get(self.col)?);
        let is_id = |id: &str| {
            integer(id.trim()).is_some() || (cells.len() == self.width && !id.contains(' '))
        };
        let is_remark = ["//", "/*", "%"].iter().any(|start| cells[0].starts_with(start))
            || cells[0].strip_prefix(['#', '$']).is_some_and(|rest| !is_id(rest));
        let has_square = integer(row).is_some() && (integer(col).is_some() || is_file(col));
        // A full row with an id is refused if its square is damaged, and not taken for a comment.
        let has_id = self.delimiter.is_some()
            && self.row.min(self.col) > 0
            && cells.len() == self.width
            && cells[0]
                .strip_prefix('#')
                .is_some_and(|id| !id.contains(' ') && integer(id).is_some());
        ((has_square || has_id) && !is_remark).then_some(cells)
    }

    /// The first line of a text, and those below it into which a cell in quotes goes on.
    pub(in crate::read) fn first_row<'a>(&self, text: &'a str) -> &'a str {
        let line = text.split('\n').next().unwrap_or_default();
        let ends = text.match_indices('\n').map(|(at, _)| at).chain([text.len()]).take(MOST_LINES);
        let is_closed = |row: &&str| row.matches('"').count().is_multiple_of(2);
        let row = ends.map(|end| &text[..end]).find(is_closed).unwrap_or(line);
        let after = row.rsplit('"').next().unwrap_or_default().bytes().next();
        if after.is_none() || after == self.delimiter { row } else { line }
    }

    /// The square in a line of the table, and whether another cell calls it blocked or a pawn.
    pub(super) fn read(
        &self,
        text: &str,
        shape: Shape,
        base: Base,
    ) -> Result<(Square, Option<Piece>)> {
        let mut cells = self.cells_of_row(text).unwrap_or_else(|| cells(text));
        if cells.len() <= self.row.max(self.col) {
            cells = words(text).collect();
        }
        let (Some(row), Some(col)) = (cells.get(self.row), cells.get(self.col)) else {
            return Err(ReadError::new(format!("`{:.40}` lacks a row or a column", text.trim())));
        };
        if cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            let cause = format!("`{:.40}` has more cells than the header", text.trim());
            return Err(ReadError::new(cause));
        }
        let square = match integer(row) {
            Some(_) if self.row_name == "rank" && is_file(col) => square(col, row, shape, base),
            Some(rank) if self.row_name == "rank" => {
                let row = (i64::from(shape.height) + 1).saturating_sub(rank);
                square(&row.to_string(), col, shape, Base::One)
            }
            _ => square(row, col, shape, base),
        };
        let others =
            (0..cells.len()).filter(|at| ![self.row, self.col].contains(at)).map(|at| cells[at]);
        let mut pieces =
            others.filter_map(|cell| if cell == "#" { Some(Piece::Block) } else { heading(cell) });
        Ok((square?, pieces.find(|&piece| piece != Piece::Queen)))
    }
}
