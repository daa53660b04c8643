//! Someone's formula as one to solve: its problem and its numbering, found as an audit finds them.

use nq_sat_board::{Square, Stopped};
use nq_sat_encode::{ClauseList, Numbering};
use nq_sat_rules::{Problem, Shape};
use nq_sat_run::{Effort, Error, Settings};

use super::grade::{better_size, slip};
use super::loaded::load;
use super::readings::{Reader, Reading};
use super::{Assignment, Cnf, GradeError, Map, Mistake};
use crate::ask::Result;

/// For the bytes that varisat may learn: about a second of its work.
const BUDGET: u64 = 1 << 23;

/// What a formula is about.
#[derive(Clone, Debug)]
pub struct Understood {
    /// The problem that its models must solve.
    pub problem: Problem,
    /// Which variable is which square.
    pub map: Map,
}

/// Why that is not known.
#[derive(Clone, Copy, Debug)]
pub enum NotUnderstood {
    /// A slip of notation, or another size than this one.
    Mistake(Mistake, u32),
    /// No numbering of this board fits.
    NoNumbering(Shape),
}

/// Finds the problem and the numbering of a formula, and judges nothing.
///
/// # Errors
/// Wherever [`grade`](crate::grade) fails, and after a stop.
pub fn understand(
    cnf: &Cnf,
    assignment: &Assignment,
    settings: &Settings,
) -> std::result::Result<std::result::Result<Understood, NotUnderstood>, GradeError> {
    if let Some(mistake) = slip(cnf, assignment) {
        return Ok(Err(NotUnderstood::Mistake(mistake, 0)));
    }
    let reader = Reader::new(cnf, assignment, settings)?;
    let problem = reader.problem()?;
    Ok(numbering(&reader, &problem)?.map(|map| Understood { problem, map }))
}

fn numbering(
    reader: &Reader,
    problem: &Problem,
) -> Result<std::result::Result<Map, NotUnderstood>> {
    // To an audit a board that is turned is as good, but clauses that were added mean certain squares.
    if let Some(map) = reader.named(problem)? {
        return Ok(Ok(map));
    }
    let (readings, shape) = (reader.readings(problem)?, problem.shape());
    if let Some((other, _)) = better_size(reader, &readings[0], problem)? {
        let mistake = Mistake::Size(other.shape().height, None);
        return Ok(Err(NotUnderstood::Mistake(mistake, shape.height)));
    }
    let is_trusted = reader.is_trusted(&readings, problem)?;
    if !readings[0].is_certain()
        && let Some(map) = shown_by_a_model(reader, &readings, problem)?
    {
        return Ok(Ok(map));
    }
    let best = reader.orientations(&readings[0].map, problem)?.into_iter().next();
    Ok(best.filter(|_| is_trusted).ok_or(NotUnderstood::NoNumbering(shape)))
}

/// The first numbering under which a model is a solution. Added clauses blur the fit, but not this.
fn shown_by_a_model(
    reader: &Reader,
    readings: &[Reading],
    problem: &Problem,
) -> Result<Option<Map>> {
    let (clauses, stop) = (&reader.cnf.list, &reader.settings.stop);
    let mut solver = load(clauses.variables(), clauses.iter(), stop, Effort::Budget(BUDGET))?;
    let model = match solver.solve(&[]) {
        Ok(true) => solver.true_variables(),
        Ok(false) | Err(Error::Stopped(Stopped::GaveUp)) => return Ok(None),
        Err(error) => return Err(error),
    };
    for reading in readings {
        for map in reader.orientations(&reading.map, problem)? {
            let squares = map.squares();
            let queens = model.iter().filter_map(|variable| squares.get(variable)).copied();
            if problem.verify(queens.collect()).is_ok() {
                return Ok(Some(map));
            }
        }
    }
    Ok(None)
}

impl Understood {
    /// The numbering as the solvers take it.
    pub fn numbering(&self) -> Numbering {
        Numbering::mapped(self.map.shape(), self.map.variables.clone())
    }

    /// The clauses of the formula, and then a unit for each of these givens and blocked squares.
    pub fn clauses_with(&self, cnf: Cnf, givens: &[Square], blocked: &[Square]) -> ClauseList {
        let (mut clauses, numbering) = (cnf.list, self.numbering());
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
