//! Parsers of single values.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use nq_sat_api::Puzzle;
use nq_sat_api::board::Shape;

/// Parses the name of an entry of one of the libraries' tables.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    entries: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    some_of(entries, |_| true)
}

/// Parses the name of any entry, and shows only some of them in the help.
pub(super) fn some_of<T: Clone + Send + Sync + 'static>(
    entries: impl IntoIterator<Item = (&'static str, T)>,
    is_shown: impl Fn(&T) -> bool,
) -> impl TypedValueParser<Value = T> {
    let entries: Vec<_> = entries.into_iter().collect();
    let names = entries.iter().map(|(name, it)| PossibleValue::new(name).hide(!is_shown(it)));
    PossibleValuesParser::new(names).try_map(move |name| {
        let entry = entries.iter().find(|entry| entry.0 == name);
        entry.map(|entry| entry.1.clone()).ok_or("unknown name")
    })
}

/// Parses a board size.
pub(crate) fn size(text: &str) -> anyhow::Result<u32> {
    anyhow::ensure!(is_digits(text), "expected the size of the board, a whole number");
    Ok(Puzzle::empty(text.parse().unwrap_or(0))?.shape().height)
}

/// Parses `N` or `HxW`.
pub(crate) fn shape(text: &str) -> anyhow::Result<Shape> {
    match sides(text) {
        Some((height, width)) => Ok(Shape { height: size(height)?, width: size(width)? }),
        None => Ok(size(text)?.into()),
    }
}

/// Parses `A..B`, which has both ends. `None` if the text is not meant as one.
pub(crate) fn range(text: &str) -> Option<anyhow::Result<RangeInclusive<u32>>> {
    range_of(text, size)
}

/// The same for the terms of a sequence, which may start at 0.
pub(crate) fn range_from_zero(text: &str) -> Option<anyhow::Result<RangeInclusive<u32>>> {
    range_of(text, |end| if end.parse() == Ok(0) { Ok(0) } else { size(end) })
}

fn range_of(
    text: &str,
    size: fn(&str) -> anyhow::Result<u32>,
) -> Option<anyhow::Result<RangeInclusive<u32>>> {
    let (first, last) = text.split_once("..")?;
    if !is_digits(first) && sides(first).is_none() {
        return None;
    }
    let sizes = || {
        anyhow::ensure!(
            is_digits(first) && is_digits(last),
            "a range is of square boards: A..B, such as 1..16"
        );
        let (first, last) = (size(first)?, size(last)?);
        anyhow::ensure!(first <= last, "the range {text} is empty; did you mean {last}..{first}?");
        Ok(first..=last)
    };
    Some(sizes())
}

pub(super) fn sides(text: &str) -> Option<(&str, &str)> {
    text.split_once(['x', 'X', '×']).filter(|(height, width)| is_digits(height) && is_digits(width))
}

/// Parses a number of queens. One that is too large for any board is no error.
pub(crate) fn queens(text: &str) -> Result<u32, &'static str> {
    if !is_digits(text) {
        return Err("expected a whole number");
    }
    Ok(text.parse().unwrap_or(u32::MAX))
}

pub(crate) fn positive(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().or(Err("expected a whole number from 1"))
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
