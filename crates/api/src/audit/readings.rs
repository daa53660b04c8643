//! Finds the size of a formula's board, and the numberings that it may have.

use std::cmp::Reverse;

use nq_sat_board::{Puzzle, PuzzleError, Rules, Setup, Shape, Square, Stopped, Symmetry};
use nq_sat_encode::{CannotEncode, Lit, Var};
use nq_sat_run::{Cause, Effort, Error, Result, Settings};

use super::cnf::Cnf;
use super::fit::Fit;
use super::loaded::load;
use super::map::{Map, Source};
use super::options::{AuditOptions, check_size};
use super::subject::Subject;
use super::used::Used;
use super::{comments, guesses};

/// For the bytes that varisat may learn: about a second of its work.
const BUDGET: u64 = 1 << 23;

/// On a board of so few squares nearly any two share a rule, so a fit says little.
const FITS_BY_CHANCE: usize = 16;

/// To count the pairs that are only implied takes n⁴ steps, which on a larger board must be asked for.
const PAIRS_COUNTED_UP_TO_SQUARES: usize = 2_500;

/// A numbering, and how it fits.
pub(super) struct Reading {
    pub(super) map: Map,
    pub(super) fit: Fit,
}

impl Reading {
    pub(super) fn is_certain(&self) -> bool {
        self.fit.is_perfect() && self.fit.has_every_square
    }
}

pub(super) struct Reader<'a> {
    pub(super) cnf: &'a Cnf,
    used: Used,
    /// The numbering of the grid, or of a header.
    stated: Option<Map>,
    pub(super) commented: Vec<Map>,
    options: &'a AuditOptions,
    /// Those of the empty boards that are tried.
    rules: Rules,
    queens: Option<u32>,
    settings: &'a Settings,
}

impl<'a> Reader<'a> {
    /// The reader, and what the formula is meant to say.
    pub(super) fn new(
        cnf: &'a Cnf,
        options: &'a AuditOptions,
        settings: &'a Settings,
    ) -> Result<(Self, Puzzle)> {
        let stated = match (&options.grid, &cnf.header) {
            (Some(grid), _) => Map::grid(grid.shape(), grid.numbers.iter().copied(), Source::Given),
            (None, Some((puzzle, numbering))) => {
                Some(Map::ours(puzzle, numbering, Source::Header)?)
            }
            (None, None) => None,
        };
        let (rules, queens) = match &options.puzzle {
            Some(puzzle) => (puzzle.rules(), puzzle.setup().queens),
            None => (options.rules.unwrap_or(Rules::QUEENS), options.queens),
        };
        let (used, commented) = (Used::of(cnf), comments::maps(&cnf.comments));
        let mut reader = Self { cnf, used, stated, commented, options, rules, queens, settings };
        let puzzle = reader.puzzle()?;
        if options.is_plain {
            let mut plain = Map::plain(&puzzle)?;
            plain.source = Source::Given;
            reader.stated = Some(plain);
        }
        Ok((reader, puzzle))
    }

    fn puzzle(&self) -> Result<Puzzle> {
        let AuditOptions { puzzle, rules, queens, grid, .. } = self.options;
        let agrees = |header: &&Puzzle| {
            !header.is_classic()
                && rules.is_none_or(|rules| rules == header.rules())
                && queens.is_none_or(|queens| Some(queens) == header.queens())
        };
        let header = self.cnf.header.as_ref().map(|(puzzle, _)| puzzle).filter(agrees);
        let named = puzzle.clone().or(header.cloned());
        let name = &self.cnf.name;
        let empty = |shape| self.empty(shape).map_err(|cause| no_puzzle(name, cause));
        let puzzle = match (named, grid) {
            (Some(puzzle), Some(grid)) => {
                check_size(grid, puzzle.shape(), name).map(|()| puzzle)?
            }
            (Some(puzzle), None) => puzzle,
            (None, Some(grid)) => empty(grid.shape())?,
            (None, None) if self.rules.has_stars() => {
                return Err(no_puzzle(name, PuzzleError::NoMap));
            }
            (None, None) => empty(self.size()?.ok_or_else(|| no_size(name))?)?,
        };
        puzzle.queens().ok_or(CannotEncode::NeedsQueens)?;
        Ok(puzzle)
    }

    pub(super) fn empty(&self, shape: Shape) -> Result<Puzzle, PuzzleError> {
        let mut setup = Setup::empty(shape);
        setup.queens = self.queens;
        Puzzle::under(self.rules, setup)
    }

    pub(super) fn subject<'s>(&'s self, map: &Map, puzzle: &'s Puzzle) -> Result<Subject<'s>> {
        let mut subject = Subject::new(self.cnf, &self.used, map, puzzle, self.settings)?;
        subject.is_fundamental = self.options.fundamental;
        subject.counts_pairs =
            self.options.is_strict || puzzle.shape().area() <= PAIRS_COUNTED_UP_TO_SQUARES;
        Ok(subject)
    }

    /// The sides of the square boards that the formula may be of.
    pub(super) fn sizes(&self) -> Vec<u32> {
        let named = self.stated.iter().chain(&self.commented).filter_map(|map| map.shape().side());
        let mut sizes = Vec::new();
        for n in named.chain(guesses::sizes(self.cnf, &self.used)) {
            if !sizes.contains(&n) {
                sizes.push(n);
            }
        }
        sizes
    }

    /// The size that the formula shows.
    fn size(&self) -> Result<Option<Shape>> {
        if let Some(map) = &self.stated {
            return Ok(Some(map.shape()));
        }
        // The clauses of a domination are as long as a queen's reach, and fit many sizes.
        let is_named = |n: &u32| self.commented.iter().any(|map| map.shape().side() == Some(*n));
        let mut sizes = self.sizes();
        sizes.retain(|n| !self.rules.is_domination() || is_named(n));
        let fitting = self.best_size(sizes.iter().copied())?.map(|(it, _)| it.shape().height);
        let has_rows = |&n: &u32| n > 3 && guesses::has_rows(self.cnf, n);
        // With a 0 for a variable no numbering fits, and the size only has to be named.
        let with_zero = self.cnf.line_with_zero().and(sizes.first().copied());
        let named = self.commented.iter().filter_map(|map| map.shape().side()).max();
        let n = fitting.or(named).or(with_zero).or_else(|| sizes.into_iter().find(has_rows));
        Ok(n.map(Shape::from))
    }

    /// The empty board on which a numbering of every square explains the most, with its readings.
    pub(super) fn best_size(
        &self,
        sizes: impl Iterator<Item = u32>,
    ) -> Result<Option<(Puzzle, Vec<Reading>)>> {
        let mut all = Vec::new();
        for empty in sizes.filter_map(|n| self.empty(n.into()).ok()) {
            let readings = self.readings(&empty)?;
            let is_stated = self.stated.as_ref().is_some_and(|map| map.shape() == empty.shape());
            if is_stated || readings[0].fit.shows_the_size() {
                all.push((empty, readings));
            }
        }
        Ok(all.into_iter().min_by_key(|(_, readings)| Reverse(readings[0].fit.explained)))
    }

    /// The numberings to try, the one that fits best first. There is one at least.
    pub(super) fn readings(&self, puzzle: &Puzzle) -> Result<Vec<Reading>> {
        let shape = puzzle.shape();
        let read = |map: Map| -> Result<Reading> {
            Ok(Reading { fit: Fit::of(&self.subject(&map, puzzle)?), map })
        };
        let stated = self.stated.clone().filter(|map| map.shape() == shape);
        let mut readings = vec![read(stated.map_or_else(|| Map::plain(puzzle), Ok)?)?];
        // The header of a plain formula may have been copied onto another.
        let Reading { map, .. } = &readings[0];
        let is_ours = map.source == Source::Header && !puzzle.is_classic();
        if readings[0].is_certain() || map.source == Source::Given || is_ours || !map.is_plain() {
            return Ok(readings);
        }
        let candidates = |shape: Shape| {
            let commented = self.commented.iter().filter(move |map| map.shape() == shape);
            commented.cloned().chain(guesses::maps(self.cnf, &self.used, shape))
        };
        let mut maps: Vec<_> = candidates(shape).collect();
        // Only on the classic board does it make no difference to go down the columns first.
        if !puzzle.is_classic() {
            let across = Shape { height: shape.width, width: shape.height };
            maps.extend(candidates(across).map(|map| map.transposed()));
        }
        for map in maps {
            if readings.iter().all(|known| known.map.variables != map.variables) {
                let reading = read(map)?;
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

    /// The numbering that the author has written down, if there is one that fits.
    pub(super) fn named(&self, puzzle: &Puzzle) -> Result<Option<Map>> {
        let has_shape = |map: &&Map| map.shape() == puzzle.shape();
        if let Some(map) = self.stated.as_ref().filter(has_shape) {
            return Ok(Some(map.clone()));
        }
        for map in self.commented.iter().filter(has_shape) {
            if Fit::of(&self.subject(map, puzzle)?).is_good() {
                return Ok(self.orientations(map, puzzle)?.into_iter().next());
            }
        }
        Ok(None)
    }

    /// The true variables of a model, if a short search finds one.
    pub(super) fn model(&self) -> Result<Option<Vec<Var>>> {
        let (clauses, stop) = (&self.cnf.list, &self.settings.stop);
        let mut solver = load(clauses.variables(), clauses.iter(), stop, Effort::Budget(BUDGET))?;
        match solver.solve(&[]) {
            Err(Error::Stopped(Stopped::GaveUp)) => Ok(None),
            has_model => Ok(has_model?.then(|| solver.true_variables())),
        }
    }

    /// The first numbering under which a model is a solution. Added clauses blur the fit, but not this.
    pub(super) fn shown_by(
        &self,
        model: &[Var],
        readings: &[Reading],
        puzzle: &Puzzle,
    ) -> Result<Option<Map>> {
        let mut maps: Vec<_> = readings.iter().map(|reading| reading.map.clone()).collect();
        let plain_place = if puzzle.shape().area() <= FITS_BY_CHANCE { 0 } else { maps.len() };
        maps.insert(plain_place, Map::plain(puzzle)?);
        for map in maps {
            for map in self.orientations(&map, puzzle)? {
                let squares = map.squares();
                let queens = model.iter().filter_map(|variable| squares.get(variable)).copied();
                if puzzle.verify(&Vec::from_iter(queens)).is_ok() {
                    return Ok(Some(map));
                }
            }
        }
        Ok(None)
    }

    /// Whether the best of the readings is the author's, so that a fault under it is the formula's own.
    pub(super) fn is_trusted(&self, readings: &[Reading], puzzle: &Puzzle) -> Result<bool> {
        let Reading { map, fit } = &readings[0];
        let is_named = matches!(map.source, Source::Given | Source::Header | Source::Comments);
        // Fewer clauses than rows are too few in any numbering.
        if is_named || fit.is_perfect() || self.cnf.len() < map.n() as usize {
            return Ok(true);
        }
        for other in readings.iter().filter(|other| other.fit.is_good()) {
            if other.fit.is_shuffled(&self.subject(&other.map, puzzle)?) {
                return Ok(false);
            }
        }
        Ok(fit.is_good())
    }

    /// A formula cannot show which way up its board is, but for the puzzle's own squares. So the images
    /// of a numbering come in the order in which its regions and its unit clauses agree with those.
    pub(super) fn orientations(&self, map: &Map, puzzle: &Puzzle) -> Result<Vec<Map>> {
        let (givens, blocked, pawns) = (puzzle.givens(), puzzle.blocked(), puzzle.pawns());
        let has_walls = puzzle.regions().is_some() || !pawns.is_empty();
        let is_empty = givens.is_empty() && blocked.is_empty() && !has_walls;
        if is_empty || matches!(map.source, Source::Given | Source::Header) {
            return Ok(vec![map.clone()]);
        }
        let is_square = map.shape().side().is_some();
        let mut images = Vec::new();
        for symmetry in Symmetry::all().filter(|it| is_square || !it.transpose) {
            let image = map.image(symmetry);
            let explained =
                if has_walls { Fit::of(&self.subject(&image, puzzle)?).explained } else { 0 };
            let squares = image.squares();
            let agrees = |clause: &&[Lit]| {
                let [unit] = clause else { return false };
                let Some(square) = squares.get(&unit.var()) else { return false };
                let has = |sorted: &[Square]| sorted.binary_search(square).is_ok();
                if unit.is_positive() { has(givens) } else { has(blocked) || has(pawns) }
            };
            images.push((Reverse((explained, self.cnf.clauses().filter(agrees).count())), image));
        }
        images.sort_by_key(|(rank, _)| *rank);
        Ok(images.into_iter().map(|(_, image)| image).collect())
    }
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
