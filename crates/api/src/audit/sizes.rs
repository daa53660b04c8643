//! The puzzle that a formula is about, and the size of its board.

use std::cmp::Reverse;

use nq_sat_board::{Puzzle, PuzzleError, Shape};
use nq_sat_encode::CannotEncode;
use nq_sat_run::{Cause, Error, Result, Settings};

use super::cnf::Cnf;
use super::map::{Map, Source};
use super::options::{AuditOptions, check_size};
use super::probe::Coded;
use super::readings::{Reader, Reading, Readings};
use super::{codes, guesses, mistakes, unordered};

/// Beside helpers the number of variables says nothing, so each size up to this one is tried.
const CODES_TRIED_UP_TO: u32 = 12;

/// A reader of the formula, and what the formula is meant to say.
pub(super) fn open<'a>(
    cnf: &'a Cnf,
    options: &'a AuditOptions,
    settings: &'a Settings,
) -> Result<(Reader<'a>, Puzzle)> {
    let mut reader = Reader::new(cnf, options, settings)?;
    let puzzle = puzzle(&reader)?;
    if options.is_plain {
        let mut plain = Map::plain(&puzzle)?;
        plain.source = Source::Given;
        reader.stated = Some(plain);
    }
    Ok((reader, puzzle))
}

fn puzzle(reader: &Reader) -> Result<Puzzle> {
    let AuditOptions { puzzle, rules, queens, grid, .. } = reader.options;
    let agrees = |header: &&Puzzle| {
        !header.is_classic()
            && rules.is_none_or(|rules| rules == header.rules())
            && queens.is_none_or(|queens| Some(queens) == header.queens())
    };
    let header = reader.cnf.header.as_ref().map(|(puzzle, _)| puzzle).filter(agrees);
    let named = puzzle.clone().or(header.cloned());
    let name = &reader.cnf.name;
    let empty = |shape| reader.empty(shape).map_err(|cause| no_puzzle(name, cause));
    let puzzle = match (named, grid) {
        (Some(puzzle), Some(grid)) => check_size(grid, puzzle.shape(), name).map(|()| puzzle)?,
        (Some(puzzle), None) => puzzle,
        (None, Some(grid)) => empty(grid.shape())?,
        (None, None) if reader.rules.has_stars() => {
            return Err(no_puzzle(name, PuzzleError::NoMap));
        }
        (None, None) => empty(size(reader)?.ok_or_else(|| no_size(name))?)?,
    };
    puzzle.queens().ok_or(CannotEncode::NeedsQueens)?;
    Ok(puzzle)
}

/// The size that the formula shows.
fn size(reader: &Reader) -> Result<Option<Shape>> {
    if let Some(map) = &reader.stated {
        return Ok(Some(map.shape()));
    }
    let cnf = reader.cnf;
    // The clauses of a domination are as long as a queen's reach, and fit many sizes.
    let named = || reader.commented.iter().filter_map(|map| map.shape().side());
    let mut sizes = suggested(reader);
    sizes.retain(|&n| !reader.rules.is_domination() || named().any(|it| it == n));
    let mut best = best_direct(reader, sizes.iter().copied())?;
    let has_twins = |&n: &u32| mistakes::shared_variable(cnf, n.into()).is_some();
    if !reader.rules.is_domination()
        && best.as_ref().is_none_or(|(_, it)| !it.is_certain())
        && let Some(n) = guesses::lengths_of_rows(cnf).into_iter().find(has_twins)
    {
        return Ok(Some(n.into()));
    }
    if !reader.rules.is_domination()
        && best.as_ref().is_none_or(|(_, it)| it.fit.has_wide_parts() || it.may_be_coded())
    {
        if let Some((puzzle, _)) = best_coded(reader, None)? {
            return Ok(Some(puzzle.shape()));
        }
        if best.is_none() {
            best = best_direct(reader, unordered::sizes(cnf).into_iter())?;
        }
    }
    let has_rows = |&n: &u32| n > 3 && guesses::has_rows(cnf, n);
    // With a 0 for a variable no numbering fits, and the size only has to be named.
    let with_zero = cnf.line_with_zero().and(sizes.first().copied());
    let n = best.map(|(puzzle, _)| puzzle.shape().height).or(named().max()).or(with_zero);
    Ok(n.or_else(|| sizes.into_iter().find(has_rows)).map(Shape::from))
}

/// Whether nothing states the size, and nothing in the formula leaves no doubt of it. A fault may then be
/// that of the size.
pub(super) fn is_doubtful(reader: &Reader, readings: &Readings) -> bool {
    if reader.options.puzzle.is_some() || reader.stated.is_some() {
        return false;
    }
    let best = &readings.direct[0];
    match readings.clear_codes().next() {
        Some(code) => code.has_helpers && !code.is_sure(),
        None => !best.map.is_stated() && !best.fit.shows_the_size() && !best.fit.is_anchored(),
    }
}

/// An empty board of another size that the formula is of.
pub(super) fn better_size(
    reader: &Reader,
    readings: &Readings,
    puzzle: &Puzzle,
) -> Result<Option<Puzzle>> {
    let (best, code) = (&readings.direct[0], readings.clear_codes().next());
    let is_settled =
        best.is_certain() || matches!(best.map.source, Source::Header) || best.map.layout.is_some();
    let Some(n) = puzzle.shape().side().filter(|_| !is_settled) else { return Ok(None) };
    let is_named = reader.commented.iter().any(|map| map.shape() == puzzle.shape());
    // Rows of the right length that overlap are no smaller board.
    let has_size = is_named || code.is_some() || guesses::lengths_of_rows(reader.cnf).contains(&n);
    if let Some((other, reading)) =
        best_direct(reader, suggested(reader).into_iter().filter(|&other| other != n))?
    {
        let explains_more =
            !has_size && !reading.may_be_coded() && reading.fit.explained > best.fit.explained;
        // Under other rules a count's helpers may pass for the squares of a larger board.
        let fits_better = puzzle.is_classic() && (reading.is_certain() || explains_more);
        if reading.map.source == Source::Header || fits_better {
            return Ok(Some(other));
        }
    }
    let explains_all = code.is_some_and(|own| own.is_sure() && !own.has_helpers);
    if !puzzle.is_classic() || !best.may_be_coded() || explains_all {
        return Ok(None);
    }
    let other = best_coded(reader, Some(n))?;
    let is_better = |other: &Coded| {
        other.is_sure()
            && !other.has_helpers
            && code.is_none_or(|own| other.variables() > own.variables())
    };
    Ok(other.filter(|(_, other)| is_better(other)).map(|(puzzle, _)| puzzle))
}

/// The sides of the square boards that a direct encoding may be of.
fn suggested(reader: &Reader) -> Vec<u32> {
    let named = reader.stated.iter().chain(&reader.commented).filter_map(|map| map.shape().side());
    let mut sizes = Vec::new();
    for n in named.chain(guesses::sizes(reader.cnf, &reader.used)) {
        if !sizes.contains(&n) {
            sizes.push(n);
        }
    }
    sizes
}

/// The empty board on which a numbering of every square explains the most.
fn best_direct(
    reader: &Reader,
    sizes: impl Iterator<Item = u32>,
) -> Result<Option<(Puzzle, Reading)>> {
    let mut all = Vec::new();
    for empty in sizes.filter_map(|n| reader.empty(n.into()).ok()) {
        let best = reader.numberings(&empty)?.swap_remove(0);
        let is_stated = reader.stated.as_ref().is_some_and(|map| map.shape() == empty.shape());
        if is_stated || best.fit.shows_the_size() {
            all.push((empty, best));
        }
    }
    Ok(all.into_iter().min_by_key(|(_, best)| Reverse(best.fit.explained)))
}

/// The empty board on which a code explains the most.
fn best_coded(reader: &Reader, except: Option<u32>) -> Result<Option<(Puzzle, Coded)>> {
    let variables = reader.used.variables.len();
    let has_no_helpers =
        |n: u32| codes::by_width(n).iter().any(|(width, _)| n as usize * width == variables);

    let sizes = codes::SIZES
        .filter(|&n| Some(n) != except && (n <= CODES_TRIED_UP_TO || has_no_helpers(n)));
    let mut best: Option<(Puzzle, Coded)> = None;
    for n in sizes.rev() {
        // A small board takes nearly all of a large formula for helpers, which is slow to probe. No code has
        // more than 2n² variables, or a weight above its variables.
        let to_beat = best.as_ref().map_or(f64::MIN, |(_, code)| code.weight());
        if f64::from(2 * n * n) <= to_beat {
            break;
        }
        if let Ok(empty) = reader.empty(n.into())
            && empty.has_one_queen_a_row()
            && let Some(code) = reader.codes(n)?.into_iter().find(Coded::is_clear)
            && code.weight() > to_beat
        {
            best = Some((empty, code));
        }
    }
    Ok(best.filter(|(_, code)| code.shows_the_size()))
}

fn no_puzzle(name: &str, error: PuzzleError) -> Error {
    let cause = if error == PuzzleError::NoMap { Cause::NoMap } else { Cause::Other };
    Error::Refused(cause, format!("{name}: {error}"))
}

pub(crate) fn no_size(name: &str) -> Error {
    Error::Refused(
        Cause::NoSize,
        format!("{name}: the formula does not show the size of its board"),
    )
}
