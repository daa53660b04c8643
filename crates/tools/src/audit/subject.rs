//! What every step of an audit works on: the formula, renumbered so that the squares come first.

use nq_sat_board::{Direction, Puzzle, Square, ensure_memory};
use nq_sat_encode::{Lit, Var};
use nq_sat_run::Settings;

use super::used::Used;
use super::{Cnf, Map};
use crate::ask::Result;

/// The copy, and two entries in the lists of a propagator.
const BYTES_PER_LITERAL: u64 = 16;

pub(super) struct Subject<'a> {
    pub(super) cnf: &'a Cnf,
    pub(super) puzzle: &'a Puzzle,
    /// The square of each of the first variables, sorted. The rest are helpers.
    pub(super) squares: Vec<Square>,
    pub(super) variables: usize,
    /// Whether the file has a variable that is no square and in no clause.
    pub(super) has_idle_variables: bool,
    literals: Vec<Lit>,
    /// The queens that the numbering fixes, each a unit clause after the file's.
    pub(super) fixed: Vec<Lit>,
    pub(super) settings: &'a Settings,
}

/// The squares of one line that have variables.
pub(super) type Line = Vec<Lit>;

impl<'a> Subject<'a> {
    pub(super) fn new(
        cnf: &'a Cnf,
        used: &Used,
        map: &Map,
        puzzle: &'a Puzzle,
        settings: &'a Settings,
    ) -> Result<Self> {
        settings.stop.check()?;
        ensure_memory(BYTES_PER_LITERAL * cnf.all_literals().len() as u64, "the audit")?;
        let mut squares: Vec<_> = map.variables.iter().map(|&(square, _)| square).collect();
        squares.extend(&map.fixed);
        squares.sort_unstable();
        let own = |square: &Square| Var::from_index(squares.partition_point(|it| it < square));
        let mut renamed = vec![None; used.variables.len()];
        for (square, variable) in &map.variables {
            if let Some(place) = used.place(*variable) {
                renamed[place] = Some(own(square));
            }
        }
        let mut helpers = (squares.len()..).map(Var::from_index);
        let renamed: Vec<_> =
            renamed.into_iter().filter_map(|it| it.or_else(|| helpers.next())).collect();
        let variables = helpers.next().map_or(0, Var::index);
        let rename =
            |literal: &Lit| Some(renamed[used.place(literal.var())?].lit(literal.is_positive()));
        let mut literals = Vec::with_capacity(cnf.all_literals().len());
        literals.extend(cnf.all_literals().iter().filter_map(rename));
        let has_idle_variables = cnf.variables() > variables - map.fixed.len();
        let fixed = map.fixed.iter().map(|queen| own(queen).positive()).collect();
        Ok(Self { cnf, puzzle, squares, variables, has_idle_variables, literals, fixed, settings })
    }

    pub(super) fn n(&self) -> u32 {
        self.puzzle.n()
    }

    /// The file's clauses, in its order.
    pub(super) fn clauses_of_file(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        (0..self.cnf.len()).map(|index| &self.literals[self.cnf.span(index)])
    }

    pub(super) fn clauses(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        self.clauses_of_file().chain(self.fixed.chunks(1))
    }

    #[inline]
    pub(super) fn square(&self, literal: Lit) -> Option<Square> {
        self.squares.get(literal.index()).copied()
    }

    pub(super) fn queen_on(&self, square: Square) -> Option<Lit> {
        self.squares.binary_search(&square).ok().map(|index| Lit::from_index(index, true))
    }

    /// Each square, with the literal that puts a queen on it.
    pub(super) fn queens(&self) -> impl Iterator<Item = (Lit, Square)> {
        (0..).map(|index| Lit::from_index(index, true)).zip(self.squares.iter().copied())
    }

    /// Every line of a direction, by its number.
    pub(super) fn lines(&self, direction: Direction) -> Vec<Line> {
        let n = self.n() as usize;
        let mut lines =
            vec![Line::new(); if direction <= Direction::Column { n } else { 2 * n - 1 }];
        self.queens()
            .for_each(|(queen, square)| lines[square.line(direction, self.n())].push(queen));
        lines
    }

    /// The directions along which these squares all lie on one line.
    pub(super) fn common_lines(
        &self,
        squares: impl Iterator<Item = Square> + Clone,
    ) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| {
            let mut lines = squares.clone().map(|square| square.line(direction, self.n()));
            lines.next().is_none_or(|first| lines.all(|line| line == first))
        })
    }
}
