//! The solutions that a turn of the board maps onto themselves, which a count of classes needs.
//!
//! By Burnside's lemma the classes are the mean, over the symmetries, of the solutions that each keeps.
//! The kernel counts those of the identity, and no solution is its own mirror image. That leaves the turns.
//! What a quarter turn keeps, the half turn keeps too, so the CPU places half the queens and turns them.

use nq_sat_board::{Square, Stop, Stopped, Symmetry};
use nq_sat_engines::search::Outline;

use crate::job::{Board, has_line};

const BLACK_OF_AN_EVEN_ROW: u64 = 0x5555_5555_5555_5555;

/// What the turns add to the kernel's sum for one choice of black rows.
pub(crate) fn kept_by_turns(
    outline: &Outline,
    board: &Board,
    black_rows: [u32; 2],
    stop: &Stop,
) -> Result<u128, Stopped> {
    let last = board.n - 1;
    let is_symmetric = |row| has_line(black_rows, row) == has_line(black_rows, last - row);
    // The half turn keeps each square's colour.
    if !board.open_rows().all(is_symmetric) {
        return Ok(0);
    }
    let images = outline.images();
    if !images.iter().any(|image| image.symmetry == Symmetry::HALF_TURN) {
        return Ok(0);
    }
    let mut rows = Vec::new();
    for row in board.open_rows().filter(|&row| row <= last - row) {
        let black = BLACK_OF_AN_EVEN_ROW << (row % 2);
        let own = if has_line(black_rows, row) { black } else { !black };
        rows.push((row, board.open_squares[row as usize] & own));
    }
    rows.reverse();
    let order = images.len() as u128;
    let mut search = Search { outline, order, black_rows, last, stop, queens: Vec::new() };
    search.sum(&rows, Held::default())
}

#[derive(Clone, Copy, Default)]
struct Held {
    cols: u64,
    rising: u64,
    falling: u64,
}

impl Held {
    /// `None` if the square is attacked.
    fn with(self, row: u32, col: u32, last: u32) -> Option<Self> {
        let (cols, rising, falling) = (1 << col, 1 << (row + col), 1 << (last - row + col));
        if (self.cols & cols) | (self.rising & rising) | (self.falling & falling) != 0 {
            return None;
        }
        Some(Self {
            cols: self.cols | cols,
            rising: self.rising | rising,
            falling: self.falling | falling,
        })
    }

    fn in_row(self, row: u32, last: u32) -> u64 {
        self.cols | self.rising >> row | self.falling >> (last - row)
    }
}

struct Search<'a> {
    outline: &'a Outline<'a>,
    /// How many symmetries the puzzle has.
    order: u128,
    black_rows: [u32; 2],
    last: u32,
    stop: &'a Stop,
    queens: Vec<Square>,
}

impl Search<'_> {
    /// Each row comes with its open squares of the colour that it is to have.
    fn sum(&mut self, rows: &[(u32, u64)], held: Held) -> Result<u128, Stopped> {
        let Some((&(row, open), rest)) = rows.split_first() else { return Ok(self.weigh()) };
        if rest.len() > 4 {
            self.stop.check()?;
        }
        let (last, placed, mut sum) = (self.last, self.queens.len(), 0);
        let mut options = open & !held.in_row(row, last);
        while options != 0 {
            let col = options.trailing_zeros();
            options &= options - 1;
            let mut after = held.with(row, col, last);
            self.queens.push(Square::new(row, col));
            if 2 * row != last {
                after = after.and_then(|held| held.with(last - row, last - col, last));
                self.queens.push(Square::new(last - row, last - col));
            } else if 2 * col != last {
                after = None;
            }
            if let Some(after) = after {
                sum += self.sum(rest, after)?;
            }
            self.queens.truncate(placed);
        }
        Ok(sum)
    }

    /// The turns that keep the queens, times the size of their colouring's orbit if it leads it.
    fn weigh(&self) -> u128 {
        let mut colouring = [self.black_rows[0], 0, self.black_rows[1], 0];
        for &Square { row, col } in &self.queens {
            if (row.0 + col.0) % 2 == 0 {
                colouring[1 + 2 * (col.0 as usize % 2)] |= 1 << (col.0 / 2);
            }
        }
        let Some(keeping) = self.outline.keeping(colouring) else { return 0 };
        let keeps_queens = |turn: &&Symmetry| {
            self.queens.iter().all(|&queen| self.queens.contains(&turn.apply(queen, self.last + 1)))
        };
        let turns = keeping.iter().filter(keeps_queens).count();
        turns as u128 * self.order / (keeping.len() as u128 + 1)
    }
}
