//! What the signs of one grid stand for.

use std::cmp::Reverse;

use nq_sat_board::Square;
use nq_sat_board::{Puzzle, Setup};

use super::row::Row;
use crate::read::context::Context;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::marks::{Cell, NOTHING, WORD, mark};

const MARKS: &str = "use Q for a queen, . for an empty square, # for a blocked one, P for a pawn";

pub(super) fn read(rows: &[Row], context: &mut Context) -> Result<Puzzle> {
    let mut setup = Setup::empty(context.shape(rows.len(), rows[0].cells.len(), rows[0].line)?);
    let cells = || {
        (0..).zip(rows).flat_map(|(r, row)| {
            (0..).zip(&row.cells).map(move |(c, &sign)| (Square::new(r, c), sign))
        })
    };
    let has = |signs: &str| rows.iter().any(|row| row.cells.iter().any(|&it| signs.contains(it)));
    let queens = ["Qq♛♕👑", "1★⭐", "*", "x"].into_iter().find(|signs| has(signs)).unwrap_or("Q");
    // Each other sign with its first square, and whether all its squares have the colour of that.
    let mut others = Vec::<(char, Square, bool)>::new();
    let colour = |square: Square| (square.row.0 + square.col.0) % 2;
    for (square, sign) in cells() {
        match (mark(sign), others.iter_mut().find(|it| it.0 == sign)) {
            (_, Some(other)) => other.2 &= colour(square) == colour(other.1),
            _ if queens.contains(sign) => setup.givens.push(square),
            (Cell::Blocked, _) => setup.blocked.push(square),
            (Cell::Pawn, _) => setup.pawns.push(square),
            _ => others.push((sign, square, true)),
        }
        if others.len() > 3 {
            break;
        }
    }
    let line = |square: Square| rows[square.row.0 as usize].line;
    // A spreadsheet may leave its zeros out.
    if others.iter().any(|it| it.0 == '0') {
        others.retain(|it| it.0 != NOTHING);
    }
    let is_chequered = matches!(others[..], [(_, a, true), (_, b, true)] if colour(a) != colour(b));
    let is_drawn = queens.len() > 1 && !setup.givens.is_empty();
    let is_empty = |sign| {
        matches!(mark(sign), Cell::Empty | Cell::Nothing)
            || (is_drawn && (queens.contains('Q') || mark(sign) == Cell::X) && sign != WORD)
    };
    if others.len() > 1 && !is_chequered {
        // The commonest is the empty square, and any other the fault.
        others.sort_by_cached_key(|it| Reverse(cells().filter(|cell| cell.1 == it.0).count()));
    }
    let allowed = others.iter().take(1 + usize::from(is_chequered)).take_while(|it| is_empty(it.0));
    if let Some(&(sign, square, _)) = others.get(allowed.count()) {
        let cause = match sign {
            WORD | NOTHING => format!("cell {} of this row has no mark", square.col.0 + 1),
            _ => format!("`{sign}` is not a mark of this grid"),
        };
        return Err(ReadError::at(line(square), format!("{cause}; {MARKS}")));
    }
    // In contests these are reserved squares, and some programs print them for empty ones.
    let is_meant =
        context.asked.form.is_some() || context.is_answer(setup.shape, setup.givens.len());
    if ["*", "x"].contains(&queens) && (others.is_empty() || !is_meant) {
        let cause = format!("`{queens}` may be a queen, or a blocked or an empty square; {MARKS}");
        return Err(ReadError::at(line(setup.givens[0]), cause).of_kind(ReadErrorKind::MayBeQueens));
    }
    context.puzzle(None, setup)
}
