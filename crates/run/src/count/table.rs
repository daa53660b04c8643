//! Tallies, added up.

use nq_sat_board::Square;
use nq_sat_engines::search::Tally;

/// Queens on squares. It grows as it needs to, and `u128::MAX` stands for any larger number.
#[derive(Default)]
pub(crate) struct Table(Vec<Vec<u128>>);

impl Table {
    pub(crate) fn add(&mut self, square: Square, queens: u128) {
        let (row, col) = (square.row.0 as usize, square.col.0 as usize);
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let row = &mut self.0[row];
        row.resize(row.len().max(col + 1), 0);
        row[col] = row[col].saturating_add(queens);
    }

    pub(super) fn on(&self, square: Square) -> u128 {
        let row = self.0.get(square.row.0 as usize);
        row.and_then(|row| row.get(square.col.0 as usize)).copied().unwrap_or(0)
    }
}

/// What one engine has counted so far.
#[derive(Default)]
pub(crate) struct Sum {
    pub(crate) tally: Tally,
    /// Unless the squares are counted, it stays empty.
    pub(crate) table: Table,
}

impl Sum {
    pub(crate) fn add(&mut self, part: Tally) {
        self.tally.solutions = self.tally.solutions.saturating_add(part.solutions);
        self.tally.classes = self.tally.classes.saturating_add(part.classes);
        part.squares.into_iter().for_each(|(square, queens)| self.table.add(square, queens));
    }
}
