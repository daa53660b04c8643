//! Someone's formula as one to solve: its puzzle and its numbering, found as an audit finds them.

use nq_sat_board::{Puzzle, Shape, Square};
use nq_sat_encode::{ClauseList, Numbering};
use nq_sat_run::{Result, Settings};

use super::cnf::Cnf;
use super::findings::Mistake;
use super::map::Map;
use super::mistakes::slip;
use super::options::AuditOptions;
use super::probe::Coded;
use super::readings::Reader;
use super::sizes::{self, better_size};
use super::verdict::verdict;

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
    let (reader, puzzle) = sizes::open(cnf, options, settings)?;
    Ok(numbering(&reader, &puzzle)?.map(|map| Understood { puzzle, map }))
}

fn numbering(reader: &Reader, puzzle: &Puzzle) -> Result<Result<Map, NotUnderstood>> {
    // To an audit a board that is turned is as good, but clauses that were added mean certain squares.
    if let Some(map) = reader.named(puzzle)? {
        return Ok(Ok(map));
    }
    let (readings, shape) = (reader.readings(puzzle)?, puzzle.shape());
    if let Some((_, mistake)) = reader.shared_variable(&readings, puzzle) {
        return Ok(Err(NotUnderstood::Mistake(mistake, shape.height)));
    }
    if let Some(other) = better_size(reader, &readings, puzzle)? {
        let mistake = Mistake::Size(other.shape().height, None);
        return Ok(Err(NotUnderstood::Mistake(mistake, shape.height)));
    }
    if let Some(best) = readings.clear_codes().next() {
        if !best.is_sure() {
            // Only an audit tells a faulty formula in this code from a right one in a code that is like it.
            let found = verdict(reader, &readings, puzzle)?.map(|(map, _)| map);
            reader.settings.stop.check()?;
            return Ok(found.ok_or(NotUnderstood::NoNumbering(shape)));
        }
        let equals = readings.clear_codes().filter(|it| it.agreement() >= best.agreement());
        if equals.clone().count() > 1
            && let Some(model) = reader.model()?
            && let Some(map) = reader.first_to_show(&model, equals.map(Coded::map), puzzle)?
        {
            return Ok(Ok(map));
        }
        return Ok(Ok(reader.orientations(&best.map(), puzzle)?.swap_remove(0)));
    }
    let first = &readings.direct[0];
    let best = reader.orientations(&first.map, puzzle)?.into_iter().next();
    let is_trusted = if puzzle.is_classic() && first.is_certain() && first.fit.whole_lines > 0 {
        true
    } else if let Some(model) = reader.model()? {
        if let Some(map) = reader.shown_by(&model, &readings, puzzle)? {
            return Ok(Ok(map));
        }
        reader.is_trusted(&readings.direct, puzzle)?
            && !(puzzle.is_classic() && first.fit.may_hide_a_code() && !first.map.is_stated())
    } else {
        // Without a model no numbering can be wrong, and one that comes later is still verified.
        true
    };
    Ok(best.filter(|_| is_trusted).ok_or(NotUnderstood::NoNumbering(shape)))
}

impl Understood {
    /// Whether a map, a header or comments say which way up the board is.
    pub(crate) fn is_stated(&self) -> bool {
        self.map.is_stated()
    }

    /// The numbering as the solvers take it.
    pub(crate) fn numbering(&self) -> Numbering {
        self.map.numbering()
    }

    /// The clauses of the formula, and then those that state each of these givens and blocked squares.
    pub(crate) fn clauses_with(
        &self,
        cnf: Cnf,
        numbering: &Numbering,
        givens: &[Square],
        blocked: &[Square],
    ) -> ClauseList {
        let variables = cnf.variables();
        with_clues(cnf.list, variables, numbering, &self.map.fixed, [givens, blocked])
    }
}

/// Clauses over so many variables, and then those that state the givens and the blocked squares. `fixed` are the
/// queens that have no variable.
pub(crate) fn with_clues(
    mut clauses: ClauseList,
    variables: usize,
    numbering: &Numbering,
    fixed: &[Square],
    [givens, blocked]: [&[Square]; 2],
) -> ClauseList {
    if let Some(layout) = numbering.layout() {
        let mut variables = variables.max(numbering.highest());
        for &square in givens {
            layout.give(square, &mut variables, &mut clauses);
        }
        for &square in blocked {
            layout.block(square, &mut clauses);
        }
        return clauses;
    }
    for (squares, has_queen) in [(givens, true), (blocked, false)] {
        for &square in squares {
            match numbering.queen_on(square) {
                Some(queen) => clauses.push([queen ^ !has_queen], 0),
                // A compact numbering has decided it, and the other way.
                None if fixed.contains(&square) != has_queen => clauses.push([], 0),
                None => {}
            }
        }
    }
    clauses
}
