//! The argument `encoder`: a command, or a function from n to clauses.

use std::collections::BTreeMap;

use nq_sat_api::own::{Encoder, Written};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::error::{Raise, Result, bad};
use crate::formula::{Formula, clauses_of};
use crate::lists::{gather, shown};
use crate::source::Source;

/// A function is called here, for each size, since only this thread hears Ctrl-C.
pub(crate) fn encoder(value: &Bound<PyAny>, sizes: &[u32]) -> Result<Encoder> {
    if let Ok(command) = value.extract::<&str>() {
        return Ok(command.parse()?);
    }
    if !value.is_callable() {
        return Err(bad(format!(
            "an encoder is a command or a function, and {} is neither",
            shown(value)?
        )));
    }
    let mut formulas = BTreeMap::new();
    for &n in sizes {
        value.py().check_signals()?;
        let made = match written(value, n) {
            Err(Raise::Python(error)) if error.is_instance_of::<PyException>(value.py()) => {
                Err(format!("the encoder failed: {error}"))
            }
            made => Ok(made?),
        };
        formulas.insert(n, made);
    }
    let name = value
        .getattr("__name__")
        .and_then(|name| name.extract())
        .unwrap_or_else(|_| "encoder".into());
    Ok(Encoder::made(name, formulas))
}

/// One encoder, a list of them, or a dict that names them.
pub(crate) fn encoders(value: &Bound<PyAny>, sizes: &[u32]) -> Result<Vec<Encoder>> {
    if let Ok(by_name) = value.cast::<PyMapping>() {
        return gather(by_name.items()?.as_any(), |item| {
            let mut named = encoder(&item.get_item(1)?, sizes)?;
            named.name = item.get_item(0)?.to_string();
            Ok(named)
        });
    }
    if value.is_instance_of::<PyString>() || value.try_iter().is_err() {
        return Ok(vec![encoder(value, sizes)?]);
    }
    gather(value, |item| encoder(item, sizes))
}

fn written(function: &Bound<PyAny>, n: u32) -> Result<Written> {
    let made = function.call1((n,))?;
    if made.is_none() {
        return Err(bad("it returned None, and not its clauses"));
    }
    if let Ok(formula) = made.cast::<Formula>() {
        return Ok(Written::Numbered(
            clauses_of(&made.getattr("clauses")?)?,
            formula.get().numbered.clone(),
        ));
    }
    Ok(match Source::of(&made)? {
        Some(source) => Written::Text(source.load_formula()?),
        None => Written::Clauses(clauses_of(&made)?),
    })
}
