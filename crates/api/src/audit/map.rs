//! Which variable of someone's formula is which square.

use std::collections::{HashMap, HashSet};
use std::fmt;

use nq_sat_board::{Puzzle, Shape, Square, Symmetry};
use nq_sat_encode::{MAX_VARIABLES, Numbering, Size, Var};
use nq_sat_run::{Result, Varisat};

/// A numbering of the squares. It displays as the rule that it follows, or else as its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    shape: Shape,
    /// Sorted by square.
    pub(super) variables: Vec<(Square, Var)>,
    /// Queens that have no variable. Any other square without one is empty.
    pub(super) fixed: Vec<Square>,
    pub(super) source: Source,
}

/// Where a [`Map`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The caller.
    Given,
    /// The header that `encode` wrote.
    Header,
    /// Comments that name squares.
    Comments,
    /// The numbers of the variables, in their order.
    Numbers,
    /// The order of the at-least-one clauses.
    Clauses,
}

impl Map {
    /// From the variable of each square, row by row. `None` unless each square has its own.
    pub(super) fn grid(
        shape: Shape,
        numbers: impl IntoIterator<Item = u64>,
        source: Source,
    ) -> Option<Self> {
        let variable = |number| {
            (1..=MAX_VARIABLES).contains(&number).then(|| Var::from_dimacs(number as isize))
        };
        let variables = numbers.into_iter().map(variable).collect::<Option<Vec<_>>>()?;
        let squares = shape.area();
        if variables.len() != squares || variables.iter().collect::<HashSet<_>>().len() != squares {
            return None;
        }
        let variables = shape.squares().zip(variables).collect();
        Some(Self { shape, variables, fixed: Vec::new(), source })
    }

    /// Square (r, c), from 1, is variable (r − 1)·n + c.
    pub(super) fn plain(puzzle: &Puzzle) -> Result<Self> {
        let numbering = Numbering::new(puzzle, false)?;
        Self::ours(puzzle, &numbering, Source::Numbers)
    }

    pub(super) fn ours(puzzle: &Puzzle, numbering: &Numbering, source: Source) -> Result<Self> {
        // The soundness check adds a variable and a clause for each square of each line.
        let squares = numbering.squares() as u64;
        Varisat::check_memory(Size { variables: 5 * squares, clauses: 8 * squares })?;
        let variables =
            numbering.variables().filter_map(|it| Some((numbering.square(it)?, it))).collect();
        let fixed = puzzle.givens().iter().copied().filter(|&it| numbering.queen_on(it).is_none());
        Ok(Self { shape: puzzle.shape(), variables, fixed: fixed.collect(), source })
    }

    /// The size of the board, or the height of a rectangle.
    pub(crate) fn n(&self) -> u32 {
        self.shape.height
    }

    /// The size of the board.
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// Where it comes from.
    pub(crate) fn source(&self) -> Source {
        self.source
    }

    /// The square of each variable that has one.
    pub(crate) fn squares(&self) -> HashMap<Var, Square> {
        self.variables.iter().map(|&(square, variable)| (variable, square)).collect()
    }

    /// The same numbers on a board that is turned or reflected.
    pub(super) fn image(&self, symmetry: Symmetry) -> Self {
        self.moved(self.shape, |square| self.shape.image(square, symmetry))
    }

    /// The same numbers with rows for columns, which makes another rectangle.
    pub(super) fn transposed(&self) -> Self {
        let shape = Shape { height: self.shape.width, width: self.shape.height };
        self.moved(shape, |square| Square::new(square.col.0, square.row.0))
    }

    fn moved(&self, shape: Shape, to: impl Fn(Square) -> Square) -> Self {
        let mut variables: Vec<_> = self.variables.iter().map(|&(it, var)| (to(it), var)).collect();
        variables.sort_unstable();
        Self { shape, variables, fixed: Vec::new(), source: self.source }
    }

    /// Whether square (r, c), from 1, is variable (r − 1)·n + c.
    pub(crate) fn is_plain(&self) -> bool {
        let width = i64::from(self.shape.width);
        self.affine() == Some([width, 1, -width])
    }

    /// a, b and d, if square (row, column), from 1, is variable a·row + b·column + d.
    pub(super) fn affine(&self) -> Option<[i64; 3]> {
        let (n, squares) = (self.shape.width as usize, self.shape.area());
        if self.variables.len() != squares {
            return None;
        }
        let number = |index: usize| self.variables[index].1.to_dimacs() as i64;
        let b = if n > 1 { number(1) - number(0) } else { 1 };
        let a = if squares > n { number(n) - number(0) } else { b * n as i64 };
        let follows =
            |index| number(index) == number(0) + a * (index / n) as i64 + b * (index % n) as i64;
        (0..squares).all(follows).then(|| [a, b, number(0) - a - b])
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some([a, b, d]) = self.affine() else {
            return f.write_str(match self.source {
                Source::Given => "as the map says",
                Source::Header => "the open squares in order, as the header says",
                Source::Comments => "as the comments say",
                Source::Numbers => "the variables in order, row by row",
                Source::Clauses => "in the order of the at-least-one clauses",
            });
        };
        // What is added comes first, so that the text starts with no sign.
        let mut terms = [(a, "row"), (b, "column"), (d, "")];
        terms.sort_by_key(|&(factor, _)| factor < 0);
        for (i, (factor, name)) in terms.into_iter().filter(|term| term.0 != 0).enumerate() {
            if i > 0 {
                f.write_str(if factor < 0 { " - " } else { " + " })?;
            }
            match (factor.abs(), name) {
                (number, "") => write!(f, "{number}")?,
                (1, _) => f.write_str(name)?,
                (number, _) => write!(f, "{number} * {name}")?,
            }
        }
        Ok(())
    }
}
