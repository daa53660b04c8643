//! Which variable stands for which square.

use std::io::{self, Write};
use std::sync::Arc;

use nq_sat_board::{Direction, InNotation, Naming, OpenSquares, Puzzle, Shape, Square, System};

use crate::{Layout, Lit, Size, TooLarge, Var};

/// Past this many open rows even a board with few open squares takes too long to look through.
const MAX_COMPACT_ROWS: u32 = 1 << 15;

/// The squares that have variables, numbered row by row, with helper variables after them. Only the
/// numbering of someone's own formula has another order, or a [`Layout`] in place of such variables.
#[derive(Clone, Debug)]
pub struct Numbering(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Plain(u32),
    Compact(OpenSquares),
    /// Sorted squares of a puzzle with constraints, and whether they are the whole board.
    Listed(Shape, Vec<Square>, bool),
    /// Any variables: sorted by square, and again by variable.
    Mapped(Shape, Vec<(Square, Var)>, Vec<(Var, Square)>),
    /// No square has a variable.
    Laid(Arc<Layout>),
}

impl Numbering {
    /// The numbering of a puzzle: every square, or with `compact` only the open ones.
    ///
    /// # Errors
    /// If there are too many squares to number.
    pub fn new(puzzle: &Puzzle, compact: bool) -> Result<Self, TooLarge> {
        let Some(puzzle) = puzzle.classic() else {
            return Ok(Self::of_constraints(puzzle, compact));
        };
        let n = puzzle.n();
        if !compact || puzzle.is_empty() {
            Size::new(u64::from(n).pow(2), 0).checked()?;
            return Ok(Self(Kind::Plain(n)));
        }
        if puzzle.open_rows() > MAX_COMPACT_ROWS && puzzle.conflicts().next().is_none() {
            return Err(TooLarge::Variables);
        }
        Self::of_open(OpenSquares::of(puzzle)?)
    }

    pub(crate) fn of_open(open: OpenSquares) -> Result<Self, TooLarge> {
        Size::new(open.squares().len() as u64, 0).checked()?;
        Ok(Self(Kind::Compact(open)))
    }

    /// The same for a formula that is written from constraints.
    pub(crate) fn of_constraints(puzzle: &Puzzle, compact: bool) -> Self {
        if compact {
            Self::of_system(&System::of(puzzle))
        } else {
            Self(Kind::Listed(puzzle.shape(), puzzle.shape().squares().collect(), true))
        }
    }

    pub(crate) fn of_system(system: &System) -> Self {
        Self(Kind::Listed(system.shape, system.open.clone(), false))
    }

    /// The numbering that gives these squares these variables.
    pub fn mapped(shape: Shape, mut by_square: Vec<(Square, Var)>) -> Self {
        by_square.sort_unstable();
        let mut by_variable: Vec<_> = by_square.iter().map(|&(square, it)| (it, square)).collect();
        by_variable.sort_unstable();
        Self(Kind::Mapped(shape, by_square, by_variable))
    }

    /// The numbering of a formula whose squares follow from its variables in this way.
    pub fn laid_out(layout: Arc<Layout>) -> Self {
        Self(Kind::Laid(layout))
    }

    /// The layout, if the squares have no variables of their own.
    pub fn layout(&self) -> Option<&Arc<Layout>> {
        if let Kind::Laid(layout) = &self.0 { Some(layout) } else { None }
    }

    /// The variables that show the board: the squares, row by row, or those of the layout.
    pub fn variables(&self) -> impl Iterator<Item = Var> {
        let count = self.layout().map_or(self.squares(), |layout| layout.variables().len());
        (0..count).map(|index| match &self.0 {
            Kind::Mapped(_, by_square, _) => by_square[index].1,
            Kind::Laid(layout) => layout.variables()[index],
            _ => Var::from_index(index),
        })
    }

    /// The queens of a model, whatever rules they break.
    pub fn queens(&self, true_variables: &[Var]) -> Vec<Square> {
        match self.layout() {
            Some(layout) => layout.queens(true_variables),
            None => true_variables.iter().filter_map(|&variable| self.square(variable)).collect(),
        }
    }

    /// The number of the highest variable that shows the board, or 0.
    pub fn highest(&self) -> usize {
        match &self.0 {
            Kind::Mapped(.., by_variable) => by_variable.last().map_or(0, |it| it.0.index() + 1),
            Kind::Laid(layout) => layout.variables().last().map_or(0, |it| it.index() + 1),
            _ => self.squares(),
        }
    }

    /// A comment for each square's variable.
    pub(crate) fn write_legend(
        &self,
        comment: &str,
        prefix: &str,
        names: InNotation,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(
            out,
            "{comment} A variable is true where a queen stands. Squares are {}.",
            names.0.meaning()
        )?;
        for variable in (0..).map(Var::from_index) {
            let Some(square) = self.square(variable) else { break };
            writeln!(out, "{comment} {prefix}{variable} is square {}", names.square(square))?;
        }
        Ok(())
    }

    pub(crate) fn shape(&self) -> Shape {
        match &self.0 {
            Kind::Plain(n) => (*n).into(),
            Kind::Compact(open) => open.n().into(),
            Kind::Listed(shape, ..) | Kind::Mapped(shape, ..) => *shape,
            Kind::Laid(layout) => layout.shape(),
        }
    }

    /// How many variables are squares.
    pub fn squares(&self) -> usize {
        match &self.0 {
            Kind::Plain(n) => (*n as usize).pow(2),
            Kind::Compact(open) => open.squares().len(),
            Kind::Listed(_, squares, _) => squares.len(),
            Kind::Mapped(_, by_square, _) => by_square.len(),
            Kind::Laid(_) => 0,
        }
    }

    /// Whether givens and blocked squares have variables too.
    pub(crate) fn has_every_square(&self) -> bool {
        match &self.0 {
            Kind::Mapped(shape, by_square, _) => by_square.len() == shape.area(),
            kind => matches!(kind, Kind::Plain(_) | Kind::Listed(.., true)),
        }
    }

    /// The square of a variable, or `None` for a helper variable.
    pub fn square(&self, variable: Var) -> Option<Square> {
        let index = variable.index() as u32;
        match &self.0 {
            Kind::Plain(n) => (index / n < *n).then(|| Square::new(index / n, index % n)),
            Kind::Compact(open) => open.squares().get(variable.index()).copied(),
            Kind::Listed(_, squares, _) => squares.get(variable.index()).copied(),
            Kind::Mapped(.., by_variable) => paired_with(variable, by_variable),
            Kind::Laid(_) => None,
        }
    }

    /// The literal that puts a queen on the square, if it has a variable.
    pub fn queen_on(&self, square: Square) -> Option<Lit> {
        let (row, col) = (square.row.0, square.col.0);
        match &self.0 {
            Kind::Plain(n) => (row < *n && col < *n).then(|| queen((row * n + col) as usize)),
            Kind::Compact(open) => open.squares().binary_search(&square).ok().map(queen),
            Kind::Listed(shape, _, true) => {
                shape.contains(square).then(|| queen(shape.index(square)))
            }
            Kind::Listed(_, squares, _) => squares.binary_search(&square).ok().map(queen),
            Kind::Mapped(_, by_square, _) => paired_with(square, by_square).map(Var::positive),
            Kind::Laid(_) => None,
        }
    }

    /// The clause that forbids one board. It names only queens: a clause over a whole model,
    /// helper variables included, would let the same board come again.
    pub fn blocking_clause(&self, queens: impl IntoIterator<Item = Square>) -> Vec<Lit> {
        queens.into_iter().filter_map(|square| self.queen_on(square)).map(|lit| !lit).collect()
    }

    /// The literals of each line of one direction. Rows and columns that need a queen are there
    /// even if they have no square left.
    pub fn lines(&self, direction: Direction) -> Box<dyn Iterator<Item = Vec<Lit>> + '_> {
        match &self.0 {
            Kind::Plain(n) => {
                let lines = plain_lines(*n as usize, direction);
                Box::new(lines.map(|line| line.map(queen).collect()))
            }
            Kind::Compact(open) => {
                let mut lines = listed_lines(in_order(open.squares()), open.n(), direction);
                if direction <= Direction::Column {
                    lines.resize(open.rows().len(), Vec::new());
                }
                Box::new(lines.into_iter())
            }
            Kind::Listed(shape, squares, _) => Box::new(
                listed_lines(in_order(squares), shape.longer_side(), direction).into_iter(),
            ),
            Kind::Mapped(shape, by_square, _) => {
                let queens = by_square.iter().map(|&(square, it)| (square, it.positive()));
                Box::new(listed_lines(queens, shape.longer_side(), direction).into_iter())
            }
            Kind::Laid(_) => Box::new(std::iter::empty()),
        }
    }

    /// The length of every line of one direction, in O(n) for the plain numbering.
    pub(crate) fn lengths(&self, direction: Direction) -> Vec<u64> {
        match &self.0 {
            Kind::Plain(n) => {
                plain_lines(*n as usize, direction).map(|line| line.len() as u64).collect()
            }
            _ => self.lines(direction).map(|line| line.len() as u64).collect(),
        }
    }
}

fn queen(index: usize) -> Lit {
    Lit::from_index(index, true)
}

fn plain_lines(
    n: usize,
    direction: Direction,
) -> impl Iterator<Item = impl ExactSizeIterator<Item = usize>> {
    let count = if direction <= Direction::Column { n } else { 2 * n - 1 };
    (0..count).map(move |line| {
        let top = line.saturating_sub(n - 1);
        let diagonal = n - line.abs_diff(n - 1);
        let (first, step, length) = match direction {
            Direction::Row => (line * n, 1, n),
            Direction::Column => (line, n, n),
            Direction::Falling => (top * n + (top + n - 1 - line), n + 1, diagonal),
            Direction::Rising => (top * n + (line - top), n - 1, diagonal),
        };
        (0..length).map(move |i| first + i * step)
    })
}

fn paired_with<K: Ord + Copy, V: Copy>(key: K, sorted: &[(K, V)]) -> Option<V> {
    sorted.binary_search_by_key(&key, |pair| pair.0).ok().map(|at| sorted[at].1)
}

fn in_order(squares: &[Square]) -> impl Iterator<Item = (Square, Lit)> {
    squares.iter().copied().zip((0..).map(queen))
}

fn listed_lines(
    queens: impl Iterator<Item = (Square, Lit)>,
    n: u32,
    direction: Direction,
) -> Vec<Vec<Lit>> {
    let mut squares: Vec<_> = queens.map(|(on, it)| (on.line(direction, n) as u32, it)).collect();
    squares.sort_by_key(|&(line, _)| line);
    squares.chunk_by(|a, b| a.0 == b.0).map(|line| line.iter().map(|x| x.1).collect()).collect()
}
