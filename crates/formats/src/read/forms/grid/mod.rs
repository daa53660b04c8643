//! A drawing of the board, one line a row.

use std::cell::LazyCell;

use nq_sat_board::{Square, ensure_memory};
use nq_sat_rules::{Problem, Setup};

use crate::read::lines::Kind;
use crate::read::marks::Cell;
use crate::read::words::words;
use crate::read::{Context, ReadError, Result, Source};

mod detect;
mod row;
mod shape;

use detect::detect;
use row::Row;

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    let lines = source.lines()?;
    if !context.is_named() && !detect(lines) {
        return Ok(Vec::new());
    }
    let (mut boards, mut held, mut paragraph) = (Vec::new(), Vec::new(), Vec::new());
    let is_ruled = lines.data().any(|record| record.text.contains(row::is_bar));
    let last = LazyCell::new(|| lines.data().last().map(|it| it.line));
    let sample = lines.sample();
    let first = sample.iter().find_map(|it| row::rows(it, is_ruled).into_iter().next());
    let (mut above, usual) = ("", first.map(|row| row.cells.len()));
    for record in lines.records() {
        if let Kind::Size(n) = record.kind {
            context.declare_size(n.into(), record.line)?;
        }
        let rows = if record.is_data() { row::rows(&record, is_ruled) } else { Vec::new() };
        let has_letters = |row: &Row| row.unknown.iter().any(|it| it.contains(char::is_alphabetic));
        let is_title = record.may_be_title()
            && rows.iter().all(|row| Some(row.cells.len()) != usual || has_letters(row));
        let text = record.text.trim_matches(' ');
        let is_wide = usual >= Some(row::WIDE);
        // The number of a board, and the total below the solutions of n = 5, look like short rows.
        let is_number = (text == "1" && sample.len() != 1)
            || (matches!(text.trim(), "10" | "11") && is_wide && Some(record.line) == *last);
        // Markdown's `|-|-|` under the file labels is a rule, although `-` is a mark.
        let underlines =
            paragraph.is_empty() && record.text.starts_with("|-|") && above.contains('b');
        // A damaged row, or a board in another form, must not pass for a title.
        let are_rows = rows.iter().all(|row| row.is_plausible() || row.is_wide());
        let is_frame = rows.is_empty() && !is_ruled;
        if text.contains('c') && words(text).skip_while(|word| *word != "c").eq(["c", "b", "a"]) {
            context.note("reading the grid as it is drawn, although its files run backwards");
        }
        if record.is_data() && are_rows && !is_frame && !is_number && !underlines && !is_title {
            if !rows.is_empty() || !text.contains(char::is_alphanumeric) {
                context.take(record.text);
            }
            if paragraph.len().is_power_of_two() && paragraph.len() > 1 << 10 {
                let bytes = paragraph.len() * 3 * size_of::<Row>();
                ensure_memory(bytes as u64, "the rows of the grid").map_err(ReadError::memory)?;
            }
            paragraph.extend(rows);
        } else if !paragraph.is_empty() {
            end(std::mem::take(&mut paragraph), &mut held, &mut boards, context)?;
        }
        above = record.text;
    }
    end(paragraph, &mut held, &mut boards, context)?;
    add_boards(held, &mut boards, context)?;
    Ok(boards)
}

/// Blank lines part the boards of a listing, unless they are strewn between the rows of one. So rows are
/// held until the first two paragraphs have shown which it is.
fn end(
    paragraph: Vec<Row>,
    held: &mut Vec<Vec<Row>>,
    boards: &mut Vec<Problem>,
    context: &mut Context,
) -> Result<()> {
    let is_listing = !boards.is_empty()
        || matches!(&held[..], [first] if first.len() > 1
            && paragraph.iter().any(|row| row.ends.is_some())
            && shape::trim(first.clone(), context.rectangle()).is_ok());
    if is_listing {
        add_boards(std::mem::take(held), boards, context)?;
        return add_boards(vec![paragraph], boards, context);
    }
    held.extend((!paragraph.is_empty()).then_some(paragraph));
    Ok(())
}

fn add_boards(
    parts: Vec<Vec<Row>>,
    boards: &mut Vec<Problem>,
    context: &mut Context,
) -> Result<()> {
    let Some(mut rows) = parts.into_iter().reduce(|mut all, part| {
        all.extend(part);
        all
    }) else {
        return Ok(());
    };
    if context.rectangle().is_none()
        && let [first, rest @ ..] = &rows[..]
        && first.count(Cell::Pawn) == rest.len()
        && first.cells.len() == rest.len()
        && first.is_wide()
    {
        context
            .note(&format!("reading line {}, which is one row too many, as a title", first.line));
        rows.remove(0);
    }
    let (rows, note) = shape::trim(rows, context.rectangle())?;
    note.into_iter().for_each(|note| context.note(note));
    let side = rows.first().map_or(1, |row| row.cells.len());
    for rows in rows.chunks(context.rectangle().map_or(side, |known| known.height as usize)) {
        boards.push(board(rows, context)?);
    }
    Ok(())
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
