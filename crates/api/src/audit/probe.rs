//! Finds the code that a formula follows, right or wrong.
//!
//! Two queens are spelled in a code, and the clauses about those two are propagated. Under the author's code a
//! conflict comes when the queens attack each other, and hardly otherwise. Under another it comes by chance. The
//! *agreement* is the share of conflicts among attacking pairs, less their share among the others.

use std::sync::Arc;

use nq_sat_board::{Shape, Square, Stop};
use nq_sat_encode::{ClauseList, Lit};
use nq_sat_run::{Propagator, Result};

use super::cnf::Cnf;
use super::codes::{self, Code, Units};
use super::map::{Map, Source};
use super::used::Used;

/// The agreement of a formula that forgets both diagonals is a little above this.
const CLEAR: f64 = 0.3;

/// Under queens' lines any variables that exclude each other look like two queens in one row.
const CLEAR_FOR_LINES: f64 = 0.45;

/// Where the diagonals are wrong the columns still agree.
const CLEAR_BY_COLUMNS: f64 = 0.5;

/// Among many helpers some agree by chance, but those have far more conflicts than this between peaceful queens.
const FEW_FALSE_CONFLICTS: f64 = 0.1;

/// No other code comes so near.
const SURE: f64 = 0.95;

/// A code is dropped if it has no more than this after the first two pairs of units.
const HOPELESS: f64 = 0.1;

const MOST_COLUMNS: u32 = 16;

/// Queens' lines are tried on the top left corner of this side.
const CORNER: u32 = 5;

/// A code on certain variables, and how it fits.
pub(super) struct Coded {
    code: Code,
    units: Units,
    aliases: Vec<(u32, u32)>,
    tally: Tally,
    /// Whether the formula has other variables too.
    pub(super) has_helpers: bool,
}

impl Coded {
    pub(super) fn map(&self) -> Map {
        Map::laid_out(Arc::new(self.code.layout(&self.units, &self.aliases)), Source::Numbers)
    }

    pub(super) fn agreement(&self) -> f64 {
        self.tally.agreement()
    }

    /// Whether the formula is meant in this code, or in one that is like it.
    pub(super) fn is_clear(&self) -> bool {
        let is_lines = matches!(self.code, Code::Lines);
        let agrees = self.agreement() >= if is_lines { CLEAR_FOR_LINES } else { CLEAR };
        if self.has_helpers {
            agrees && self.tally.share(PEACEFUL) <= FEW_FALSE_CONFLICTS
        } else {
            agrees || (!is_lines && self.tally.by_columns() >= CLEAR_BY_COLUMNS)
        }
    }

    /// Whether chance cannot explain it, though many sizes are tried.
    pub(super) fn shows_the_size(&self) -> bool {
        self.is_clear() && self.tally.share(PEACEFUL) <= FEW_FALSE_CONFLICTS
    }

    /// Whether it is meant in just this code. Another would differ for every pair of units.
    pub(super) fn is_sure(&self) -> bool {
        self.is_clear() && (self.agreement() >= SURE || self.tally.faulty_pairs <= 1)
    }

    pub(super) fn variables(&self) -> usize {
        self.units.len() * self.units[0].len()
    }

    /// The first rows of a board agree with a smaller board too, which explains fewer variables. A larger one
    /// agrees in part, and takes helpers for the rest.
    pub(super) fn weight(&self) -> f64 {
        self.agreement().powi(3) * self.variables() as f64
    }
}

/// Every code that the formula has the variables for on the n×n board, the best first.
pub(super) fn codes(
    cnf: &Cnf,
    used: &Used,
    commented: &[Map],
    n: u32,
    stop: &Stop,
) -> Result<Vec<Coded>> {
    let mut found = Vec::new();
    if !codes::SIZES.contains(&n) {
        return Ok(found);
    }
    let mut pairs = vec![[0, 1], [n - 2, n - 1], [0, 2], [n - 3, n - 1], [n / 2 - 1, n / 2]];
    pairs.push(if n > 4 { [1, n - 1] } else { [0, 3] });
    for (width, codes) in codes::by_width(n) {
        for units in codes::numberings(n as usize, width, codes[0], cnf, used, commented) {
            let mut tallies = vec![Tally::default(); codes.len()];
            let in_clauses = units.iter().flatten().filter(|&&it| used.place(it).is_some()).count();
            let has_helpers = in_clauses < used.variables.len();
            let mut aliases = Vec::new();
            for (done, &pair) in pairs.iter().enumerate() {
                if done == 2
                    && tallies.iter().all(|it| it.agreement().max(it.by_columns()) <= HOPELESS)
                {
                    break;
                }
                let mut probe = Probe::new(cnf, used, &units, pair);
                for (&code, tally) in codes.iter().zip(&mut tallies) {
                    probe.tally(code, tally, stop)?;
                    if pair == pairs[0] {
                        aliases.push(probe.aliases(code));
                    }
                }
            }
            for ((&code, tally), aliases) in codes.iter().zip(tallies).zip(aliases) {
                found.push(Coded { code, units: units.clone(), aliases, tally, has_helpers });
            }
        }
    }
    found.sort_by(|a, b| b.agreement().total_cmp(&a.agreement()));
    Ok(found)
}

/// The kinds of two queens. Those in one column also count as attacking.
const PEACEFUL: usize = 0;
const ATTACKING: usize = 1;
const IN_ONE_COLUMN: usize = 2;

#[derive(Clone, Copy, Default)]
struct Tally {
    tried: [u32; 3],
    refuted: [u32; 3],
    /// The pairs of units on which the conflicts are not just the attacks.
    faulty_pairs: u32,
}

impl Tally {
    fn add(&mut self, kind: usize, is_refuted: bool) {
        self.tried[kind] += 1;
        self.refuted[kind] += u32::from(is_refuted);
    }

    fn share(self, kind: usize) -> f64 {
        f64::from(self.refuted[kind]) / f64::from(self.tried[kind].max(1))
    }

    fn agreement(self) -> f64 {
        self.share(ATTACKING) - self.share(PEACEFUL)
    }

    fn by_columns(self) -> f64 {
        self.share(IN_ONE_COLUMN) - self.share(PEACEFUL)
    }
}

/// The clauses about two units, over the places of the variables that are used.
struct Probe<'a> {
    propagator: Propagator,
    units: &'a Units,
    pair: [u32; 2],
    used: &'a Used,
}

impl<'a> Probe<'a> {
    /// Clauses about one unit alone are left out, since a given queen would refute all others in its row.
    fn new(cnf: &Cnf, used: &'a Used, units: &'a Units, pair: [u32; 2]) -> Self {
        let mut unit_of = vec![None; used.variables.len()];
        for (number, unit) in (0..).zip(units) {
            for place in unit.iter().filter_map(|&variable| used.place(variable)) {
                unit_of[place] = Some(number);
            }
        }
        let mut kept = ClauseList::default();
        for clause in cnf.clauses() {
            let literals = clause.iter().filter_map(|&literal| used.renamed(literal));
            let owners = literals.clone().map(|literal| unit_of[literal.index()]);
            let is_of_one = |unit: u32| owners.clone().all(|owner| owner == Some(unit));
            if owners.clone().flatten().all(|owner| pair.contains(&owner))
                && !pair.into_iter().any(is_of_one)
            {
                kept.push(literals, 0);
            }
        }
        Self { propagator: Propagator::new(unit_of.len(), kept.iter()), units, pair, used }
    }

    fn refutes(&mut self, code: Code, squares: [Square; 2]) -> bool {
        let mut literals: Vec<Lit> = Vec::new();
        for (unit, square) in self.pair.into_iter().zip(squares) {
            let spelled = code.spell(&self.units[unit as usize], square);
            literals.extend(spelled.into_iter().filter_map(|it| self.used.renamed(it)));
        }
        !self.propagator.assume(&literals)
    }

    fn tally(&mut self, code: Code, tally: &mut Tally, stop: &Stop) -> Result<()> {
        let n = self.units.len() as u32;
        let [firsts, seconds]: [Vec<_>; 2] = self.pair.map(|unit| match code {
            Code::Lines => Shape::from(n.min(CORNER)).squares().collect(),
            _ => {
                let is_at_an_end = |col: &u32| *col.min(&(n - 1 - col)) < MOST_COLUMNS / 2;
                (0..n).filter(is_at_an_end).map(|col| Square::new(unit, col)).collect()
            }
        });
        let mut is_faulty = false;
        for &first in &firsts {
            stop.check()?;
            for &second in &seconds {
                // The queens may be put in order, which forbids two squares to them one way round.
                let is_refuted = self.refutes(code, [first, second])
                    && (!matches!(code, Code::Lines) || self.refutes(code, [second, first]));
                let attacks = first == second || first.sees(second);
                tally.add(if attacks { ATTACKING } else { PEACEFUL }, is_refuted);
                if first.col == second.col {
                    tally.add(IN_ONE_COLUMN, is_refuted);
                }
                is_faulty |= attacks != is_refuted;
            }
        }
        tally.faulty_pairs += u32::from(is_faulty);
        Ok(())
    }

    /// A log encoding need not forbid a number past the last column: it may let that stand for a column too.
    /// Then the clauses treat the two alike.
    fn aliases(&mut self, code: Code) -> Vec<(u32, u32)> {
        let Code::Log { .. } = code else { return Vec::new() };
        let (n, [one, other]) = (self.units.len() as u32, self.pair);
        let mut conflicts: Vec<Vec<bool>> = Vec::new();
        for number in 0..1 << self.units[0].len() {
            let squares = (0..n).map(|col| [Square::new(one, number), Square::new(other, col)]);
            conflicts.push(squares.map(|squares| self.refutes(code, squares)).collect());
        }
        let mut aliases = Vec::new();
        for (number, own) in (0..).zip(&conflicts).skip(n as usize) {
            let alike: Vec<_> = (0..n).filter(|&col| conflicts[col as usize] == *own).collect();
            if let [col] = alike[..]
                && own[col as usize]
                && own.contains(&false)
            {
                aliases.push((number, col));
            }
        }
        aliases
    }
}
