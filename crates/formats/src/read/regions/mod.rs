//! Region puzzles as people have them.

use nq_sat_rules::{Problem, Regions, Rules, Setup};

use super::words::integer;
use super::{Context, ReadError, ReadErrorKind, Result, Source};

mod address;
mod answer;
mod cages;
mod labels;
mod map;
mod marks;
mod rows;
mod stars;
mod walled;

pub use address::is_address;
pub use labels::unpacked;
pub(super) use labels::{in_json, of_rows};
pub(super) use {
    address::saved, answer::read as columns_of_stars, map::Found, walled::read as walled,
};

/// The start of a text. A longer one is a listing, and there is no reason to search all of it.
fn top(text: &str) -> &str {
    &text[..text.floor_char_boundary(labels::LONGEST)]
}

/// Whether the user has said that there is a map.
fn is_sure(context: &Context) -> bool {
    context.asked.rules.map_or(context.asked.stars.is_some(), |rules| rules == Rules::REGIONS)
}

fn found<'s>(source: &'s Source, context: &Context) -> Option<&'s Result<Found<'s>>> {
    let read = || map::read(source.text, is_sure(context) && !source.text.lines().any(is_address));
    let is_allowed = context.asked.rules.is_none_or(|rules| rules == Rules::REGIONS);
    is_allowed.then(|| source.map.get_or_init(read).as_ref()).flatten()
}

/// A map of four rows or more, with nothing wrong. Beside it, no other form could account for its rows.
pub(super) fn whole_map(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    let Some(Ok(found)) = found(source, context) else { return Ok(Vec::new()) };
    // Such numbers are n² columns too, of which a puzzle has none twice.
    let n = found.regions.shape().height;
    let columns = found.rows.iter().flat_map(|row| &row.labels).map(|label| integer(label));
    let is_list = columns.collect::<Option<Vec<_>>>().is_some_and(|columns| {
        columns.iter().any(|&it| it > n.into())
            || columns.iter().filter(|&&it| it > 0).count() < n as usize
    });
    if n < 4 || is_list || (!context.wants_one && found.marks.is_none()) {
        return Ok(Vec::new());
    }
    labelled(found, source.text, context)
}

/// A map or an address, in a text that is no other puzzle.
pub(super) fn any_map(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    // Other programs keep a map among keys of their own. One of ours may be misspelt, though.
    let is_ours = match context.complaint {
        Some(ReadErrorKind::UnknownKey) => {
            context.note(
                "reading only the map and its stars from this JSON, whose other keys are unknown",
            );
            !is_sure(context) || has_key(source.text, &["queens", "blocked", "pawns"])
        }
        _ => has_key(source.text, &["regions", "rules", "n", "queens"]),
    };
    let is_map = matches!(found(source, context), Some(Ok(_)));
    match (found(source, context), address::read(top(source.text))) {
        _ if is_ours => Ok(Vec::new()),
        (_, None) if !context.wants_one && (is_sure(context) || is_map) => {
            let cause = "boards to check have queens, and their map of regions is their puzzle";
            Err(ReadError::new(cause).of_kind(ReadErrorKind::MapNeeded))
        }
        // A map beside an address may have been changed since, so it counts.
        (Some(found), _) if context.wants_one || is_sure(context) => {
            labelled(found.as_ref().map_err(Clone::clone)?, source.text, context)
        }
        (_, Some(address)) => {
            let (line, map, stars) = address?;
            Ok(vec![context.problem(None, setup(line, map, Some(stars), context)?)?])
        }
        _ => Ok(Vec::new()),
    }
}

/// Whether the text has an object with one of these keys.
fn has_key(text: &str, keys: &[&str]) -> bool {
    let text = top(text).to_ascii_lowercase().replace('\'', "\"").replace(' ', "");
    text.contains('{') && keys.iter().any(|key| text.contains(&format!("\"{key}\":")))
}

fn labelled(found: &Found, text: &str, context: &mut Context) -> Result<Vec<Problem>> {
    context.is_guessed_map = !is_sure(context);
    found.rows.iter().for_each(|row| context.take(row.text));
    let stars = stars::read(text, found.rows[0].line, found.regions.shape().height, context)?;
    let mut setup =
        setup(found.rows[0].line, found.regions.clone(), stars.or(found.stars), context)?;
    if let Some(marks) = &found.marks {
        marks.put_on(&mut setup, context);
    }
    Ok(vec![context.problem(None, setup)?])
}

fn setup(line: usize, map: Regions, stars: Option<u32>, context: &Context) -> Result<Setup> {
    let mut setup = Setup::empty(context.size(map.shape().height, line)?);
    (setup.regions, setup.stars) = (Some(map), stars);
    Ok(setup)
}
