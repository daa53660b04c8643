//! Finds the square of cells among labels, borders and a spreadsheet's margins.

use nq_sat_board::Shape;

use super::row::Row;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::marks::{NOTHING, are_coordinates};

/// The rows of one board, or of several boards one below the other, all of one width. Boards are
/// square, unless they are known to be this rectangle.
pub(super) fn trim(mut rows: Vec<Row>, rectangle: Option<Shape>) -> Result<Vec<Row>> {
    let [right, left] = [1, 0].map(|end| drop_labels(&mut rows, end));
    if is_whole(&rows, rectangle) {
        return Ok(rows);
    }
    let marked = without_margins(&rows);
    let is_marked = |row: &Row| !row.cells.contains(&NOTHING);
    if marked.iter().all(is_marked)
        && marked.iter().any(|row| row.cells.len() > 2 || row.cells.contains(&'.'))
    {
        rows = marked;
    } else if rows.iter().all(|row| row.is_ruled) {
        // The outer bars leave an empty field at each end that has no label.
        for row in &mut rows {
            row.cells.pop_if(|last| !right && *last == NOTHING);
            if !left && row.cells.first() == Some(&NOTHING) {
                row.cells.remove(0);
            }
        }
    } else if rectangle.is_none() {
        drop_padding(&mut rows);
    }
    check_shape(rows, rectangle)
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
    let is_filled = |sign: &char| *sign != NOTHING;
    let trimmed = |row: &Row| {
        let filled =
            row.cells.iter().position(is_filled)?..=row.cells.iter().rposition(is_filled)?;
        Some(Row { cells: row.cells[filled].to_vec(), ..row.clone() })
    };
    rows.iter().filter_map(trimmed).collect()
}

/// Where empty squares have no mark, drops spare empty cells if there is only one way to.
fn drop_padding(rows: &mut Vec<Row>) {
    let (height, width) = (rows.len(), rows.first().map_or(0, |row| row.cells.len()));
    let is_blank = |row: &&Row| row.ends.is_none();
    let (above, below) =
        (rows.iter().take_while(is_blank).count(), rows.iter().rev().take_while(is_blank).count());
    let spare = height.saturating_sub(width);
    if rows.iter().all(|row| row.cells.len() == height + 1 && row.cells[height] == NOTHING) {
        // A separator closes each row.
        rows.iter_mut().for_each(|row| row.cells.truncate(height));
    } else if spare < width && (spare.saturating_sub(below) == spare.min(above) || above == height)
    {
        rows.drain(..spare.saturating_sub(below));
        rows.truncate(width);
    }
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
