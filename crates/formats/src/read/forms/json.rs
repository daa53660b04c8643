//! `{"n": 8, "queens": [[5, 2]], "blocked": [[1, 1]]}`: one, one a line, or an array of them.
//! It is the one form that holds all of any puzzle.

use nq_sat_board::Square;
use nq_sat_board::{Base, Notation, Puzzle, Setup, Shape};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::literal::as_json;
use crate::read::context::Context;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::keys::named_rules;
use crate::read::regions::labels::in_json;
use crate::read::source::Source;
use crate::read::square::{algebraic, pair};
use crate::read::words::{integer, line_of};

/// Values stay raw, so that an error can name their line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with n, queens and blocked")]
struct Board<'a> {
    // This ties the lifetime to the text, for every field.
    #[serde(borrow)]
    n: Option<&'a RawValue>,
    queens: Option<Vec<&'a RawValue>>,
    blocked: Option<Vec<&'a RawValue>>,
    /// XCSP's spelling, which counts from 0.
    blocks: Option<Vec<&'a RawValue>>,
    rules: Option<&'a RawValue>,
    height: Option<&'a RawValue>,
    width: Option<&'a RawValue>,
    k: Option<&'a RawValue>,
    stars: Option<&'a RawValue>,
    regions: Option<&'a RawValue>,
    pawns: Option<Vec<&'a RawValue>>,
}

fn starts_object(text: &str) -> bool {
    let inside = text.strip_prefix('[').map_or(text, str::trim_start).strip_prefix('{');
    inside.map(str::trim_start).is_some_and(|rest| {
        let key = rest.trim_start_matches(['"', '\'']).trim_start_matches(char::is_alphabetic);
        rest.starts_with(['"', '}', '/']) || key.trim_start_matches('\'').starts_with(':')
    })
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let Some(start) = source.data(starts_object).or(context.is_named.then_some(source.text)) else {
        return Ok(Vec::new());
    };
    // Blank lines in place of the title keep the parser's line numbers true.
    let mut json = "\n".repeat(line_of(source.text, start) - 1);
    as_json(start, &mut json, context);
    let syntax = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        let is_key = cause.starts_with("unknown field");
        let kind = if is_key { ReadErrorKind::UnknownKey } else { ReadErrorKind::Malformed };
        ReadError::at(error.line(), format!("bad JSON: {cause:.200}")).of_kind(kind)
    };
    let mut convert = |board| puzzle(&json, board, context);
    if start.starts_with('[') {
        let boards: Vec<Board> = serde_json::from_str(&json).map_err(syntax)?;
        return boards.into_iter().map(convert).collect();
    }
    let boards = serde_json::Deserializer::from_str(&json).into_iter();
    boards.map(|board| convert(board.map_err(syntax)?)).collect()
}

fn number(value: &RawValue) -> Option<i64> {
    integer(value.get().trim_matches('"').trim())
}

fn puzzle(json: &str, board: Board, context: &mut Context) -> Result<Puzzle> {
    let at = |value: &RawValue, error: ReadError| error.on_line(line_of(json, value.get()));
    let whole = |key: &str, value: Option<&RawValue>| {
        let read = |value| {
            let number = number(value)
                .filter(|&number| number >= 0)
                .map(|number| number.try_into().unwrap_or(u32::MAX));
            number.ok_or_else(|| at(value, ReadError::new(format!("{key} must be a whole number"))))
        };
        value.map(read).transpose()
    };
    let map = board.regions.map(|rows| in_json(rows.get()).map_err(|error| at(rows, error)));
    let map = map.transpose()?;
    let on_line = |error| match board.n.or(board.height).or(board.regions) {
        Some(value) => at(value, error),
        None => error,
    };
    let (n, height) = (whole("n", board.n)?, whole("height", board.height)?);
    let shape = match (n, height, whole("width", board.width)?, &map) {
        (Some(n), None, None, _) => context.shape(n, n, 1).map_err(on_line)?,
        (None, Some(height), Some(width), _) => context.shape(height, width, 1).map_err(on_line)?,
        (None, None, None, Some(map)) => {
            context.size(map.shape().height, 1).map_err(on_line)?.into()
        }
        (None, None, None, None) => context.require_shape(1)?,
        _ => {
            let cause = "the size is \"n\", or both \"height\" and \"width\"";
            return Err(on_line(ReadError::at(1, cause)));
        }
    };
    let rules = board
        .rules
        .map(|name| named_rules(name.get().trim_matches('"')).map_err(|error| at(name, error)));
    let base = match (&board.blocks, &board.queens, &board.blocked) {
        (None, ..) => Base::One,
        (Some(_), None, None) if board.pawns.is_none() => {
            context.note("reading \"blocks\" as XCSP does, from 0; \"blocked\" counts from 1");
            Base::Zero
        }
        _ => {
            let cause =
                "XCSP's \"blocks\" allows no key but \"n\"; use \"blocked\", which counts from 1";
            let line = line_of(json, &json[json.find("\"blocks\"").unwrap_or(0)..]);
            return Err(ReadError::at(line, cause));
        }
    };
    context.note_fixed_base("this file's squares", base);
    let first = board.queens.iter().chain(&board.blocked).flatten().next();
    if first.is_some_and(|square| square.get().starts_with('"')) {
        context.notation = Notation::Algebraic;
    }
    let squares = |values: Option<Vec<&RawValue>>| -> Result<Vec<Square>> {
        let values = values.unwrap_or_default().into_iter();
        values.map(|value| square(value, shape, base).map_err(|error| at(value, error))).collect()
    };
    let mut setup = Setup::empty(shape);
    (setup.queens, setup.stars, setup.regions) =
        (whole("k", board.k)?, whole("stars", board.stars)?, map);
    (setup.givens, setup.pawns) = (squares(board.queens)?, squares(board.pawns)?);
    setup.blocked = squares(board.blocked.or(board.blocks))?;
    context.puzzle(rules.transpose()?, setup)
}

fn square(value: &RawValue, shape: Shape, base: Base) -> Result<Square> {
    let square = match serde_json::from_str::<(&RawValue, &RawValue)>(value.get()) {
        Ok((row, col)) => {
            number(row).zip(number(col)).map(|(row, col)| pair(row, col, shape, base))
        }
        Err(_) => algebraic(value.get().trim_matches('"'), shape),
    };
    square.unwrap_or_else(|| {
        Err(ReadError::new(format!("expected [row, col], found `{:.30}`", value.get())))
    })
}
