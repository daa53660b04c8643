//! A table of squares whose first line names the columns, such as `Column;Row`.

use nq_sat_board::Square;
use nq_sat_board::{Base, Shape};

use super::error::{ReadError, Result};
use super::square::{is_file, square};
use super::terms::{Piece, is_among, piece, tokens};
use super::words::{delimiter, fields, fields_by, integer, words};

/// Longer lines are sentences or data.
const LONGEST: usize = 300;

/// A quote that stays open for more lines is a stray one.
const MOST_LINES: usize = 20;

/// Names for the row and the column that go together.
const NAMES: [(&str, &str); 5] =
    [("row", "col column"), ("rank", "file"), ("r", "c"), ("y", "x"), ("i", "j")];

/// Beside the name of the row or the column, these change nothing.
const BESIDE: &str = "queen q given index number no position pos from 1 based";
const NOTES: &str = "id no nr number index name note comment remark description date author";
const PIECES: &str = "piece type kind state status content value";

#[derive(Clone)]
pub(super) struct Header {
    delimiter: Option<u8>,
    names: Vec<String>,
    row: usize,
    col: usize,
    /// Ranks count from the bottom.
    pub(super) row_name: &'static str,
}

fn cells(text: &str) -> Vec<&str> {
    fields(text.trim_matches(' ')).unwrap_or_else(|| words(text).collect())
}

fn has_only(name: &str, lists: &[&str]) -> bool {
    tokens(name).iter().all(|word| lists.iter().any(|list| is_among(list, word)))
}

impl Header {
    /// The header that a line is, also behind a comment sign, where numpy puts it.
    pub(super) fn of(text: &str) -> Option<Self> {
        let text = Some(text).filter(|text| text.len() < LONGEST && !text.contains('\n'))?;
        let text = text.trim_start_matches(['#', '%', ' ']).to_lowercase();
        let cells = cells(&text);
        let is_data = |cell: &&str| cell.ends_with(char::is_numeric) && !cell.contains("from");
        let is_sentence =
            fields(&text).is_none() && cells.len() > 2 && !["id", "queen"].contains(&cells[0]);
        // The labels of a grid's files have an i and a j too.
        if is_sentence || cells.iter().any(is_data) || cells.contains(&"h") {
            return None;
        }
        let only_cell_named = |names: &str| {
            let is_named = |&at: &usize| {
                let words = tokens(cells[at]);
                words.len() <= 3 && words.iter().any(|word| is_among(names, word))
            };
            let mut found = (0..cells.len()).filter(is_named);
            found.next().filter(|_| found.next().is_none())
        };
        NAMES.into_iter().find_map(|(row_name, cols)| {
            let (row, col) = (only_cell_named(row_name)?, only_cell_named(cols)?);
            let names = cells.iter().map(|&cell| cell.into()).collect();
            (row != col).then(|| Self { delimiter: delimiter(&text), names, row, col, row_name })
        })
    }

    /// Refuses a column that may say what stands on a square, or on which board, in a way that we do not know.
    pub(super) fn check(&self) -> Result<()> {
        let is_known = |(at, name): &(usize, &String)| {
            if [self.row, self.col].contains(at) {
                has_only(name, &[BESIDE, "row col column rank file r c x y i j"])
            } else {
                has_only(name, &[NOTES, "queen"]) || is_among(PIECES, name)
            }
        };
        let Some((_, name)) = self.names.iter().enumerate().find(|it| !is_known(it)) else {
            return Ok(());
        };
        Err(ReadError::new(format!(
            "the column `{name:.30}` may change what the squares mean; a table has row, col, and perhaps \
             note, id, or piece with queen, blocked or pawn"
        )))
    }

    /// The cells of a line that has a row and a column where the header says. Whatever the others hold
    /// is text, so the `#` of an id starts no comment.
    pub(super) fn cells_of_row<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let cells = match self.delimiter {
            Some(delimiter) => fields_by(delimiter, text.trim_matches(' '))?,
            None => words(text).collect(),
        };
        let (row, col) = (cells.get(self.row)?, cells.get(self.col)?);
        let is_full = cells.len() == self.names.len() && self.row.min(self.col) > 0;
        let id = cells[0].strip_prefix(['#', '$']);
        let has_id = id.is_some_and(|id| !id.contains(' ') && (integer(id).is_some() || is_full));
        let is_remark =
            cells[0].starts_with(['/', '%']) || (id.is_some() && !has_id) || text.starts_with("# ");
        let has_square = integer(row).is_some() && (integer(col).is_some() || is_file(col));
        // A full row with an id is refused if its square is damaged, and not taken for a comment.
        ((has_square || (has_id && is_full)) && !is_remark).then_some(cells)
    }

    /// The row that a text starts with: a line, and those below it into which a cell in quotes goes on.
    pub(super) fn first_row<'a>(&self, text: &'a str) -> Option<&'a str> {
        let line = text.split('\n').next().unwrap_or_default();
        let ends = text.match_indices('\n').map(|(at, _)| at).chain([text.len()]).take(MOST_LINES);
        let is_closed = |row: &&str| row.matches('"').count().is_multiple_of(2);
        let row = ends.map(|end| &text[..end]).find(is_closed).unwrap_or(line);
        let after = row.rsplit('"').next().unwrap_or_default().bytes().next();
        let row = if after.is_none() || after == self.delimiter { row } else { line };
        self.cells_of_row(row).map(|_| row)
    }

    /// The square in the row of this number, from 1, and what another cell says stands on it.
    pub(super) fn read(
        &self,
        text: &str,
        number: usize,
        shape: Shape,
        base: Base,
    ) -> Result<(Square, Option<Piece>)> {
        let mut cells = self.cells_of_row(text).unwrap_or_else(|| cells(text));
        if cells.len() <= self.row.max(self.col) {
            cells = words(text).collect();
        }
        let fail = |cause: &str| Err(ReadError::new(format!("`{:.40}` {cause}", text.trim())));
        let (Some(row), Some(col)) = (cells.get(self.row), cells.get(self.col)) else {
            return fail("lacks a row or a column");
        };
        let square = match integer(row) {
            Some(_) if self.row_name == "rank" && is_file(col) => square(col, row, shape, base),
            Some(rank) if self.row_name == "rank" => {
                let row = (i64::from(shape.height) + 1).saturating_sub(rank);
                square(&row.to_string(), col, shape, Base::One)
            }
            _ => square(row, col, shape, base),
        };
        let mut found = None;
        for at in (0..cells.len()).filter(|&at| at != self.row && at != self.col) {
            let (cell, name) = (cells[at], self.names.get(at).map_or("", String::as_str));
            let said = match cell {
                "#" => Some(Piece::Block),
                "P" | "p" => Some(Piece::Pawn),
                _ => piece(cell),
            };
            let is_number = cell.trim_start_matches(['Q', 'q']) == number.to_string();
            if is_among(PIECES, name) && said.is_some() && found.is_none() {
                found = said;
            } else if is_among(PIECES, name) || said.is_some_and(|it| it != Piece::Queen) {
                return fail("must say queen, blocked or pawn, in one column named piece");
            } else if name.is_empty() && !cell.is_empty() && (at > 0 || integer(cell).is_none()) {
                return fail("has a cell that the header does not name");
            } else if is_among("queen", name) && !is_number {
                return fail("has a `queen` that is not its number; name that column id");
            }
        }
        Ok((square?, found))
    }
}
