//! Which values of someone's variables put a queen on each square.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use nq_sat_board::{Puzzle, Shape, Square, Symmetry};
use nq_sat_encode::{ClauseList, Layout, Lit, MAX_VARIABLES, Numbering, Role, Size, Term, Var};
use nq_sat_run::{Result, Varisat};

pub(super) const AS_THE_MAP_SAYS: &str = "as the map says";

/// A numbering of the squares, or a layout. It displays as the rule that it follows, or else as its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    shape: Shape,
    /// The literal that puts a queen on each square, sorted by square. No two have the same variable.
    pub(super) queens: Vec<(Square, Lit)>,
    /// Stands in for those where the squares have no variables of their own.
    pub(crate) layout: Option<Arc<Layout>>,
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
    /// Which squares the clauses keep apart.
    Structure,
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
        Some(Self::direct(shape, variables.into_iter().map(Var::positive), source))
    }

    /// From the literal of each square, row by row.
    pub(super) fn direct(shape: Shape, queens: impl Iterator<Item = Lit>, source: Source) -> Self {
        let queens = shape.squares().zip(queens).collect();
        Self { shape, queens, layout: None, fixed: Vec::new(), source }
    }

    pub(super) fn laid_out(layout: Arc<Layout>, source: Source) -> Self {
        let shape = layout.shape();
        let queens = Vec::from_iter(shape.squares().filter_map(|square| layout.queen_on(square)));
        if queens.len() == shape.area() && layout.variables().len() == shape.area() {
            return Self::direct(shape, queens.into_iter(), source);
        }
        Self { shape, queens: Vec::new(), layout: Some(layout), fixed: Vec::new(), source }
    }

    /// Square (r, c), from 1, is variable (r − 1)·n + c.
    pub(super) fn plain(puzzle: &Puzzle) -> Result<Self> {
        let numbering = Numbering::new(puzzle, false)?;
        Self::ours(puzzle, &numbering, Source::Numbers)
    }

    pub(super) fn ours(puzzle: &Puzzle, numbering: &Numbering, source: Source) -> Result<Self> {
        check_room(numbering.squares() as u64)?;
        if let Some(layout) = numbering.layout() {
            return Ok(Self::laid_out(layout.clone(), source));
        }
        let queens = numbering
            .variables()
            .filter_map(|it| Some((numbering.square(it)?, it.positive())))
            .collect();
        let fixed = puzzle.givens().iter().copied().filter(|&it| numbering.queen_on(it).is_none());
        Ok(Self { shape: puzzle.shape(), queens, layout: None, fixed: fixed.collect(), source })
    }

    /// The size of the board, or the height of a rectangle.
    pub(crate) fn n(&self) -> u32 {
        self.shape.height
    }

    /// The size of the board.
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// The square of each literal that puts a queen there all by itself.
    pub(super) fn squares(&self) -> HashMap<Lit, Square> {
        self.queens.iter().map(|&(square, queen)| (queen, square)).collect()
    }

    /// Whether a map, a header or comments state it.
    pub(super) fn is_stated(&self) -> bool {
        matches!(self.source, Source::Given | Source::Header | Source::Comments)
    }

    fn has_negations(&self) -> bool {
        self.queens.iter().any(|(_, queen)| queen.is_negative())
    }

    /// Whether true means empty on every square.
    pub(super) fn is_negated(&self) -> bool {
        !self.queens.is_empty() && self.queens.iter().all(|(_, queen)| queen.is_negative())
    }

    /// The name of its layout.
    pub(crate) fn kind(&self) -> &'static str {
        match &self.layout {
            Some(layout) => layout.name,
            None if self.is_negated() => "negated",
            None if self.has_negations() && self.source == Source::Given => "map",
            None => "direct",
        }
    }

    /// The numbering as the solvers take it.
    pub(crate) fn numbering(&self) -> Numbering {
        if let Some(layout) = &self.layout {
            return Numbering::laid_out(layout.clone());
        }
        if !self.has_negations() {
            return Numbering::mapped(
                self.shape,
                self.queens.iter().map(|&(square, it)| (square, it.var())).collect(),
            );
        }
        let terms: Vec<Vec<Term>> =
            self.queens.iter().map(|&(_, queen)| vec![vec![queen]]).collect();
        let role = |&(square, queen): &(Square, Lit)| {
            (
                queen.var(),
                if queen.is_positive() { Role::Queen(square) } else { Role::Empty(square) },
            )
        };
        let roles = self.queens.iter().map(role).collect();
        Numbering::laid_out(Arc::new(Layout::new(
            self.kind(),
            self.to_string(),
            self.shape,
            terms,
            roles,
        )))
    }

    /// The squares that the clauses state to have a queen, and those that they state to have none.
    pub(super) fn stated(&self, clauses: &ClauseList) -> [Vec<Square>; 2] {
        if let Some(layout) = &self.layout {
            return layout.stated(clauses);
        }
        let squares = self.squares();
        let units = clauses.iter().filter(|clause| clause.len() == 1);
        [false, true].map(|is_empty| {
            units.clone().filter_map(|unit| squares.get(&(unit[0] ^ is_empty))).copied().collect()
        })
    }

    /// The same numbers on a board that is turned or reflected.
    pub(super) fn image(&self, symmetry: Symmetry) -> Self {
        match &self.layout {
            Some(layout) => Self::laid_out(Arc::new(layout.image(symmetry)), self.source),
            None => self.moved(self.shape, |square| self.shape.image(square, symmetry)),
        }
    }

    /// The same variables with the opposite meaning.
    pub(super) fn negated(&self) -> Self {
        let queens = self.queens.iter().map(|&(square, queen)| (square, !queen)).collect();
        Self { queens, ..self.clone() }
    }

    /// The same numbers with rows for columns, which makes another rectangle.
    pub(super) fn transposed(&self) -> Self {
        let shape = Shape { height: self.shape.width, width: self.shape.height };
        self.moved(shape, |square| Square::new(square.col.0, square.row.0))
    }

    fn moved(&self, shape: Shape, to: impl Fn(Square) -> Square) -> Self {
        let mut queens: Vec<_> = self.queens.iter().map(|&(it, queen)| (to(it), queen)).collect();
        queens.sort_unstable();
        Self { shape, queens, layout: None, fixed: Vec::new(), source: self.source }
    }

    /// Whether square (r, c), from 1, is variable (r − 1)·n + c.
    pub(crate) fn is_plain(&self) -> bool {
        let width = i64::from(self.shape.width);
        self.affine() == Some([width, 1, -width]) && !self.has_negations()
    }

    /// a, b and d, if square (row, column), from 1, is variable a·row + b·column + d.
    pub(super) fn affine(&self) -> Option<[i64; 3]> {
        let (n, squares) = (self.shape.width as usize, self.shape.area());
        if self.queens.len() != squares {
            return None;
        }
        let number = |index: usize| self.queens[index].1.var().to_dimacs() as i64;
        let b = if n > 1 { number(1) - number(0) } else { 1 };
        let a = if squares > n { number(n) - number(0) } else { b * n as i64 };
        let follows =
            |index| number(index) == number(0) + a * (index / n) as i64 + b * (index % n) as i64;
        (0..squares).all(follows).then(|| [a, b, number(0) - a - b])
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(layout) = &self.layout {
            return f.write_str(&layout.words);
        }
        self.write_rule(f)?;
        if self.is_negated() {
            f.write_str(", where true means empty")?;
        }
        Ok(())
    }
}

impl Map {
    fn write_rule(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some([a, b, d]) = self.affine() else {
            return f.write_str(match self.source {
                Source::Given => AS_THE_MAP_SAYS,
                Source::Header => "the open squares in order, as the header says",
                Source::Comments => "as the comments say",
                Source::Numbers => "the variables in order, row by row",
                Source::Clauses => "in the order of the at-least-one clauses",
                Source::Structure => "in no order, as the clauses between the squares show",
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

/// Refuses a board whose audit would not fit, whatever its formula is.
pub(crate) fn check_room(squares: u64) -> Result<()> {
    Size { variables: squares, clauses: 0 }.checked()?;
    // The soundness check adds a variable and a clause for each square of each line.
    Varisat::check_memory(Size { variables: 5 * squares, clauses: 8 * squares })
}
