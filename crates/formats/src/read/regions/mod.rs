//! Region puzzles as people have them.

use nq_sat_board::{Puzzle, Rules};

use super::context::Context;
use super::error::{ReadError, ReadErrorKind, Result};
use super::source::Source;
use super::words::{integer, pattern};

pub(super) mod address;
pub(super) mod answer;
mod cages;
pub(super) mod labels;
mod map;
mod marks;
mod rows;
mod stars;
pub(super) mod walled;

use labels::{setup, top};
use rows::Found;

fn found<'a>(text: &'a str, context: &Context) -> Option<Result<Found<'a>>> {
    let is_sure = context.wants_map() && !top(text).lines().any(address::is_address);
    let may_be = context.asked.rules.is_none_or(|rules| rules == Rules::REGIONS);
    may_be.then(|| map::read(text, is_sure))?
}

/// A map of four rows or more, with nothing wrong. Beside it, no other form could account for its rows.
pub(super) fn whole_map(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let Some(Ok(found)) = found(source.text, context) else { return Ok(Vec::new()) };
    // Such numbers are n² columns too, of which a puzzle has none twice.
    let n = found.rows.len();
    let columns = found.rows.iter().flat_map(|row| &row.labels).map(|label| integer(label));
    let is_list = columns.collect::<Option<Vec<_>>>().is_some_and(|columns| {
        columns.iter().any(|&it| it > n as i64) || columns.iter().filter(|&&it| it > 0).count() < n
    });
    if n < 4 || is_list || (!context.is_puzzle && found.marks.is_empty()) {
        return Ok(Vec::new());
    }
    labelled(found, source.text, context)
}

/// A map or an address, in a text that is no other puzzle.
pub(super) fn any_map(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    match found(source.text, context) {
        Some(Ok(found)) => return labelled(found, source.text, context),
        Some(Err(error)) if context.is_puzzle => return Err(error),
        Some(Err(_)) if context.wants_map() => return Err(no_answer()),
        _ => {}
    }
    let Some((line, map, stars)) = address::read(source.text, context)? else {
        return Ok(Vec::new());
    };
    Ok(vec![context.puzzle(None, setup(line, map, Some(stars), context)?)?])
}

fn no_answer() -> ReadError {
    let cause = "boards to check have queens, and their map of regions is their puzzle";
    ReadError::new(cause).of_kind(ReadErrorKind::MapNeeded)
}

fn labelled(found: Found, text: &str, context: &mut Context) -> Result<Vec<Puzzle>> {
    let line = found.rows[0].line;
    found.rows.iter().chain(&found.marks).for_each(|row| context.take(row.text));
    let map = match marks::hashes(&found.rows) {
        Some(_) if context.is_puzzle => {
            let cause = "with as many in each row and column, `#` may be an answer's queens or holes; write @ for a hole";
            return Err(ReadError::at(line, cause));
        }
        Some(queens) if context.asked.puzzle.is_some() => {
            let n = context.size(found.rows.len(), line)?;
            return Ok(vec![context.board(n, queens, Vec::new())?]);
        }
        _ if !context.is_puzzle && found.marks.is_empty() => return Err(no_answer()),
        _ => found.regions?,
    };
    context.is_guessed_map = !context.wants_map();
    // A solution under a key of its own is plainly no part of the puzzle.
    let answer = pattern(r#"(?i)\b(solution|solved|answer)"? ?[:=] ?(\[[\d\s,\[\]]*|[\d ,"]*)"#);
    answer.find_iter(text).for_each(|found| context.take(found.as_str()));
    let mut stars = stars::read(text, map.shape().height, context)?.or(found.stars);
    if let Some((line, its_map, its_stars)) = address::read(text, context)?
        && (its_map != map || *stars.get_or_insert(its_stars) != its_stars)
    {
        return Err(ReadError::at(line, "the address is of another puzzle than the map; keep one"));
    }
    let mut setup = setup(line, map, stars, context)?;
    marks::put_on(&found.marks, &mut setup, context);
    Ok(vec![context.puzzle(None, setup)?])
}
