//! Finds the square of cells among labels, borders and a spreadsheet's margins.

use nq_sat_rules::Shape;

use super::row::Row;
use crate::read::marks::{Cell, are_coordinates};
use crate::read::{ReadError, ReadErrorKind, Result};

/// The rows of one board, or of several boards one below the other, all of one width. The note
/// tells of a guess. Boards are square, unless they are known to be this rectangle.
pub(super) fn trim(
    mut rows: Vec<Row>,
    rectangle: Option<Shape>,
) -> Result<(Vec<Row>, Option<&'static str>)> {
    let is_whole = |rows: &[Row]| is_whole(rows, rectangle);
    let check_shape = |rows| check_shape(rows, rectangle);
    let labelled = [1, 0].map(|end| drop_labels(&mut rows, end));
    if let Some((row, token)) =
        rows.iter().find_map(|row| Some((row, unknown_token(row, labelled[1])?)))
    {
        let cause = format!(
            "`{token}` is not a mark; use Q for a queen, . for an empty square, # for a blocked one, P for a pawn"
        );
        return Err(ReadError::at(row.line, cause));
    }
    if is_whole(&rows) {
        return Ok((rows, None));
    }
    let has = |cell| rows.iter().any(|row| row.cells.contains(&cell));
    if has(Cell::Empty) || (has(Cell::X) && has(Cell::Queen)) {
        let marked = without_margins(&rows);
        if is_whole(&marked) || !marked.iter().any(|row| row.cells.contains(&Cell::Nothing)) {
            return check_shape(marked).map(|rows| (rows, None));
        }
    }
    if rows.iter().all(|row| row.is_ruled) {
        // The outer bars leave an empty field at each end that has no label.
        for row in &mut rows {
            let (left, right) = (!labelled[1], !labelled[0]);
            if right && row.cells.last() == Some(&Cell::Nothing) {
                row.cells.pop();
            }
            if left && row.cells.first() == Some(&Cell::Nothing) {
                row.cells.remove(0);
            }
        }
        return check_shape(rows).map(|rows| (rows, None));
    }
    let note = if rectangle.is_none() { drop_padding(&mut rows) } else { None };
    check_shape(rows).map(|rows| (rows, note))
}

fn unknown_token(row: &Row, has_label: bool) -> Option<&String> {
    let label_is_listed = has_label && row.unknown.len() > 1;
    let token = row.unknown.get(usize::from(label_is_listed));
    if row.cells.contains(&Cell::Unknown) { token } else { None }
}

fn is_whole(rows: &[Row], rectangle: Option<Shape>) -> bool {
    let Shape { height, width } = rectangle.unwrap_or((rows.len() as u32).into());
    height > 0
        && rows.len() == height as usize
        && rows.iter().all(|row| row.cells.len() == width as usize)
}

/// Drops rank labels at the start (0) or the end (1) of the rows, and says whether there were any.
fn drop_labels(rows: &mut Vec<Row>, end: usize) -> bool {
    let ends = rows.iter().filter_map(|row| Some((row, row.ends?[end])));
    // One cell can be the label of one end only.
    let is_label = |row: &Row, at: usize| at < row.cells.len() && (end == 0 || at > 1);
    let labels = ends.map(|(row, (at, label))| if is_label(row, at) { label } else { None });
    let labelled = are_coordinates(labels);
    if labelled {
        rows.retain_mut(|row| {
            let Some((at, _)) = row.ends.map(|ends| ends[end]) else { return false };
            row.cells.drain(if end == 0 { 0..at + 1 } else { at..row.cells.len() });
            true
        });
    }
    labelled
}

/// Where empty squares have a mark, cells with nothing in them around the board are no squares.
fn without_margins(rows: &[Row]) -> Vec<Row> {
    let is_filled = |cell: &Cell| *cell != Cell::Nothing;
    let trimmed = |row: &Row| {
        let filled =
            row.cells.iter().position(is_filled)?..=row.cells.iter().rposition(is_filled)?;
        Some(Row { cells: row.cells[filled].to_vec(), ..row.clone() })
    };
    rows.iter().filter_map(trimmed).collect()
}

/// Where empty squares have no mark, drops spare empty cells if there is only one way to.
fn drop_padding(rows: &mut Vec<Row>) -> Option<&'static str> {
    let (height, width) = (rows.len(), rows.first()?.cells.len());
    if rows.iter().all(|row| row.cells.len() == height + 1 && row.cells[height] == Cell::Nothing) {
        rows.iter_mut().for_each(|row| row.cells.truncate(height));
        return Some("reading the separator at the end of each row as closing it, not as a column");
    }
    let spare = height.checked_sub(width).filter(|&spare| 0 < spare && spare < width)?;
    let is_blank = |row: &&Row| row.ends.is_none();
    let above = rows.iter().take_while(is_blank).count();
    let below = rows.iter().rev().take_while(is_blank).count();
    let from_top = spare.saturating_sub(below);
    if from_top != spare.min(above) && above != height {
        return None;
    }
    rows.drain(..from_top);
    rows.truncate(width);
    Some("reading the empty rows that do not fit the board as a margin")
}

fn check_shape(rows: Vec<Row>, rectangle: Option<Shape>) -> Result<Vec<Row>> {
    let mut widths: Vec<_> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let commonest =
        widths.chunk_by(|a, b| a == b).max_by_key(|same| (same.len(), same[0] == rows.len()));
    let (Some(last), Some(&[width, ..])) = (rows.last(), commonest) else { return Ok(rows) };
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let cause = format!("this row has {} cells, and most have {width}", row.cells.len());
        return Err(ReadError::at(row.line, cause));
    }
    if let Some(known) = rectangle {
        let fits =
            width == known.width as usize && rows.len().is_multiple_of(known.height as usize);
        let cause = format!("the board is {}x{width}, not {known}", rows.len());
        return if fits { Ok(rows) } else { Err(ReadError::at(last.line, cause)) };
    }
    if width == 0 || !rows.len().is_multiple_of(width) {
        let hint = if rows.iter().any(|row| row.ends.is_none()) {
            "; remove the empty rows and columns around it, or mark empty squares with ."
        } else {
            ""
        };
        let cause = format!(
            "the grid has {} rows of {width} cells, and a board is square{hint}",
            rows.len()
        );
        return Err(ReadError::at(last.line, cause).of_kind(ReadErrorKind::NotSquare));
    }
    Ok(rows)
}
