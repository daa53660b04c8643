//! Which variable of someone's formula is which square.

use std::collections::{HashMap, HashSet};
use std::fmt;

use nq_sat_board::{Puzzle, Square, Symmetry};
use nq_sat_encode::{MAX_VARIABLES, Numbering, Size, Var};
use nq_sat_rules::Shape;
use nq_sat_run::Varisat;

use crate::ask::Result;

/// A numbering of the squares. It displays as the rule that it follows, or else as its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    n: u32,
    /// Sorted by square.
    pub(super) variables: Vec<(Square, Var)>,
    /// Queens that have no variable. Any other square without one is empty.
    pub(super) fixed: Vec<Square>,
    pub(super) source: Source,
}

/// Where a [`Map`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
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
    /// From the variable of each square, row by row. `None` unless they are n² different variables.
    pub(super) fn grid(
        n: u32,
        numbers: impl IntoIterator<Item = u64>,
        source: Source,
    ) -> Option<Self> {
        let variable = |number| {
            (1..=MAX_VARIABLES).contains(&number).then(|| Var::from_dimacs(number as isize))
        };
        let variables = numbers.into_iter().map(variable).collect::<Option<Vec<_>>>()?;
        let squares = (n as usize).pow(2);
        if variables.len() != squares || variables.iter().collect::<HashSet<_>>().len() != squares {
            return None;
        }
        let variables = Shape::from(n).squares().zip(variables).collect();
        Some(Self { n, variables, fixed: Vec::new(), source })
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
        let variables = (0..numbering.squares()).map(Var::from_index);
        let variables = variables.filter_map(|it| Some((numbering.square(it)?, it))).collect();
        let fixed = if numbering.has_every_square() { &[] } else { puzzle.givens() };
        Ok(Self { n: puzzle.n(), variables, fixed: fixed.to_vec(), source })
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// Where it comes from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// The square of each variable that has one.
    pub fn squares(&self) -> HashMap<Var, Square> {
        self.variables.iter().map(|&(square, variable)| (variable, square)).collect()
    }

    /// The same numbers on a board that is turned or reflected.
    pub(super) fn image(&self, symmetry: Symmetry) -> Self {
        let moved = self.variables.iter().map(|&(square, it)| (symmetry.apply(square, self.n), it));
        let mut variables: Vec<_> = moved.collect();
        variables.sort_unstable();
        Self { variables, fixed: Vec::new(), ..*self }
    }

    /// Whether square (r, c), from 1, is variable (r − 1)·n + c.
    pub fn is_plain(&self) -> bool {
        self.affine() == Some([self.n.into(), 1, -i64::from(self.n)])
    }

    /// a, b and d, if square (row, column), from 1, is variable a·row + b·column + d.
    pub(super) fn affine(&self) -> Option<[i64; 3]> {
        let n = self.n as usize;
        let number = |index: usize| self.variables[index].1.to_dimacs() as i64;
        let [a, b] = match n {
            _ if self.variables.len() != n * n => return None,
            1 => [1, 1],
            _ => [n, 1].map(|next| number(next) - number(0)),
        };
        let follows =
            |index| number(index) == number(0) + a * (index / n) as i64 + b * (index % n) as i64;
        (0..n * n).all(follows).then(|| [a, b, number(0) - a - b])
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
