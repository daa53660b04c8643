//! Superqueens on a large board, by swaps of two columns (Sosič and Gu, 1991).
//!
//! A knight reaches only the next two rows, so on a large board the rule hardly makes the puzzle harder. It does
//! make the constraints four for each square, and this needs none of them.

use nq_sat_board::{Puzzle, Rules, Square, Stop, Stopped};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Each pass tries a swap for every queen that is attacked. The empty board takes a few hundred.
const MOST_PASSES: usize = 10_000;

/// The queens beside the givens, if the puzzle is of superqueens and swaps soon find one. They fill the
/// largest square at the top left, and of that take as many queens as the puzzle asks for.
///
/// # Errors
/// After a stop.
pub fn superqueens(
    puzzle: &Puzzle,
    seed: u64,
    stop: &Stop,
) -> Result<Option<Vec<Square>>, Stopped> {
    let (n, givens) = (puzzle.shape().shorter_side(), puzzle.givens());
    let queens = puzzle.queens().unwrap_or(n);
    let fits = (givens.len() as u32..=n).contains(&queens)
        && givens.iter().all(|it| it.row.0.max(it.col.0) < n);
    // Givens with a pawn between them may share a line.
    let is_cut = !puzzle.pawns().is_empty() && givens.len() > 1;
    if puzzle.rules() != Rules::SUPERQUEENS
        || !fits
        || is_cut
        || puzzle.conflicts().next().is_some()
    {
        return Ok(None);
    }
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let rows: Vec<_> = (0..n).filter(|&row| givens.iter().all(|it| it.row.0 != row)).collect();
    let mut cols: Vec<_> = (0..n).filter(|&col| givens.iter().all(|it| it.col.0 != col)).collect();
    cols.shuffle(&mut random);
    let lines = vec![0; 2 * n as usize];
    let mut board =
        Board { puzzle, columns: vec![None; n as usize], rising: lines.clone(), falling: lines };
    for given in givens {
        board.place(given.row.0, given.col.0);
    }
    for (&row, col) in rows.iter().zip(cols) {
        board.place(row, col);
    }

    for _ in 0..MOST_PASSES {
        stop.check()?;
        let mut is_solved = true;
        for &row in &rows {
            let col = board.lift(row).0;
            if board.place(row, col) == 0 {
                continue;
            }
            is_solved = false;
            let other = rows[random.random_range(0..rows.len())];
            if other != row {
                board.swap_unless_worse(row, other);
            }
        }
        if is_solved {
            let others =
                rows.iter().filter_map(|&row| Some(Square::new(row, board.columns[row as usize]?)));
            return Ok(Some(others.take(queens as usize - givens.len()).collect()));
        }
    }
    Ok(None)
}

struct Board<'a> {
    puzzle: &'a Puzzle,
    columns: Vec<Option<u32>>,
    rising: Vec<u32>,
    falling: Vec<u32>,
}

impl Board<'_> {
    /// The queens that attack an empty square, and one more if it takes no queen.
    fn faults(&self, row: u32, col: u32) -> u32 {
        let is_knight = |&(down, aside): &(i32, u32)| {
            let other =
                row.checked_add_signed(down).and_then(|row| *self.columns.get(row as usize)?);
            other.is_some_and(|other| other.abs_diff(col) == aside)
        };
        let knights =
            [(-2, 1), (-1, 2), (1, 2), (2, 1)].into_iter().filter(is_knight).count() as u32;
        let ([rising, falling], square) = (self.diagonals(row, col), Square::new(row, col));
        let is_closed =
            self.puzzle.is_blocked(square) || self.puzzle.pawns().binary_search(&square).is_ok();
        self.rising[rising] + self.falling[falling] + knights + u32::from(is_closed)
    }

    fn diagonals(&self, row: u32, col: u32) -> [usize; 2] {
        [(row + col) as usize, self.columns.len() + row as usize - col as usize]
    }

    /// Gives the faults that the queen brings.
    fn place(&mut self, row: u32, col: u32) -> u32 {
        let (faults, [rising, falling]) = (self.faults(row, col), self.diagonals(row, col));
        self.rising[rising] += 1;
        self.falling[falling] += 1;
        self.columns[row as usize] = Some(col);
        faults
    }

    /// Gives the column of the queen, and the faults that go with it.
    fn lift(&mut self, row: u32) -> (u32, u32) {
        let col = self.columns[row as usize].take().unwrap_or_default();
        let [rising, falling] = self.diagonals(row, col);
        self.rising[rising] -= 1;
        self.falling[falling] -= 1;
        (col, self.faults(row, col))
    }

    fn swap_unless_worse(&mut self, one: u32, other: u32) {
        let ((first, of_first), (second, of_second)) = (self.lift(one), self.lift(other));
        if self.place(one, second) + self.place(other, first) > of_first + of_second {
            self.lift(one);
            self.lift(other);
            self.place(one, first);
            self.place(other, second);
        }
    }
}
