//! The argument `map`, in each of its forms.

use std::collections::BTreeMap;
use std::path::Path;

use nq_sat_api::audit::PLAIN_MAP;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString};

use crate::error::{Result, bad};
use crate::lists::{check_length, gather, literals, shown};
use crate::source::Source;
use crate::squares::square;
use crate::values::Int;

pub(crate) fn grid(map: &Bound<PyAny>) -> Result<Source> {
    if map.extract::<&str>().is_ok_and(|it| it == PLAIN_MAP && !Path::new(it).is_file()) {
        return Ok(Source::Text("the map", PLAIN_MAP.into()));
    }
    if let Some(source) = Source::of(map)? {
        return Ok(source);
    }
    let rows = match map.cast::<PyMapping>() {
        Ok(by_square) => rows_of_dict(by_square)?,
        Err(_) => {
            let mut cells = 0;
            gather(map, |row| {
                let row = gather(row, cell)?;
                cells += row.len() as u64;
                check_length(cells, "variables")?;
                map.py().check_signals()?;
                Ok(row.join(" "))
            })?
        }
    };
    Ok(Source::Text("the map", rows.join("\n").into()))
}

/// The dict has every square, so its pairs show whether they count from 0 or from 1.
fn rows_of_dict(map: &Bound<PyMapping>) -> Result<Vec<String>> {
    let side = u32::try_from(map.len()?.isqrt()).unwrap_or(u32::MAX);
    let cells = gather(map.items()?.as_any(), |item| {
        let key = item.get_item(0)?;
        let place = if key.is_instance_of::<PyString>() {
            let square = square(&key, side.into())?;
            (i64::from(square.row.0) + 1, i64::from(square.col.0) + 1)
        } else {
            let Ok((row, col)) = key.extract::<(Int, Int)>() else {
                return Err(bad(format!(
                    "the keys of a map are squares, and {} is not one",
                    shown(&key)?
                )));
            };
            (row.clamped(), col.clamped())
        };
        Ok((place, cell(&item.get_item(1)?)?))
    })?;
    let cells = BTreeMap::from_iter(cells);
    let first = if cells.keys().any(|&(row, col)| row == 0 || col == 0) { 0 } else { 1 };
    let last_row = cells.keys().map(|it| it.0).max().unwrap_or(first);
    let last_col = cells.keys().map(|it| it.1).max().unwrap_or(first);
    if let Some((row, col)) = cells.keys().find(|&&(row, col)| row < 0 || col < 0) {
        return Err(bad(format!("the map has ({row}, {col}), which is not a square")));
    }
    let mut rows = Vec::new();
    for row in first..=last_row {
        let cell = |col| {
            cells
                .get(&(row, col))
                .map(String::as_str)
                .ok_or_else(|| bad(format!("the map lacks the square ({row}, {col})")))
        };
        rows.push((first..=last_col).map(cell).collect::<Result<Vec<_>>>()?.join(" "));
    }
    Ok(rows)
}

/// A literal, a text such as "-1&2", a list of literals that must all hold, or a list of such lists.
fn cell(value: &Bound<PyAny>) -> Result<String> {
    let term = |literals: Vec<i64>| Vec::from_iter(literals.iter().map(i64::to_string)).join("&");
    let text = if let Ok(literal) = value.extract::<Int>() {
        literal.clamped().to_string()
    } else if let Ok(text) = value.extract::<&str>() {
        text.split_whitespace().collect()
    } else if value.try_iter().is_err() {
        return Err(bad(format!("{} is not a literal, which is an int", shown(value)?)));
    } else {
        let parts = gather(value, |part| Ok(part.clone()))?;
        if parts.iter().all(|part| part.try_iter().is_ok()) {
            parts.iter().map(|part| literals(part).map(term)).collect::<Result<Vec<_>>>()?.join("|")
        } else {
            term(literals(PyList::new(value.py(), parts)?.as_any())?)
        }
    };
    if !text.starts_with(|it: char| it == '-' || it.is_ascii_digit()) {
        return Err(bad(format!("{} is not a cell of a map", shown(value)?)));
    }
    Ok(text)
}
