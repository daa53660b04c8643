//! Which reading of a text counts. The first of the list that reads it wins.

use nq_sat_board::Puzzle;

use super::context::Context;
use super::error::{ReadError, ReadErrorKind, Result};
use super::forms::{asp, csplib, fen, flat, grid, json, list, minizinc, squares, values};
use super::regions::{self, address, answer, walled};
use super::rest;
use super::source::Source;

type Reader = fn(&Source, &mut Context) -> Result<Vec<Puzzle>>;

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

/// With the name by which a user can ask for the form.
const RANKING: [(&str, Reader, IfBroken); 18] = [
    ("", walled::read, Refuse),
    ("", address::saved, Refuse),
    ("", answer::read, Refuse),
    ("", narrow, GoOn),
    ("csplib", csplib::read, TryMaps),
    ("asp", asp::read, TryMaps),
    ("minizinc", minizinc::read, TryMaps),
    ("values", values::read, TryMaps),
    ("json", json::read, TryMaps),
    ("fen", fen::read, TryMaps),
    ("", regions::whole_map, GoOn),
    ("", squares::table, TryMaps),
    ("", flat::read, TryMaps),
    ("grid", grid::read, TryMaps),
    ("squares", squares::read, TryMaps),
    ("list", list::read, TryMaps),
    ("", only_keys, TryMaps),
    ("", regions::any_map, Refuse),
];

/// The boards, with the context of the reading that gave them.
pub(super) fn read(source: &Source, fresh: &Context) -> Result<(Vec<Puzzle>, Context)> {
    let mut complaint: Option<ReadError> = None;
    for (name, read, if_broken) in RANKING {
        let is_passed = complaint.is_some() && if_broken != Refuse;
        if is_passed || fresh.asked.form.is_some_and(|form| form.name() != name) {
            continue;
        }
        let mut context = fresh.clone();
        match read(source, &mut context).and_then(|boards| settled(boards, source, &mut context)) {
            Ok(boards) if boards.is_empty() => {}
            Ok(boards) => return Ok((boards, context)),
            // Only when told to do we look for a map among another program's keys.
            Err(error)
                if name == "json"
                    && !(error.kind() == ReadErrorKind::UnknownKey && fresh.wants_map()) =>
            {
                return Err(error);
            }
            // What went wrong with a map says less than a fault beside a whole grid.
            Err(error) if name == "grid" && context.boards > 0 && !fresh.wants_map() => {
                return Err(error);
            }
            Err(error) if if_broken == Refuse => return Err(error),
            Err(error) if if_broken == TryMaps => complaint = Some(error),
            Err(_) => {}
        }
    }
    Err(complaint.unwrap_or_else(|| no_board(source.text, fresh)))
}

fn settled(boards: Vec<Puzzle>, source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    if !context.takes_several && boards.len() > 1 {
        let cause = format!("the file holds {} boards, and a puzzle is one", boards.len());
        return Err(ReadError::new(cause).of_kind(ReadErrorKind::SeveralBoards));
    } else if !boards.is_empty() {
        rest::judge(source.text, &boards, context)?;
    }
    Ok(boards)
}

/// On a rectangle with a side of 3 or less, rows and lists look like squares, and FEN like a date. That
/// a reading fits the rectangle is the sign.
fn narrow(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let top = source.text.trim_start().lines().next().unwrap_or_default().trim_end();
    let is_fen = top.chars().all(|c| c.is_ascii_digit() || "/QP".contains(c))
        && (top.contains('/') || context.known_size() == Some(1) && top.contains(['Q', 'P']));
    context.is_named = true;
    if context.rectangle().is_none_or(|shape| shape.shorter_side() > 3) || top.starts_with('{') {
        Ok(Vec::new())
    } else if is_fen {
        fen::read(source, context)
    } else if top.starts_with('[') && top.ends_with(']') && top.matches('[').count() == 1 {
        list::read(source, context)
    } else {
        grid::read(source, context)
    }
}

/// `n = 8` alone is the empty board.
fn only_keys(_: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let shape = context.shape.filter(|_| context.has_keys && context.is_puzzle);
    shape.map(|shape| context.board(shape, Vec::new(), Vec::new())).into_iter().collect()
}

fn no_board(text: &str, context: &Context) -> ReadError {
    let any =
        "a grid, a list, squares, FEN, JSON, ASP, CSPLib or a solver's values, and no sentence";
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
