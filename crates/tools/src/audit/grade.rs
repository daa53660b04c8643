//! The audit of a formula whose numbering, and perhaps whose size, must first be found.
//!
//! A formula passes if it is right under any numbering that is tried. It fails only under one that is
//! stated, or that fits it well.

use std::cmp::Reverse;

use nq_sat_board::{Puzzle, Symmetry};
use nq_sat_rules::Problem;
use nq_sat_run::{Error, Settings};

use super::fit::Fit;
use super::judge::{judge, keeps_a_solution};
use super::used::Used;
use super::{Audit, Cnf, Grid, Map, Source, Subject, comments, guesses};
use crate::ask::Result;

/// Read at the wrong size a formula may be a pigeonhole problem, so only small ones are audited that way.
const MISREAD_UP_TO: u32 = 10;

/// What a formula is meant to say. Start from `Assignment::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Assignment {
    /// The puzzle, or `None` for the empty board of the size that the formula shows.
    pub puzzle: Option<Puzzle>,
    /// The numbering, in place of finding it. It must have the puzzle's size.
    pub grid: Option<Grid>,
}

/// What [`grade`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The puzzle that the formula was held against.
    pub puzzle: Puzzle,
    /// The numbering of the audit. `None` means that none fits, or that the search for one was stopped.
    pub map: Option<Map>,
    /// A slip that makes the formula wrong whatever it says. The audit is then in the plain
    /// numbering, or left out.
    pub mistake: Option<Mistake>,
    /// The verdicts with their witnesses.
    pub audit: Audit,
}

/// A slip of notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A square is variable 0, first on this line of the formula, or else in the grid.
    Zero(Option<usize>),
    /// No clause ends with a 0, so the whole file is one.
    OneClause,
    /// The formula is of a board of this size, and is right for it, or wrong, or not known to be either.
    Size(u32, Option<bool>),
}

/// Why a formula has no grade.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// No size was given.
    #[error("the formula does not show the size of its board")]
    UnknownSize,
    /// Its header says so.
    #[error(
        "the formula is for other rules, and an audit is for n queens on an n x n board without pawns"
    )]
    OtherRules,
    /// The sizes of the grid and of the puzzle.
    #[error("the map is of the {0}x{0} board, and the puzzle of the {1}x{1} board")]
    GridSize(u32, u32),
    /// A limit was passed, or an engine failed.
    #[error(transparent)]
    Run(#[from] Error),
}

impl Grade {
    /// Whether the formula is right, or `None` if that was not decided.
    pub fn is_right(&self) -> Option<bool> {
        if self.mistake.is_some() { Some(false) } else { self.audit.is_right() }
    }
}

/// A numbering, and how it fits.
struct Reading {
    map: Map,
    fit: Fit,
}

impl Reading {
    fn is_certain(&self) -> bool {
        self.fit.is_perfect() && self.fit.has_every_square
    }
}

struct Grader<'a> {
    cnf: &'a Cnf,
    used: Used,
    /// The numbering of the grid, or of a header.
    stated: Option<Map>,
    commented: Vec<Map>,
    settings: &'a Settings,
}

/// Finds the numbering of a formula, and audits it. After a stop, the result holds what was known.
///
/// # Errors
/// If the size is unknown or contradicted, the rules are not classic, or the work is past a limit.
pub fn grade(
    cnf: &Cnf,
    assignment: &Assignment,
    settings: &Settings,
) -> std::result::Result<Grade, GradeError> {
    let grid = assignment.grid.as_ref();
    let stated = match (grid, &cnf.header) {
        (Some(grid), _) => Map::grid(grid.n(), grid.numbers.iter().copied(), Source::Given),
        (_, Some((Problem::Classic(puzzle), numbering))) => {
            Some(Map::ours(puzzle, numbering, Source::Header)?)
        }
        (_, Some(_)) => return Err(GradeError::OtherRules),
        (_, None) => None,
    };
    let commented = comments::maps(&cnf.comments);
    let grader = Grader { cnf, used: Used::of(cnf), stated, commented, settings };
    let puzzle = match (&assignment.puzzle, grid.map(Grid::n)) {
        (Some(puzzle), Some(n)) if n != puzzle.n() => {
            return Err(GradeError::GridSize(n, puzzle.n()));
        }
        (Some(puzzle), _) => puzzle.clone(),
        (None, Some(n)) => empty(n)?,
        (None, None) => empty(grader.size()?.ok_or(GradeError::UnknownSize)?)?,
    };
    let mistake = match cnf.line_with_zero() {
        Some(line) => Some(Mistake::Zero(Some(line))),
        None if grid.is_some_and(|grid| grid.numbers.contains(&0)) => Some(Mistake::Zero(None)),
        None => cnf.is_one_clause().then_some(Mistake::OneClause),
    };
    let mut grade = Grade { puzzle, map: None, mistake, audit: Audit::default() };
    match grader.fill(&mut grade) {
        Err(Error::Stopped(why)) => grade.audit.stopped = Some(why),
        ended => ended?,
    }
    Ok(grade)
}

pub(super) fn empty(n: u32) -> Result<Puzzle> {
    Puzzle::empty(n).map_err(|error| Error::Settings(error.to_string()))
}

impl Grader<'_> {
    fn subject<'s>(&'s self, map: &Map, puzzle: &'s Puzzle) -> Result<Subject<'s>> {
        Subject::new(self.cnf, &self.used, map, puzzle, self.settings)
    }

    fn sizes(&self) -> Vec<u32> {
        let named = self.stated.iter().chain(&self.commented).map(Map::n);
        let mut sizes = Vec::new();
        for n in named.chain(guesses::sizes(self.cnf, &self.used)) {
            if !sizes.contains(&n) {
                sizes.push(n);
            }
        }
        sizes
    }

    /// The size that the formula shows.
    fn size(&self) -> Result<Option<u32>> {
        if let Some(map) = &self.stated {
            return Ok(Some(map.n()));
        }
        let sizes = self.sizes();
        let fitting = self.best_size(sizes.iter().copied())?.map(|(n, _)| n);
        let has_rows = |&n: &u32| n > 3 && guesses::has_rows(self.cnf, n);
        // With a 0 for a variable no numbering fits, and the size only has to be named.
        let with_zero = self.cnf.line_with_zero().and(sizes.first().copied());
        let named = self.commented.iter().map(Map::n).max();
        Ok(fitting.or(named).or(with_zero).or_else(|| sizes.into_iter().find(has_rows)))
    }

    /// The size at which a numbering of every square explains the most, with its readings.
    fn best_size(&self, sizes: impl Iterator<Item = u32>) -> Result<Option<(u32, Vec<Reading>)>> {
        let mut all = Vec::new();
        for n in sizes {
            let readings = self.readings(&empty(n)?)?;
            let fit = readings[0].fit;
            let is_stated = self.stated.as_ref().is_some_and(|map| map.n() == n);
            if is_stated || fit.shows_the_size() {
                all.push((n, readings));
            }
        }
        Ok(all.into_iter().min_by_key(|(_, readings)| Reverse(readings[0].fit.explained)))
    }

    /// The numberings to try, the one that fits best first. There is one at least.
    fn readings(&self, puzzle: &Puzzle) -> Result<Vec<Reading>> {
        let read = |map: Map| Ok(Reading { fit: Fit::of(&self.subject(&map, puzzle)?), map });
        let stated = self.stated.clone().filter(|map| map.n() == puzzle.n());
        let first: Result<Reading> = read(stated.map_or_else(|| Map::plain(puzzle), Ok)?);
        let mut readings = vec![first?];
        // The header of a plain formula may have been copied onto another.
        let Reading { map, .. } = &readings[0];
        if readings[0].is_certain() || map.source == Source::Given || !map.is_plain() {
            return Ok(readings);
        }
        let commented = self.commented.iter().filter(|map| map.n() == puzzle.n()).cloned();
        for map in commented.chain(guesses::maps(self.cnf, &self.used, puzzle.n())) {
            if readings.iter().all(|known| known.map.variables != map.variables) {
                let reading: Reading = read(map)?;
                if reading.is_certain() {
                    return Ok(vec![reading]);
                }
                readings.push(reading);
            }
        }
        readings.sort_by_key(|Reading { map, fit }| {
            let is_guess = map.source != Source::Comments;
            (!fit.is_good(), Reverse((fit.whole_lines, fit.explained)), is_guess)
        });
        Ok(readings)
    }

    fn fill(&self, grade: &mut Grade) -> Result<()> {
        let puzzle = &grade.puzzle;
        if grade.mistake.is_none() {
            let readings = self.readings(puzzle)?;
            let sizes = self.sizes().into_iter().filter(|&n| n != puzzle.n());
            let is_settled = readings[0].is_certain() || readings[0].map.source == Source::Header;
            let other = if is_settled { None } else { self.best_size(sizes)? };
            let is_better = |best: &Reading| {
                let is_named = self.commented.iter().any(|map| map.n() == puzzle.n());
                // Rows of the right length that overlap are no smaller board.
                let has_size = is_named || guesses::has_clauses_of(self.cnf, puzzle.n());
                let explains_more = !has_size && best.fit.explained > readings[0].fit.explained;
                best.map.source == Source::Header || best.is_certain() || explains_more
            };
            let Some((n, others)) = other.filter(|(_, others)| is_better(&others[0])) else {
                if let Some((map, audit)) = self.verdict(&readings, puzzle)? {
                    (grade.map, grade.audit) = (Some(map), audit);
                }
                return Ok(());
            };
            grade.mistake = Some(Mistake::Size(n, None));
            let own = self.verdict(&others, &empty(n)?)?;
            grade.mistake = Some(Mistake::Size(n, own.and_then(|(_, audit)| audit.is_right())));
            if n.max(puzzle.n()) > MISREAD_UP_TO {
                return Ok(());
            }
        }
        let map = Map::plain(puzzle)?;
        grade.audit = judge(&self.subject(&map, puzzle)?)?;
        grade.map = Some(map);
        Ok(())
    }

    /// The audit that counts, with its numbering, or `None` if no numbering fits.
    fn verdict(&self, readings: &[Reading], puzzle: &Puzzle) -> Result<Option<(Map, Audit)>> {
        let mut failure = None;
        for (rank, reading) in readings.iter().enumerate() {
            for (turn, map) in self.orientations(&reading.map, puzzle).into_iter().enumerate() {
                let subject = self.subject(&map, puzzle)?;
                let may_fail = rank + turn == 0 && self.may_fail(readings, &subject)?;
                if !may_fail && !keeps_a_solution(&subject)? {
                    continue;
                }
                let audit = judge(&subject)?;
                // The same variables in another order have as many models, so they gain false boards
                // where they lose solutions. A formula with only one of these faults has it in any order.
                let is_either_order = audit.sound == Some(false) && audit.complete != Some(true);
                let is_usual =
                    reading.map.is_plain() || (reading.fit.is_anchored() && map.affine().is_some());
                let is_guess =
                    !reading.fit.is_perfect() && map.source != Source::Comments && !is_usual;
                let is_stated = matches!(map.source, Source::Given | Source::Header);
                if audit.is_right() != Some(false) {
                    return Ok(Some((map, audit)));
                } else if may_fail && (is_stated || !(is_guess && is_either_order)) {
                    failure = Some((map, audit));
                }
            }
        }
        Ok(failure)
    }

    /// Whether a fault under the best of the readings is the formula's own.
    fn may_fail(&self, readings: &[Reading], subject: &Subject) -> Result<bool> {
        let Reading { map, fit } = &readings[0];
        let is_named = matches!(map.source, Source::Given | Source::Header | Source::Comments);
        // Fewer clauses than rows are too few in any numbering.
        if is_named || fit.is_perfect() || self.cnf.len() < map.n() as usize {
            return Ok(true);
        }
        for other in readings.iter().filter(|other| other.fit.is_good()) {
            if other.fit.is_shuffled(&self.subject(&other.map, subject.puzzle)?) {
                return Ok(false);
            }
        }
        Ok(fit.is_good())
    }

    /// A formula cannot show which way up its board is, but for the puzzle's own squares. So the images
    /// of a numbering come in the order in which unit clauses agree with those.
    fn orientations(&self, map: &Map, puzzle: &Puzzle) -> Vec<Map> {
        let is_empty = puzzle.givens().is_empty() && puzzle.blocked().is_empty();
        if is_empty || matches!(map.source, Source::Given | Source::Header) {
            return vec![map.clone()];
        }
        let squares = map.squares();
        let units = self.cnf.clauses().filter_map(|clause| match clause {
            [unit] => Some((*squares.get(&unit.var())?, unit.is_positive())),
            _ => None,
        });
        let units: Vec<_> = units.collect();
        let mut symmetries: Vec<_> = Symmetry::all().collect();
        symmetries.sort_by_cached_key(|symmetry| {
            let agrees = |&&(square, has_queen): &&(_, bool)| {
                let square = symmetry.apply(square, map.n());
                if has_queen { puzzle.is_given(square) } else { puzzle.is_blocked(square) }
            };
            Reverse(units.iter().filter(agrees).count())
        });
        symmetries.into_iter().map(|symmetry| map.image(symmetry)).collect()
    }
}
