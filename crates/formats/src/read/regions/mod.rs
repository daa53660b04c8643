//! Region puzzles as people have them.

use nq_sat_rules::{Problem, Regions, Setup};

use super::{Context, Result};

mod address;
mod labels;
mod map;
mod rows;
mod walled;

pub use address::is_address;
pub(super) use labels::in_json;

/// The start of a text. A longer one is a listing, and there is no reason to search all of it.
fn top(text: &str) -> &str {
    &text[..text.floor_char_boundary(map::LONGEST)]
}

/// Drawings with walls, if the text has any. As grids they would lose their regions.
pub(super) fn drawn(text: &str, context: &mut Context) -> Option<Result<Vec<Problem>>> {
    walled::detect(top(text)).then(|| walled::read(text, context))
}

/// The puzzle of an address, if the text has one.
pub(super) fn addressed(text: &str, context: &mut Context) -> Option<Result<Problem>> {
    Some(
        address::read(top(text))?
            .and_then(|(line, map, stars)| problem(line, map, Some(stars), context)),
    )
}

/// A grid of labels. Unless `is_sure`, it is `None` for a text that does not look like one.
pub(super) fn labelled(
    text: &str,
    is_sure: bool,
    context: &mut Context,
) -> Option<Result<Problem>> {
    Some(map::read(text, is_sure)?.and_then(|found| {
        found.skipped.into_iter().for_each(|(line, text)| context.note_skipped(line, text));
        problem(found.line, found.regions, found.stars, context)
    }))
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
