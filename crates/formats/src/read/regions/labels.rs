//! From rows of labels to regions.

use std::collections::{BTreeMap, HashSet};

use nq_sat_board::{Regions, Rules, Setup};
use serde_json::Value;

use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::words::integer;

const MOST_NAMED: usize = 24;

/// The frame that makes an emoji of a digit.
pub(super) const KEYCAP: &str = "\u{20e3}";

/// Far more than the largest map takes, in any spelling.
pub(super) const LONGEST: usize = 1 << 20;

pub(super) fn too_large() -> String {
    format!("the map is past the limit of {} rows and columns", Rules::REGIONS.max_side())
}

pub(super) fn is_hole(label: &str) -> bool {
    matches!(label, "#" | "@" | "-1" | "null" | "None")
}

/// Letters, numbers, words, colours and emoji are labels. The marks of an empty square or a chess piece are not.
pub(super) fn is_label(label: &str) -> bool {
    let is_sign = |c: char| c > '⏿' && !matches!(c, '─'..='╿' | '□' | '♔'..='♟' | '👑');
    let is_colour = |hex: &&str| {
        [3, 6].contains(&hex.len()) && hex.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let name = label.strip_prefix('#').filter(is_colour).unwrap_or(label.trim_end_matches(KEYCAP));
    let is_word = name.starts_with(|c: char| c.is_alphanumeric() || c == '\u{fffd}')
        && name.chars().all(|c| c.is_alphanumeric() || "_-.+ '&()\u{fffd}".contains(c));
    is_word || (!label.is_empty() && label.chars().all(is_sign))
}

/// The map of these rows. Case counts only where it must to make as many regions as rows.
pub(super) fn regions(rows: &[Vec<&str>]) -> Result<Regions> {
    let n = rows.len();
    if let Some((row, labels)) = (1..).zip(rows).find(|(_, labels)| labels.len() != n) {
        let has = labels.len();
        let cause =
            format!("the map has {n} rows, and row {row} has {has} squares; a map is square");
        return Err(ReadError::new(cause));
    } else if n == 0 {
        return Err(ReadError::new("the map has no rows"));
    }
    let mut labels = Vec::new();
    for &label in rows.iter().flatten() {
        labels.push(match integer(label.trim_end_matches(KEYCAP)) {
            _ if is_hole(label) => None,
            Some(number @ 0..) => Some(number.to_string()),
            _ if is_label(label) => Some(label.to_string()),
            _ => {
                let cause = format!("`{label:.20}` is not the label of a region: a letter, a number, an emoji, or # for a hole");
                return Err(ReadError::new(cause));
            }
        });
    }
    let distinct: HashSet<_> = labels.iter().flatten().collect();
    if distinct.len() > n {
        labels.iter_mut().flatten().for_each(|label| *label = label.to_uppercase());
    }
    Regions::new(n as u32, &labels)
        .map_err(|error| ReadError::new(format!("{error}{}", census(&labels))))
}

/// Each label with its number of squares, the rarest first: that is likely the slip.
fn census(labels: &[Option<String>]) -> String {
    let mut squares = BTreeMap::new();
    labels.iter().flatten().for_each(|label| *squares.entry(label).or_insert(0) += 1);
    let mut squares = Vec::from_iter(squares);
    squares.sort_by_key(|&(_, count)| count);
    let rarest = squares.iter().take(MOST_NAMED);
    let named: Vec<_> = rarest.map(|(label, count)| format!("{label:.12} ({count})")).collect();
    let more = if squares.len() > MOST_NAMED { ", …" } else { "" };
    if named.is_empty() {
        String::new()
    } else {
        format!("; its labels, with their squares, are {}{more}", named.join(", "))
    }
}

/// Rows of labels, or rows as strings, in JSON.
pub(crate) fn in_json(text: &str) -> Result<Regions> {
    if text.len() > LONGEST {
        return Err(ReadError::new(too_large()));
    }
    let bad = || ReadError::new("\"regions\" must be rows of numbers or of letters");
    let label = |value: Value| {
        value.as_str().map_or_else(|| value.to_string(), |label| label.trim().into())
    };
    let row = |row| match row {
        Value::Array(labels) => Ok(labels.into_iter().map(label).collect()),
        Value::String(packed) => Ok(unpacked(&packed)),
        _ => Err(bad()),
    };
    let rows: Vec<Value> = serde_json::from_str(text).map_err(|_| bad())?;
    of_rows(&rows.into_iter().map(row).collect::<Result<Vec<_>>>()?)
}

/// The labels of a row that has one character for each.
pub fn unpacked(row: &str) -> Vec<String> {
    row.chars().filter(|&c| c != ' ').map(String::from).collect()
}

pub(crate) fn of_rows(rows: &[Vec<String>]) -> Result<Regions> {
    regions(&rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect::<Vec<_>>())
}

/// The start of a text. A longer one is a listing, and there is no reason to search all of it.
pub(super) fn top(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST)]
}

pub(crate) fn setup(
    line: usize,
    map: Regions,
    stars: Option<u32>,
    context: &Context,
) -> Result<Setup> {
    let mut setup = Setup::empty(context.size(map.shape().height, line)?);
    (setup.regions, setup.stars) = (Some(map), stars);
    Ok(setup)
}
