//! The piece placement of Forsyth–Edwards Notation, at any size: `8/8/8/3Q4/1Q6/8/8/8`.

use nq_sat_board::Square;
use nq_sat_board::{Puzzle, Setup};

use crate::read::context::Context;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::source::{Source, TOP_LINES};
use crate::read::words::{integer, offset_of, pattern};

/// A date has three parts, so only from this many ranks on is FEN known among other text.
const SURE_RANKS: usize = 4;

/// The first word of a line that is made of what FEN is made of, and has so many ranks. That finds
/// it in `[FEN "…"]` and `position fen …` too.
fn placement(line: &str, ranks: usize) -> Option<&str> {
    let is_fen = |c: char| c.is_ascii_digit() || "/qkrbnpQKRBNP♛♕".contains(c);
    if line.trim_start().starts_with(['#', '%']) || (ranks > 1 && !line.contains('/')) {
        return None;
    }
    let mut words = line.split([' ', '\t', '"', '\'', ',', ';', '=', ':']);
    words.find(|word| {
        word.chars().all(is_fen) && word.split('/').filter(|r| !r.is_empty()).count() >= ranks
    })
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let lines = source.text.lines().filter(|line| !line.trim().is_empty());
    let is_sure = lines.clone().take(TOP_LINES).any(|line| placement(line, SURE_RANKS).is_some());
    // A smaller board must stand alone.
    let is_alone = lines.clone().nth(1).is_none() && placement(source.text.trim(), 2).is_some();
    if !context.is_named && !is_sure && !is_alone {
        return Ok(Vec::new());
    }
    let ranks = if is_sure { SURE_RANKS } else { 1 + usize::from(source.text.contains('/')) };
    // Whose move it is, and the like.
    let fields = pattern(r"^ [wb]\b( [-KQkq]+ (-|[a-h]\d)( \d+){0,2})?");
    let mut boards = Vec::new();
    for (line, text) in (1..).zip(source.text.lines()) {
        let Some(fen) = placement(text, ranks) else { continue };
        let rest = &text[offset_of(text, fen)..];
        context.take(&rest[..fen.len() + fields.find(&rest[fen.len()..]).map_or(0, |it| it.end())]);
        boards.push(board(fen.trim_end_matches('/'), line, context)?);
    }
    Ok(boards)
}

fn board(fen: &str, line: usize, context: &mut Context) -> Result<Puzzle> {
    let shape = context.with_rows(fen.split('/').count(), line)?;
    let (n, mut setup) = (shape.width, Setup::empty(shape));
    for (row, mut rest) in (0..).zip(fen.split('/')) {
        let mut width = 0i64;
        while let Some(c) = rest.chars().next() {
            // Below n = 10 no run has two digits, and some programs write 111Q1111.
            let digits =
                rest.bytes().take(if n < 10 { 1 } else { 30 }).take_while(u8::is_ascii_digit);
            let token;
            (token, rest) = rest.split_at(digits.count().max(c.len_utf8()));
            if "Qq♛♕Pp".contains(c) {
                if "Pp".contains(c) { &mut setup.pawns } else { &mut setup.givens }
                    .push(Square::new(row, width.min(n.into()) as u32));
                width = width.saturating_add(1);
            } else if let Some(run) = integer(token).filter(|&run| run > 0) {
                width = width.saturating_add(run);
            } else {
                let cause = format!(
                    "`{token}` in row {} is not a queen, a pawn or a run of empty squares",
                    row + 1
                );
                return Err(ReadError::at(line, cause));
            }
        }
        if width != i64::from(n) {
            let cause =
                format!("row {} does not have {n} squares, as the {shape} board needs", row + 1);
            let kind = if row == 0 { ReadErrorKind::NotSquare } else { ReadErrorKind::Malformed };
            return Err(ReadError::at(line, cause).of_kind(kind));
        }
    }
    context.puzzle(None, setup)
}
