//! What never changes during a search: the rows that need a queen, and the squares that may have one.

use nq_sat_board::{Classic, Col, Reduction, Row, Square};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg64Mcg;

pub(crate) type Random = Pcg64Mcg;

/// So many random columns are tried before a row's open squares are listed.
const BLIND_TRIES: usize = 16;

/// The squares that givens attack count as blocked, so the givens take no part in the search.
#[derive(Debug)]
pub(crate) struct Ground<'a> {
    pub(crate) puzzle: Classic<'a>,
    pub(crate) start: Reduction<'a>,
    /// The rows without a given. Queen i stays in the i-th.
    pub(crate) rows: Vec<Row>,
    pub(crate) cols: Vec<Col>,
    pub(crate) is_bare: bool,
}

impl<'a> Ground<'a> {
    pub(crate) fn new(puzzle: Classic<'a>) -> Self {
        let start = Reduction::new(puzzle);
        let is_bare = puzzle.is_empty();
        Self { puzzle, rows: start.rows().collect(), cols: start.cols().collect(), start, is_bare }
    }

    #[inline]
    pub(crate) fn square(&self, queen: usize, col: Col) -> Square {
        Square { row: self.rows[queen], col }
    }

    #[inline]
    pub(crate) fn is_open(&self, queen: usize, col: Col) -> bool {
        self.is_bare || self.start.is_open(self.square(queen, col))
    }

    pub(crate) fn open_cols(&self, queen: usize) -> impl Iterator<Item = Col> {
        self.cols.iter().copied().filter(move |&col| self.is_open(queen, col))
    }

    /// The queen's row must have an open square.
    pub(crate) fn random_open_col(&self, queen: usize, random: &mut Random) -> Col {
        let mut blind = (0..BLIND_TRIES).filter_map(|_| self.cols.choose(random).copied());
        let found = blind.find(|&col| self.is_open(queen, col));
        let found = found.or_else(|| self.open_cols(queen).choose(random));
        found.expect("every row has an open square")
    }
}
