//! Whether it matters which way up a formula's board is. Its clauses cannot show that: a1 may be variable 1
//! as well as a8 may.

use std::collections::HashSet;
use std::time::Duration;

use nq_sat_board::{Puzzle, Symmetry, ensure_memory};
use nq_sat_encode::{ClauseList, Lit, Numbering};
use nq_sat_run::{Error, Settings};

use super::cnf::Cnf;
use super::judge::judge;
use super::map::{Map, Source};
use super::subject::Subject;
use super::used::Used;

/// The audit of a large formula may never end, and a map is soon given.
const TIME_TO_AUDIT: Duration = Duration::from_secs(10);

const BYTES_PER_CLAUSE: u64 = 100;

/// Whether the formula surely allows the same boards under each turn and reflection of its numbering that suits
/// the puzzle. That is so if its clauses are symmetric, or if its boards are just the puzzle's solutions.
///
/// # Errors
/// After a stop, or past a limit.
pub(crate) fn is_same_when_turned(
    clauses: &ClauseList,
    numbering: &Numbering,
    puzzle: &Puzzle,
    settings: &Settings,
) -> Result<bool, Error> {
    if numbering.layout().is_none() && has_symmetric_clauses(clauses, numbering, puzzle, settings)?
    {
        return Ok(true);
    }
    let mut brief = settings.clone();
    brief.stop = settings.stop.child(Some(TIME_TO_AUDIT));
    let cnf = Cnf::of_clauses("", clauses.clone(), None);
    let (used, map) = (Used::of(&cnf), Map::ours(puzzle, numbering, Source::Given)?);
    let audit = judge(&Subject::new(&cnf, &used, &map, puzzle, &brief)?)?;
    settings.stop.check()?;
    Ok(audit.is_right() == Some(true))
}

/// Helper variables stay as they are.
fn has_symmetric_clauses(
    clauses: &ClauseList,
    numbering: &Numbering,
    puzzle: &Puzzle,
    settings: &Settings,
) -> Result<bool, Error> {
    let bytes = BYTES_PER_CLAUSE * clauses.len() as u64 + 4 * clauses.literals().len() as u64;
    ensure_memory(bytes, "the formula")?;
    let as_set = |mut clause: Vec<Lit>| {
        clause.sort_unstable();
        clause.dedup();
        clause
    };
    let all: HashSet<_> = clauses.iter().map(|clause| as_set(clause.to_vec())).collect();
    let shape = puzzle.shape();
    for symmetry in Symmetry::all().skip(1).filter(|it| !it.transpose || shape.side().is_some()) {
        let image = |&literal: &Lit| match numbering.square(literal.var()) {
            Some(square) => numbering
                .queen_on(shape.image(square, symmetry))
                .map(|queen| queen ^ literal.is_negative()),
            None => Some(literal),
        };
        for clause in &all {
            settings.stop.check()?;
            let turned: Option<Vec<_>> = clause.iter().map(image).collect();
            if !turned.is_some_and(|turned| all.contains(&as_set(turned))) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
