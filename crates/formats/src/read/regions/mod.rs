//! Region puzzles as people have them.

use nq_sat_rules::{Problem, Regions, Rules, Setup};

use super::{Context, ReadError, ReadErrorKind, Result, Source};

mod address;
mod answer;
mod labels;
mod map;
mod rows;
mod stars;
mod walled;

pub use address::is_address;
pub(super) use answer::read as answer;
pub use labels::unpacked;
pub(super) use labels::{in_json, of_rows};

/// The start of a text. A longer one is a listing, and there is no reason to search all of it.
pub(super) fn top(text: &str) -> &str {
    &text[..text.floor_char_boundary(labels::LONGEST)]
}

/// Drawings with walls, if the text has any. As grids they would lose their regions.
pub(super) fn drawn(text: &str, context: &mut Context) -> Option<Result<Vec<Problem>>> {
    walled::detect(top(text)).then(|| walled::read(text, context))
}

/// The map that a text is, if it is no other puzzle, and whether that is a guess. `other` is what
/// the other forms made of it with `context`, which then gives way to `fresh`.
pub(super) fn instead(
    source: &Source,
    other: &Result<Vec<Problem>>,
    mut fresh: Context,
    context: &mut Context,
) -> Option<(Result<Problem>, bool)> {
    let (text, is_sure) = (source.text, fresh.terms.rules == Some(Rules::REGIONS));
    let must_be_whole = match other.as_deref() {
        // Other programs keep a map among keys of their own. One of ours may be misspelt, though.
        Err(error) if error.kind() == ReadErrorKind::UnknownKey => {
            if !is_sure || has_key(text, &["queens", "blocked", "pawns"]) {
                return None;
            }
            fresh.note(
                "reading only the map and its stars from this JSON, whose other keys are unknown",
            );
            false
        }
        Err(_) if has_key(text, &["regions", "rules", "n", "queens"]) => return None,
        Err(_) => false,
        // Below a line with the size, the rows of a map are the titles of an empty board.
        Ok([Problem::Classic(only)])
            if only.givens().is_empty()
                && only.blocked().is_empty()
                && context.has_skipped_text() =>
        {
            fresh.declare_size(only.n().into(), 1).ok()?;
            false
        }
        // A map with its answer below it would be the title of a list.
        Ok([Problem::Classic(only)])
            if fresh.wants_one() && context.has_skipped_text() && has_map(text, only.n()) =>
        {
            fresh.note("reading only the map of regions, and not the queens beside it");
            true
        }
        // Rows of numbers that end in commas are one list, n² long.
        Ok([Problem::Classic(only)]) => {
            let side = only.n().isqrt();
            let is_square = side > 3 && side * side == only.n();
            let are_labels = only.givens().iter().all(|queen| queen.col.0 < side);
            if !is_square || !are_labels || only.conflicts().next().is_none() {
                return None;
            }
            true
        }
        Ok(_) => return None,
    };
    let addressed = address::read(top(text));
    if !fresh.wants_one()
        && other.is_err()
        && (is_sure || map::read(text, false).is_some_and(|map| map.is_ok()))
        && addressed.is_none()
    {
        let cause = "boards to check have queens, and their map of regions is their puzzle";
        return Some((Err(ReadError::new(cause).of_kind(ReadErrorKind::MapNeeded)), false));
    }
    let is_asked = is_sure || (fresh.wants_one() && fresh.terms.rules.is_none());
    // A map beside an address may have been changed since, so it counts.
    let map = if is_asked { map::read(text, is_sure && addressed.is_none()) } else { None };
    let is_guess = map.is_some() && !is_sure;
    let read = match map {
        Some(found) => found.and_then(|found| labelled(found, text, &mut fresh)),
        None => {
            addressed?.and_then(|(line, map, stars)| problem(line, map, Some(stars), &mut fresh))
        }
    };
    if must_be_whole && read.is_err() {
        return None;
    }
    *context = fresh;
    Some((read, is_guess))
}

fn has_map(text: &str, n: u32) -> bool {
    matches!(map::read(text, false), Some(Ok(found)) if n > 3 && found.regions.shape().height == n)
}

/// Whether the text has an object with one of these keys.
fn has_key(text: &str, keys: &[&str]) -> bool {
    let text = top(text).to_ascii_lowercase().replace('\'', "\"");
    text.contains('{') && keys.iter().any(|key| text.contains(&format!("\"{key}\"")))
}

fn labelled(found: map::Found, text: &str, context: &mut Context) -> Result<Problem> {
    found.skipped.into_iter().for_each(|(line, text)| context.note_skipped(line, text));
    let stars = stars::read(text, found.line, found.regions.shape().height, context)?;
    problem(found.line, found.regions, stars, context)
}

fn problem(
    line: usize,
    map: Regions,
    stars: Option<u32>,
    context: &mut Context,
) -> Result<Problem> {
    let mut setup = Setup::empty(context.size(map.shape().height, line)?);
    (setup.regions, setup.stars) = (Some(map), stars);
    context.problem(None, setup)
}
