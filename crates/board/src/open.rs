//! What is left to decide. Givens, blocked squares and blocked diagonals differ only in which
//! squares they leave open, so this is all that most engines see of a puzzle.

use fixedbitset::FixedBitSet;

use crate::{Classic, Col, Direction, OutOfMemory, Row, Square, ensure_memory};

/// A puzzle with a flag for each line that a queen holds. It takes O(n) bits.
#[derive(Clone, Debug)]
pub struct Reduction<'a> {
    puzzle: Classic<'a>,
    held: [FixedBitSet; 4],
    consistent: bool,
}

impl<'a> Reduction<'a> {
    /// The puzzle with its givens placed.
    pub fn new(puzzle: Classic<'a>) -> Self {
        let n = puzzle.n() as usize;
        let held = [n, n, 2 * n, 2 * n].map(FixedBitSet::with_capacity);
        let mut reduction = Self { puzzle, held, consistent: true };
        for &given in puzzle.givens() {
            reduction.consistent &= reduction.place(given);
        }
        reduction
    }

    /// Whether no given attacks another or stands on a blocked square.
    pub fn is_consistent(&self) -> bool {
        self.consistent
    }

    /// Whether a queen may go on the square.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        let n = self.puzzle.n();
        let held = |way: Direction| self.held[way as usize].contains(square.line(way, n));
        square.is_on_board(n)
            && !(held(Direction::Falling) | held(Direction::Rising))
            && !(held(Direction::Row) | held(Direction::Column))
            && !self.puzzle.is_blocked(square)
    }

    /// Puts a queen on the square if it is open, and says whether it was.
    #[inline]
    pub fn place(&mut self, square: Square) -> bool {
        let open = self.is_open(square);
        if open {
            for way in Direction::ALL {
                self.held[way as usize].insert(square.line(way, self.puzzle.n()));
            }
        }
        open
    }

    /// The rows without a queen, in order.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.held[Direction::Row as usize].zeroes().map(|row| Row(row as u32))
    }

    /// The columns without a queen, in order.
    pub fn cols(&self) -> impl Iterator<Item = Col> {
        self.held[Direction::Column as usize].zeroes().map(|col| Col(col as u32))
    }

    /// Lists the open squares, which takes time in the square of the number of open rows.
    ///
    /// # Errors
    /// If they would not fit in memory.
    pub fn open_squares(&self) -> Result<OpenSquares, OutOfMemory> {
        let n = self.puzzle.n();
        if !self.consistent {
            // A row with no open square is the form of "no" that every engine understands.
            return Ok(OpenSquares { n, rows: vec![Row(0)], cols: vec![Col(0)], squares: vec![] });
        }
        let open_rows = self.held[Direction::Row as usize].count_zeroes(..) as u64;
        ensure_memory(open_rows * open_rows * size_of::<Square>() as u64, "the open squares")?;
        let (rows, cols): (Vec<_>, Vec<_>) = (self.rows().collect(), self.cols().collect());
        let mut squares = Vec::with_capacity(rows.len() * cols.len());
        for &row in &rows {
            let crossings = cols.iter().map(|&col| Square { row, col });
            squares.extend(crossings.filter(|&square| self.is_open(square)));
        }
        Ok(OpenSquares { n, rows, cols, squares })
    }
}

/// The rows and columns that still need a queen, as many of each, and the squares where one may go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenSquares {
    n: u32,
    rows: Vec<Row>,
    cols: Vec<Col>,
    squares: Vec<Square>,
}

impl OpenSquares {
    /// What the givens and blocked squares of a puzzle leave open.
    ///
    /// # Errors
    /// If the squares would not fit in memory.
    pub fn of(puzzle: Classic) -> Result<Self, OutOfMemory> {
        Reduction::new(puzzle).open_squares()
    }

    /// The size of the whole board.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The rows that need a queen, sorted.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The columns that need a queen, sorted.
    pub fn cols(&self) -> &[Col] {
        &self.cols
    }

    /// The open squares, sorted.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The open squares of one row.
    pub fn in_row(&self, row: Row) -> &[Square] {
        let rest = &self.squares[self.squares.partition_point(|square| square.row < row)..];
        &rest[..rest.partition_point(|square| square.row == row)]
    }

    /// What is left once a queen stands on the square, or `None` if it is not open.
    pub fn after(&self, queen: Square) -> Option<Self> {
        self.squares.binary_search(&queen).ok()?;
        let mut rest = self.clone();
        rest.rows.retain(|&row| row != queen.row);
        rest.cols.retain(|&col| col != queen.col);
        rest.retain(|square| !square.sees(queen));
        Some(rest)
    }

    /// Closes every square that `keep` rejects.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Square) -> bool) {
        self.squares.retain(|&square| keep(square));
    }
}
