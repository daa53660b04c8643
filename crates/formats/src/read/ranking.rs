//! Which reading of a text counts. The first of the list that reads it wins.

use nq_sat_rules::Problem;

use super::forms::{self, Reader};
use super::{Context, ReadError, ReadErrorKind, Result, Source, account, regions};

/// What it means that a text is in a form, and broken.
#[derive(Clone, Copy, PartialEq)]
enum IfBroken {
    Refuse,
    /// Rows of labels can look like anything, so they still get their turn.
    TryMaps,
    /// Only a whole reading would have shown the form.
    GoOn,
}

use IfBroken::{GoOn, Refuse, TryMaps};

const RANKING: [(Reader, IfBroken); 16] = [
    (regions::walled, Refuse),
    (regions::saved, Refuse),
    (regions::columns_of_stars, Refuse),
    // A rectangle with a side of 3 or less looks like many things, so its size decides.
    (forms::narrow, GoOn),
    (forms::json, TryMaps),
    (forms::csplib, TryMaps),
    (forms::asp, TryMaps),
    (forms::fen, TryMaps),
    (forms::minizinc, TryMaps),
    (forms::values, TryMaps),
    (regions::whole_map, GoOn),
    (forms::table, TryMaps),
    (forms::grid, TryMaps),
    (forms::squares, TryMaps),
    (forms::list, TryMaps),
    (regions::any_map, Refuse),
];

/// The boards, with the context of the reading that gave them.
pub(super) fn read(source: &Source, fresh: &Context) -> Result<(Vec<Problem>, Context)> {
    let named = fresh.asked.form.map(|form| [(form.read, Refuse)]);
    let mut rows = named.as_ref().map_or(&RANKING[..], |only| only);
    let mut complaint: Option<ReadError> = None;
    while let [(read, if_broken), rest @ ..] = rows {
        let mut context =
            Context { complaint: complaint.as_ref().map(ReadError::kind), ..fresh.clone() };
        rows = rest;
        match read(source, &mut context).and_then(|boards| settled(boards, source, &mut context)) {
            Ok(boards) if boards.is_empty() => {}
            Ok(boards) => return Ok((boards, context)),
            Err(error) => match if_broken {
                Refuse => return Err(error),
                TryMaps => (complaint, rows) = (Some(error), &RANKING[RANKING.len() - 1..]),
                GoOn => {}
            },
        }
    }
    Err(complaint.unwrap_or_else(|| no_board(source.text, fresh)))
}

fn settled(boards: Vec<Problem>, source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    if context.wants_one && boards.len() > 1 {
        let cause = format!("the file holds {} boards, and a puzzle is one", boards.len());
        return Err(ReadError::new(cause).of_kind(ReadErrorKind::SeveralBoards));
    } else if !boards.is_empty() {
        account::for_the_rest(source.text, &boards, context)?;
    }
    Ok(boards)
}

fn no_board(text: &str, context: &Context) -> ReadError {
    let any = "a grid, a list, squares, FEN, JSON, ASP, CSPLib or a solver's values";
    let expected = context.asked.form.map_or(any, |form| form.name());
    let error = match (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()) {
        None => ReadError::new("the file is empty"),
        Some((line, text)) => ReadError::at(
            line,
            format!("found no board in `{:.40}` or below it; expected {expected}", text.trim()),
        ),
    };
    error.of_kind(ReadErrorKind::NoBoard)
}
