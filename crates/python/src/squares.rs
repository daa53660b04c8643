//! Squares: `(row, col)` from 1, and on the way in also a string such as `"b4"`.

use nq_sat_api::Square;
use nq_sat_api::board::Shape;
use nq_sat_api::read::{Base, Marks, read_square_on};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::error::{Result, bad};
use crate::lists::{gather, list, shown};
use crate::values::Int;

/// A tuple, its two ints, and its place in a list.
const BYTES_PER_SQUARE: usize = 140;

pub(crate) type Pair = (u32, u32);

pub(crate) fn pair(square: Square) -> Pair {
    (square.row.0 + 1, square.col.0 + 1)
}

pub(crate) fn pairs<'py>(
    py: Python<'py>,
    squares: impl Iterator<Item = Square>,
) -> Result<Bound<'py, PyList>> {
    let length = squares.size_hint().0;
    list(py, (length, length * BYTES_PER_SQUARE), squares.map(|square| Ok(pair(square))))
}

/// As a person would write it, so that one reader takes them all.
pub(crate) fn spelled(square: &Bound<PyAny>) -> Result<String> {
    if let Ok(text) = square.cast::<PyString>() {
        return Ok(format!("{:.64}", text.to_str()?));
    }
    match square.extract::<[Int; 2]>() {
        Ok([row, col]) => Ok(format!("{},{}", row.clamped(), col.clamped())),
        Err(_) => Err(bad(format!(
            "{} is not a square; give a list of them, such as [(5, 2), 'd5']",
            shown(square)?
        ))),
    }
}

pub(crate) fn square(square: &Bound<PyAny>, shape: Shape) -> Result<Square> {
    read_square_on(&spelled(square)?, shape, Base::One).map_err(bad)
}

/// A string alone is one square, and not its letters.
pub(crate) fn marks(lists: [Option<&Bound<PyAny>>; 3]) -> Result<Marks> {
    let [givens, blocked, pawns] = lists.map(|squares| match squares {
        Some(one) if one.is_instance_of::<PyString>() => Ok(vec![spelled(one)?]),
        Some(squares) => gather(squares, spelled),
        None => Ok(Vec::new()),
    });
    let marks = Marks { givens: givens?, blocked: blocked?, pawns: pawns?, ..Marks::default() };
    Ok(marks)
}
