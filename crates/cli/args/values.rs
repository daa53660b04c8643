//! Parsers of single values.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nq_sat_api::Puzzle;

/// Parses the name of an entry of one of the libraries' tables.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    entries: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let entries: Vec<_> = entries.into_iter().collect();
    PossibleValuesParser::new(entries.iter().map(|entry| entry.0)).try_map(move |name| {
        entries
            .iter()
            .find(|entry| entry.0 == name)
            .map(|entry| entry.1.clone())
            .ok_or("unknown name")
    })
}

/// Parses a board size.
pub(crate) fn size(text: &str) -> anyhow::Result<u32> {
    anyhow::ensure!(is_digits(text), "expected the size of the board, a whole number");
    Ok(Puzzle::empty(text.parse().unwrap_or(0))?.n())
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
