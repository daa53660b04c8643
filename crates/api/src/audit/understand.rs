//! Someone's formula as one to solve: its puzzle and its numbering, found as an audit finds them.

use nq_sat_board::{Puzzle, Shape, Square};
use nq_sat_encode::{ClauseList, Numbering};
use nq_sat_run::{Result, Settings};

use super::cnf::Cnf;
use super::findings::Mistake;
use super::grade::{better_size, slip};
use super::map::{Map, Source};
use super::options::AuditOptions;
use super::readings::Reader;

/// What a formula is about.
#[derive(Clone, Debug)]
pub(crate) struct Understood {
    /// The puzzle that its models must solve.
    pub puzzle: Puzzle,
    /// Which variable is which square.
    pub map: Map,
}

/// Why that is not known.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NotUnderstood {
    /// A slip of notation, or another size than this one.
    Mistake(Mistake, u32),
    /// No numbering of this board fits.
    NoNumbering(Shape),
}

/// Finds the puzzle and the numbering of a formula, and judges nothing.
pub(crate) fn understand(
    cnf: &Cnf,
    options: &AuditOptions,
    settings: &Settings,
) -> Result<Result<Understood, NotUnderstood>> {
    if let Some(mistake) = slip(cnf, options) {
        return Ok(Err(NotUnderstood::Mistake(mistake, 0)));
    }
    let (reader, puzzle) = Reader::new(cnf, options, settings)?;
    Ok(numbering(&reader, &puzzle)?.map(|map| Understood { puzzle, map }))
}

fn numbering(reader: &Reader, puzzle: &Puzzle) -> Result<Result<Map, NotUnderstood>> {
    // To an audit a board that is turned is as good, but clauses that were added mean certain squares.
    if let Some(map) = reader.named(puzzle)? {
        return Ok(Ok(map));
    }
    let (readings, shape) = (reader.readings(puzzle)?, puzzle.shape());
    if let Some((other, _)) = better_size(reader, &readings[0], puzzle)? {
        let mistake = Mistake::Size(other.shape().height, None);
        return Ok(Err(NotUnderstood::Mistake(mistake, shape.height)));
    }
    let best = reader.orientations(&readings[0].map, puzzle)?.into_iter().next();
    let is_trusted = if puzzle.is_classic() && readings[0].is_certain() {
        true
    } else if let Some(model) = reader.model()? {
        if let Some(map) = reader.shown_by(&model, &readings, puzzle)? {
            return Ok(Ok(map));
        }
        reader.is_trusted(&readings, puzzle)?
    } else {
        // Without a model no numbering can be wrong, and one that comes later is still verified.
        true
    };
    Ok(best.filter(|_| is_trusted).ok_or(NotUnderstood::NoNumbering(shape)))
}

impl Understood {
    /// Whether a map, a header or comments say which way up the board is.
    pub(crate) fn is_stated(&self) -> bool {
        matches!(self.map.source, Source::Given | Source::Header | Source::Comments)
    }

    /// The numbering as the solvers take it.
    pub(crate) fn numbering(&self) -> Numbering {
        Numbering::mapped(self.map.shape(), self.map.variables.clone())
    }

    /// The clauses of the formula, and then a unit for each of these givens and blocked squares.
    pub(crate) fn clauses_with(
        &self,
        cnf: Cnf,
        numbering: &Numbering,
        givens: &[Square],
        blocked: &[Square],
    ) -> ClauseList {
        let mut clauses = cnf.list;
        for (squares, has_queen) in [(givens, true), (blocked, false)] {
            for &square in squares {
                match numbering.queen_on(square) {
                    Some(queen) => clauses.push([queen ^ !has_queen], 0),
                    // A compact numbering has decided it, and the other way.
                    None if self.map.fixed.contains(&square) != has_queen => clauses.push([], 0),
                    None => {}
                }
            }
        }
        clauses
    }
}
