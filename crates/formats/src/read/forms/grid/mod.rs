//! A drawing of the board, one line a row.

use nq_sat_board::Puzzle;
use nq_sat_board::ensure_memory;

use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::source::Source;

mod board;
mod detect;
mod row;
mod shape;

use row::Row;

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let lines = source.lines()?;
    if !context.is_named && !detect::detect(lines) {
        return Ok(Vec::new());
    }
    let (mut boards, mut held, mut paragraph) = (Vec::new(), Vec::new(), Vec::new());
    let is_ruled = lines.data().any(|record| record.text.contains(row::is_bar));
    let sample = lines.sample();
    let widest =
        sample.iter().flat_map(|it| row::rows(it, is_ruled)).map(|row| row.cells.len()).max();
    let mut above = "";
    for record in lines.records() {
        let rows = if record.is_data() { row::rows(&record, is_ruled) } else { Vec::new() };
        // The number of a board, and the total below the solutions of n = 5, look like short rows.
        let text = record.text.trim_matches(' ');
        let is_number = Some(text.len()) < widest && text.len() < 4 && text.parse::<u32>().is_ok();
        // Markdown's `|-|-|` under the file labels is a rule, although `-` is a mark.
        let underlines = paragraph.is_empty() && text.starts_with("|-|") && above.contains('b');
        let is_frame = rows.is_empty() && !is_ruled;
        if record.is_data()
            && rows.iter().all(Row::is_plausible)
            && !is_frame
            && !is_number
            && !underlines
        {
            if !rows.is_empty() {
                context.take_label(record.label, record.line)?;
                context.take(record.text);
            }
            if paragraph.len().is_power_of_two() && paragraph.len() > 1 << 10 {
                let bytes = paragraph.len() * (3 * size_of::<Row>() + 4 * record.text.len());
                ensure_memory(bytes as u64, "the rows of the grid").map_err(ReadError::memory)?;
            }
            paragraph.extend(rows);
        } else if !paragraph.is_empty() {
            end(std::mem::take(&mut paragraph), &mut held, &mut boards, context)?;
        }
        above = record.text;
    }
    end(paragraph, &mut held, &mut boards, context)?;
    add_boards(held.into_iter().flatten().collect(), &mut boards, context)?;
    Ok(boards)
}

/// Blank lines part the boards of a listing, unless they are strewn between the rows of one. So rows are
/// held until those of the first paragraph have shown which it is.
fn end(
    paragraph: Vec<Row>,
    held: &mut Vec<Vec<Row>>,
    boards: &mut Vec<Puzzle>,
    context: &mut Context,
) -> Result<()> {
    let is_listing = !boards.is_empty()
        || matches!(&held[..], [first] if first.len() > 1
            && paragraph.iter().any(|row| row.ends.is_some())
            && shape::trim(first.clone(), context.rectangle()).is_ok());
    if is_listing {
        add_boards(held.drain(..).flatten().collect(), boards, context)?;
        return add_boards(paragraph, boards, context);
    }
    held.extend((!paragraph.is_empty()).then_some(paragraph));
    Ok(())
}

fn add_boards(rows: Vec<Row>, boards: &mut Vec<Puzzle>, context: &mut Context) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let rows = shape::trim(rows, context.rectangle())?;
    let side = rows.first().map_or(1, |row| row.cells.len());
    for rows in rows.chunks(context.rectangle().map_or(side, |known| known.height as usize)) {
        boards.push(board::read(rows, context)?);
    }
    Ok(())
}
