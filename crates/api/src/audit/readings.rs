//! The numberings and the layouts that a formula may have.

use std::cmp::Reverse;

use nq_sat_board::{Puzzle, PuzzleError, Rules, Setup, Shape, Square, Stopped, Symmetry};
use nq_sat_encode::Var;
use nq_sat_run::{Effort, Error, Result, Settings};

use super::cnf::Cnf;
use super::findings::Mistake;
use super::fit::Fit;
use super::loaded::load;
use super::map::{Map, Source};
use super::options::AuditOptions;
use super::probe::{self, Coded};
use super::subject::Subject;
use super::used::Used;
use super::{comments, guesses, mistakes, unordered};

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
    /// Whether the variables may be those of a code, and no squares.
    pub(super) fn may_be_coded(&self) -> bool {
        let is_given = matches!(self.map.source, Source::Given | Source::Header);
        let is_on_lines = self.fit.is_perfect() || self.fit.is_mostly_lines();
        !is_given && (!is_on_lines || self.fit.may_hide_a_code())
    }

    pub(super) fn is_certain(&self) -> bool {
        self.fit.is_perfect() && self.fit.has_every_square
    }
}

/// What a formula may mean on one board.
pub(super) struct Readings {
    /// The numberings, the one that fits best first. There is one at least.
    pub(super) direct: Vec<Reading>,
    /// The same for the codes. There are none where a numbering leaves no doubt.
    pub(super) coded: Vec<Coded>,
}

impl Readings {
    pub(super) fn clear_codes(&self) -> impl Iterator<Item = &Coded> + Clone {
        self.coded.iter().filter(|it| it.is_clear())
    }
}

pub(super) struct Reader<'a> {
    pub(super) cnf: &'a Cnf,
    pub(super) used: Used,
    /// The numbering of the grid, or of a header.
    pub(super) stated: Option<Map>,
    pub(super) commented: Vec<Map>,
    pub(super) options: &'a AuditOptions,
    /// Those of the empty boards that are tried.
    pub(super) rules: Rules,
    queens: Option<u32>,
    pub(super) settings: &'a Settings,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        cnf: &'a Cnf,
        options: &'a AuditOptions,
        settings: &'a Settings,
    ) -> Result<Self> {
        let stated = match (&options.grid, &cnf.header) {
            (Some(grid), _) => grid.map(),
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
        Ok(Self { cnf, used, stated, commented, options, rules, queens, settings })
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

    pub(super) fn readings(&self, puzzle: &Puzzle) -> Result<Readings> {
        let direct = self.numberings(puzzle)?;
        let side = puzzle
            .shape()
            .side()
            .filter(|_| puzzle.has_one_queen_a_row() && direct[0].may_be_coded());
        let coded = side.map_or(Ok(Vec::new()), |n| self.codes(n))?;
        Ok(Readings { direct, coded })
    }

    pub(super) fn codes(&self, n: u32) -> Result<Vec<Coded>> {
        probe::codes(self.cnf, &self.used, &self.commented, n, &self.settings.stop)
    }

    /// A numbering in which two squares have one variable, if that is what the formula has.
    pub(super) fn shared_variable(
        &self,
        readings: &Readings,
        puzzle: &Puzzle,
    ) -> Option<(Map, Mistake)> {
        let best = &readings.direct[0];
        if best.is_certain() || self.stated.is_some() || !puzzle.has_one_queen_a_row() {
            return None;
        }
        mistakes::shared_variable(self.cnf, puzzle.shape())
    }

    /// How a numbering fits, the way round that its clauses suggest.
    fn read(&self, map: Map, puzzle: &Puzzle) -> Result<Reading> {
        let fit = Fit::of(&self.subject(&map, puzzle)?);
        let may_be_negated =
            puzzle.has_one_queen_a_row() && !matches!(map.source, Source::Given | Source::Header);
        if may_be_negated && fit.is_backwards() {
            let map = map.negated();
            return Ok(Reading { fit: Fit::of(&self.subject(&map, puzzle)?), map });
        }
        Ok(Reading { map, fit })
    }

    /// The numberings to try, the one that fits best first. There is one at least.
    pub(super) fn numberings(&self, puzzle: &Puzzle) -> Result<Vec<Reading>> {
        let shape = puzzle.shape();
        let mut readings = Vec::new();
        if let Some(map) = self.stated.clone().filter(|map| map.shape() == shape) {
            // The header of a plain formula may have been copied onto another.
            let may_be_copied =
                map.source == Source::Header && puzzle.is_classic() && map.is_plain();
            readings.push(self.read(map, puzzle)?);
            if readings[0].is_certain() || !may_be_copied {
                return Ok(readings);
            }
        }
        let named =
            |shape: Shape| self.commented.iter().filter(move |map| map.shape() == shape).cloned();
        let mut maps: Vec<_> = named(shape).collect();
        maps.push(Map::plain(puzzle)?);
        if self.add_readings(maps, puzzle, &mut readings)? {
            return Ok(readings);
        }
        let mut maps = guesses::maps(self.cnf, &self.used, shape);
        if puzzle.is_classic() {
            maps.extend(unordered::among_helpers(self.cnf, shape));
        } else {
            // Only on the classic board does it make no difference to go down the columns first.
            let across = Shape { height: shape.width, width: shape.height };
            maps.extend(
                named(across)
                    .chain(guesses::maps(self.cnf, &self.used, across))
                    .map(|map| map.transposed()),
            );
        }
        if self.add_readings(maps, puzzle, &mut readings)? {
            return Ok(readings);
        }
        if puzzle.is_classic()
            && let Some(map) = unordered::map(self.cnf, puzzle, self.settings)?
        {
            let reading = self.read(map, puzzle)?;
            if readings
                .iter()
                .all(|it| !it.fit.is_good() || it.fit.explained < reading.fit.explained)
            {
                readings.push(reading);
            }
        }
        readings.sort_by_key(|Reading { map, fit }| {
            (
                !fit.is_good(),
                map.source != Source::Comments,
                Reverse((fit.whole_lines, fit.explained)),
            )
        });
        Ok(readings)
    }

    /// Says whether one of the maps is certain. That is then the only reading.
    fn add_readings(
        &self,
        maps: Vec<Map>,
        puzzle: &Puzzle,
        readings: &mut Vec<Reading>,
    ) -> Result<bool> {
        for map in maps {
            let negated = map.negated();
            if readings
                .iter()
                .any(|known| known.map.queens == map.queens || known.map.queens == negated.queens)
            {
                continue;
            }
            let reading = self.read(map, puzzle)?;
            if reading.is_certain() {
                *readings = vec![reading];
                return Ok(true);
            }
            readings.push(reading);
        }
        Ok(false)
    }

    /// The numbering that the author has written down, if there is one that fits.
    pub(super) fn named(&self, puzzle: &Puzzle) -> Result<Option<Map>> {
        let has_shape = |map: &&Map| map.shape() == puzzle.shape();
        if let Some(map) = self.stated.as_ref().filter(has_shape) {
            return Ok(Some(map.clone()));
        }
        for map in self.commented.iter().filter(has_shape) {
            let reading = self.read(map.clone(), puzzle)?;
            if reading.fit.is_good()
                && !reading.fit.hides_the_diagonals()
                && !reading.map.is_negated()
            {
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

    /// The first reading under which a model is a solution. Added clauses blur the fit, but not this.
    pub(super) fn shown_by(
        &self,
        model: &[Var],
        readings: &Readings,
        puzzle: &Puzzle,
    ) -> Result<Option<Map>> {
        let mut maps: Vec<_> = readings.direct.iter().map(|reading| reading.map.clone()).collect();
        let plain_place = if puzzle.shape().area() <= FITS_BY_CHANCE { 0 } else { maps.len() };
        maps.insert(plain_place, Map::plain(puzzle)?);
        let negated: Vec<_> = maps.iter().map(Map::negated).collect();
        self.first_to_show(
            model,
            maps.into_iter().chain(negated).chain(readings.coded.iter().map(Coded::map)),
            puzzle,
        )
    }

    pub(super) fn first_to_show(
        &self,
        model: &[Var],
        maps: impl Iterator<Item = Map>,
        puzzle: &Puzzle,
    ) -> Result<Option<Map>> {
        for map in maps {
            self.settings.stop.check()?;
            for map in self.orientations(&map, puzzle)? {
                if puzzle.verify(&map.numbering().queens(model)).is_ok() {
                    return Ok(Some(map));
                }
            }
        }
        Ok(None)
    }

    /// Whether the best of the readings is the author's, so that a fault under it is the formula's own.
    pub(super) fn is_trusted(&self, readings: &[Reading], puzzle: &Puzzle) -> Result<bool> {
        let Reading { map, fit } = &readings[0];

        // Fewer clauses than rows are too few in any numbering.
        if map.is_stated() || fit.is_perfect() || self.cnf.len() < map.n() as usize {
            return Ok(true);
        }
        for other in
            readings.iter().filter(|it| it.fit.is_good() && it.fit.explained >= fit.explained)
        {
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
            let [queens, empty] = image.stated(&self.cnf.list);
            let among = |squares: &[Square], sorted: &[Square]| {
                squares.iter().filter(|it| sorted.binary_search(it).is_ok()).count()
            };
            let agreeing = among(&queens, givens) + among(&empty, blocked) + among(&empty, pawns);
            images.push((Reverse((explained, agreeing)), image));
        }
        images.sort_by_key(|(rank, _)| *rank);
        Ok(images.into_iter().map(|(_, image)| image).collect())
    }
}
