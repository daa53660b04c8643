//! A drawing of the board, one line a row.

use nq_sat_board::{Square, ensure_memory};
use nq_sat_rules::{Problem, Setup};

use crate::read::lines::Kind;
use crate::read::marks::Cell;
use crate::read::words::{integer, words};
use crate::read::{Context, Form, Lines, ReadError, Reader, Result};

mod detect;
mod row;
mod shape;

use detect::detect;
use row::Row;

pub(super) const FORM: Form = Form { name: "grid", reader: Reader::OfLines { detect, read } };

fn read(lines: &Lines, context: &mut Context) -> Result<Vec<Problem>> {
    let mut paragraphs = paragraphs(lines, context)?;
    let total = take_total(lines, &mut paragraphs);
    // Blank lines part the boards of a listing, unless they are strewn between the rows of one.
    if let [first, second, ..] = &paragraphs[..] {
        let is_board = first.len() > 1 && shape::trim(first.clone(), context.rectangle()).is_ok();
        if !is_board || second.iter().all(|row| row.ends.is_none()) {
            paragraphs = vec![paragraphs.into_iter().flatten().collect()];
        }
    }
    let mut boards = Vec::new();
    for paragraph in paragraphs {
        let (rows, note) = shape::trim(paragraph, context.rectangle())?;
        if let Some(note) = note {
            context.note(note);
        }
        let side = rows.first().map_or(1, |row| row.cells.len());
        for rows in rows.chunks(context.rectangle().map_or(side, |known| known.height as usize)) {
            boards.push(board(rows, context)?);
        }
    }
    if let Some((line, total)) = total {
        context.note_total(line, total, boards.len())?;
    }
    Ok(boards)
}

/// The 10 below the solutions of n = 5 looks like a short row. Other totals pass as titles.
fn take_total(lines: &Lines, paragraphs: &mut Vec<Vec<Row>>) -> Option<(usize, i64)> {
    let first = paragraphs.first()?.first().filter(|first| first.is_wide())?;
    let is_short = |last: &&Row| last.cells.len() == 2 && last.line != first.line;
    let line = paragraphs.last()?.last().filter(is_short)?.line;
    let total = integer(lines.data().find(|record| record.line == line)?.text.trim())?;
    let (rows, width) = (paragraphs.iter().flatten().count() - 1, first.cells.len());
    if total < 10 || !rows.is_multiple_of(width) {
        return None;
    }
    paragraphs.last_mut().and_then(Vec::pop);
    paragraphs.pop_if(|last| last.is_empty());
    Some((line, total))
}

/// The runs of rows between blank lines and text.
fn paragraphs(lines: &Lines, context: &mut Context) -> Result<Vec<Vec<Row>>> {
    let is_ruled = lines.data().any(|record| record.text.contains(row::is_bar));
    let is_alone = lines.sample().len() == 1;
    let (mut paragraphs, mut current) = (Vec::new(), Vec::new());
    let (mut above, mut count) = ("", 0u64);
    for record in lines.records() {
        if let Kind::Size(n) = record.kind {
            context.declare_size(n.into(), record.line)?;
        }
        let rows = if record.is_data() { row::rows(&record, is_ruled) } else { Vec::new() };
        let numbers_a_board = !is_alone && record.text.trim_matches(' ') == "1";
        // Markdown's `|-|-|` under the file labels is a rule, although `-` is a mark.
        let underlines_labels =
            current.is_empty() && record.text.starts_with("|-|") && above.contains('b');
        // A damaged row, or a board in another form, must not pass for a title.
        let are_rows = rows.iter().all(|row| row.is_plausible() || row.is_wide());
        let is_frame = rows.is_empty() && !is_ruled;
        if words(record.text).skip_while(|word| *word != "c").eq(["c", "b", "a"]) {
            context.note("reading the grid as it is drawn, although its files run backwards");
        }
        if record.is_data() && are_rows && !is_frame && !numbers_a_board && !underlines_labels {
            current.extend(rows);
        } else if !current.is_empty() {
            paragraphs.push(std::mem::take(&mut current));
        }
        above = record.text;
        count += 1;
        if count.is_power_of_two() {
            ensure_memory(count * 3 * size_of::<Row>() as u64, "the rows of the grid")
                .map_err(ReadError::memory)?;
        }
    }
    if !current.is_empty() {
        paragraphs.push(current);
    }
    Ok(paragraphs)
}

fn board(rows: &[Row], context: &mut Context) -> Result<Problem> {
    let mut setup = Setup::empty(context.shape(rows.len(), rows[0].cells.len(), rows[0].line)?);
    let first_with = |cell| rows.iter().find(|row| row.cells.contains(&cell));
    let has_queens = first_with(Cell::Queen).is_some();
    let has_empties = first_with(Cell::Empty).or_else(|| first_with(Cell::Nothing)).is_some();
    match (first_with(Cell::X), has_queens, has_empties) {
        (None, ..) => {}
        (Some(_), false, true) => context.note("reading x as a queen; use # for a blocked square"),
        (Some(_), true, false) => {
            context.note("reading x as an empty square; use # for a blocked square")
        }
        (Some(row), true, true) => {
            let cause = "x stands beside marks for both queens and empty squares; use # for a blocked square";
            return Err(ReadError::at(row.line, cause));
        }
        (Some(row), false, false) => {
            let cause =
                "x may be a queen or an empty square here; use Q and ., and # for a blocked square";
            return Err(ReadError::at(row.line, cause));
        }
    }
    let squares = |wanted: Cell| {
        let cells = (0..)
            .zip(rows)
            .flat_map(|(r, row)| (0..).zip(&row.cells).map(move |(c, cell)| (r, c, cell)));
        let cells = cells.filter(|(.., cell)| **cell == wanted);
        cells.map(|(row, col, _)| Square::new(row, col)).collect()
    };
    setup.givens = squares(if has_queens { Cell::Queen } else { Cell::X });
    setup.blocked = squares(Cell::Blocked);
    if first_with(Cell::Pawn).is_some() {
        setup.pawns = squares(Cell::Pawn);
    }
    context.is_drawn = true;
    let board = context.problem(None, setup)?;
    // In contests a star is a reserved square, and some programs print it for an empty one.
    let stars: usize = rows.iter().map(|row| row.stars).sum();
    let is_solution = || board.givens().len() == stars && board.conflicts().next().is_none();
    if stars > 0 && !(stars == rows.len() && is_solution()) {
        context.note("reading * as a queen; use # for a blocked square, and . for an empty one");
    }
    Ok(board)
}
