//! Rows and columns with so few open squares that guesses would take them all.
//!
//! They get their queens first, from a formula that asks nothing of the other lines. Every solution
//! satisfies it, so if it has no model, the puzzle has no solution.

use std::collections::BTreeMap;

use nq_sat_board::{Classic, Col, Direction, OpenSquares, Reduction, Row, Square};
use nq_sat_encode::{Amo, ClauseSink, Size};

use crate::{Effort, Result, Settings, Varisat};

/// The formula takes lines, the tightest first, up to this many squares.
const MOST_SQUARES: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Row(Row),
    Col(Col),
}

pub(super) struct TightLines {
    n: u32,
    /// The squares of each that the givens leave open.
    lines: BTreeMap<Line, Vec<Square>>,
}

impl TightLines {
    /// Starts with the lines that are mostly blocked.
    pub(super) fn new(puzzle: Classic, start: &Reduction) -> Self {
        let mut this = Self { n: puzzle.n(), lines: BTreeMap::new() };
        let most = (puzzle.open_rows() as usize * 9).div_ceil(10).max(1);
        let blocked = puzzle.blocked().iter();
        let mut lines: Vec<_> =
            blocked.flat_map(|square| [Line::Row(square.row), Line::Col(square.col)]).collect();
        lines.sort_unstable();
        let needs_queen = |line: &Line| match *line {
            Line::Row(row) => start.rows().any(|open| open == row),
            Line::Col(col) => start.cols().any(|open| open == col),
        };
        let crowded =
            lines.chunk_by(|a, b| a == b).filter(|same| same.len() >= most).map(|same| same[0]);
        crowded.filter(needs_queen).for_each(|line| this.add(start, line));
        this
    }

    fn add(&mut self, start: &Reduction, line: Line) {
        let mut squares: Vec<_> = match line {
            Line::Row(row) => start.cols().map(|col| Square { row, col }).collect(),
            Line::Col(col) => start.rows().map(|row| Square { row, col }).collect(),
        };
        squares.retain(|&square| start.is_open(square));
        if squares.len() <= MOST_SQUARES {
            squares.shrink_to_fit();
            self.lines.insert(line, squares);
        }
    }

    pub(super) fn add_rows(&mut self, start: &Reduction, rows: &[Row]) {
        rows.iter().for_each(|&row| self.add(start, Line::Row(row)));
    }

    /// Adds the lines that guesses have left without a square, and says whether there were any.
    pub(super) fn add_dead_lines(&mut self, start: &Reduction, rest: &OpenSquares) -> bool {
        let mut alive: Vec<_> = rest.squares().iter().map(|square| square.col).collect();
        alive.sort_unstable();
        let rows =
            rest.rows().iter().filter(|&&row| rest.in_row(row).is_empty()).copied().map(Line::Row);
        let cols = rest.cols().iter().filter(|col| alive.binary_search(col).is_err());
        let cols = cols.copied().map(Line::Col);
        rows.chain(cols).map(|line| self.add(start, line)).count() > 0
    }

    /// Queens for the tight lines, or `None` if they cannot all have one.
    pub(super) fn place(&self, settings: &Settings) -> Result<Option<Vec<Square>>> {
        let mut lines: Vec<_> = self.lines.values().collect();
        lines.sort_by_key(|squares| squares.len());
        let mut total = 0;
        lines.retain(|squares| {
            total += squares.len();
            total <= MOST_SQUARES
        });
        if lines.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let mut solver = Varisat::new(Size::default(), &settings.stop, Effort::of(settings))?;
        let mut queen_on = BTreeMap::new();
        for squares in lines {
            let line = squares
                .iter()
                .map(|&square| *queen_on.entry(square).or_insert_with(|| solver.new_variable()));
            let line: Vec<_> = line.collect();
            solver.clause(&line);
        }
        for direction in Direction::ALL {
            let mut lines = BTreeMap::<_, Vec<_>>::new();
            for (square, &queen) in &queen_on {
                lines.entry(square.line(direction, self.n)).or_default().push(queen);
            }
            lines.values().for_each(|line| Amo::PRODUCT.encode(line, &mut solver));
        }
        settings.monitor.add("solver calls", 1);
        Ok(solver.solve(&[])?.then(|| {
            let model = solver.true_variables();
            queen_on.retain(|_, queen| model.binary_search(&queen.var()).is_ok());
            queen_on.into_keys().collect()
        }))
    }
}
