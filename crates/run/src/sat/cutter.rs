//! Decides the squares of someone's own formula, row by row, and says what is left of its clauses.

use std::ops::ControlFlow;

use nq_sat_board::{Direction, Square};
use nq_sat_encode::{ClauseList, Formula, Lit, Numbering, Var};

use super::Propagator;
use super::masks::Masks;
use super::values::Values;
use crate::Result;
use crate::task::Task;

pub(super) struct Piece {
    /// What is left of the clauses, with no variable that has a value.
    pub(super) formula: Formula,
    /// Those that stand, the givens among them.
    pub(super) queens: Vec<Square>,
}

/// A piece, with values for some more of its variables.
pub(super) struct Cutter<'a, V = Propagator> {
    pub(super) task: &'a Task<'a>,
    piece: &'a Piece,
    clauses: &'a ClauseList,
    squares: Vec<(Square, Var)>,
    rows: Vec<Vec<Lit>>,
    values: V,
}

impl<'a> Cutter<'a> {
    /// `None` if propagation refutes the piece.
    pub(super) fn of(piece: &'a Piece, task: &'a Task) -> Option<Self> {
        let (clauses, numbering) = (piece.formula.list()?, piece.formula.numbering());
        let mut values = Propagator::new(piece.formula.size().variables as usize, clauses.iter());
        let squares = numbering.variables().filter_map(|it| Some((numbering.square(it)?, it)));
        let (squares, rows) = (squares.collect(), numbering.lines(Direction::Row).collect());
        values.assume(&[]).then_some(Self { task, piece, clauses, squares, rows, values })
    }

    /// The same on masks, which are several times as fast, if the piece is small enough for them.
    pub(super) fn on_masks(&self) -> Option<Cutter<'a, Masks>> {
        let variables = self.piece.formula.size().variables as usize;
        let values = Masks::new(variables, self.clauses, &self.rows)?;
        let (squares, rows) = (self.squares.clone(), self.rows.clone());
        Some(Cutter {
            task: self.task,
            piece: self.piece,
            clauses: self.clauses,
            squares,
            rows,
            values,
        })
    }
}

impl<V: Values> Cutter<'_, V> {
    /// The open squares of the row that has the fewest, if any has one.
    pub(super) fn row_to_cut(&self) -> Option<Vec<Lit>> {
        let sizes =
            self.rows.iter().enumerate().map(|(place, row)| (self.values.open_in(place, row), row));
        let (size, row) = sizes.filter(|&(size, _)| size > 0).min_by_key(|(size, _)| *size)?;
        let is_open =
            |&&square: &&Lit| !self.values.implies(square) && !self.values.implies(!square);
        let mut open = Vec::with_capacity(size);
        open.extend(row.iter().filter(is_open));
        Some(open)
    }

    /// Once every square has its value: the queens, if the helpers soon get values too and the board is a
    /// solution. Anything else is left to a solver, which also shows a model that is not a solution.
    pub(super) fn solution(&mut self) -> Option<Vec<Square>> {
        let before = self.values.mark();
        let is_model = self.values.completes();
        self.values.undo_to(before);
        let mut queens = self.piece.queens.clone();
        queens.extend(
            self.squares
                .iter()
                .filter(|(_, it)| self.values.implies(it.positive()))
                .map(|&(square, _)| square),
        );
        let solution = self.task.puzzle.verify(&queens).ok().filter(|_| is_model)?;
        Some(solution.queens().collect())
    }

    /// One part for each square on which a row has its first queen, and one in which it has none.
    pub(super) fn each_part(
        &mut self,
        row: &[Lit],
        mut visit: impl FnMut(&mut Self) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        for &queen in row {
            let before = self.values.mark();
            if self.values.add(queen) && visit(self)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.values.undo_to(before);
            if !self.values.add(!queen) {
                return Ok(ControlFlow::Continue(()));
            }
        }
        visit(self)
    }

    /// The piece under these values, with its variables numbered anew.
    pub(super) fn rest(&self) -> Result<Piece> {
        let mut renamed = vec![None; self.piece.formula.size().variables as usize];
        let (values, mut queens, mut open) = (&self.values, self.piece.queens.clone(), Vec::new());
        for &(square, variable) in &self.squares {
            if values.implies(variable.positive()) {
                queens.push(square);
            } else if !values.implies(variable.negative()) {
                let name = Var::from_index(open.len());
                renamed[variable.index()] = Some(name);
                open.push((square, name));
            }
        }
        let (mut left, mut variables) = (ClauseList::default(), open.len());
        for clause in self.clauses.iter() {
            if clause.iter().any(|&literal| values.implies(literal)) {
                continue;
            }
            for &literal in clause.iter().filter(|&&literal| !values.implies(!literal)) {
                let name = renamed[literal.index()].get_or_insert_with(|| {
                    variables += 1;
                    Var::from_index(variables - 1)
                });
                left.add(name.lit(literal.is_positive()));
            }
            left.close(0);
        }
        let numbering = Numbering::mapped(self.task.puzzle.shape(), open);
        Ok(Piece { formula: Formula::of_list(numbering, left)?, queens })
    }
}
