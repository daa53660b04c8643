//! Puts queens on the board so that each line has its number of them. It is an exact cover, and branches on the
//! line with the fewest open squares.

use super::frame::{Frame, Line, Lines, members};
use super::view::{Grid, Image};
use crate::search::general::walk::Walk;

const NANOSECONDS_PER_COLUMN: usize = 15;

/// A line's open squares are counted up to so many.
const FEW: usize = 4;

pub(super) struct Queens<'a> {
    board: Frame,
    image: &'a Image,
    /// The lines that need another queen, and how many more each needs after that one.
    waiting: Lines,
    more: [[u8; 128]; 4],
}

impl<'a> Queens<'a> {
    /// One queen for each of some lines, and one for each time that a line is among the others.
    pub(super) fn search(
        board: Frame,
        image: &'a Image,
        lines: Lines,
        others: &[Line],
        walk: &mut Walk,
    ) {
        let mut queens = Self { board, image, waiting: lines, more: [[0; 128]; 4] };
        others.iter().for_each(|&(way, line)| queens.ask(way, line));
        for &(row, col) in &image.givens {
            if queens.waiting_rows(col) >> row & 1 == 0 {
                return;
            }
            queens.put(row, col);
        }
        queens.descend(&image.open, walk);
    }

    #[inline(always)]
    fn ask(&mut self, way: usize, line: u32) {
        self.more[way][line as usize] += (self.waiting[way] >> line & 1) as u8;
        self.waiting[way] |= 1 << line;
    }

    #[inline(always)]
    fn through(&self, row: u32, col: u32) -> [Line; 4] {
        [(0, row), (1, col), (2, row + col), (3, row + self.board.width - 1 - col)]
    }

    #[inline(always)]
    fn put(&mut self, row: u32, col: u32) {
        for (way, line) in self.through(row, col) {
            match &mut self.more[way][line as usize] {
                0 => self.waiting[way] &= !(1 << line),
                more => *more -= 1,
            }
        }
    }

    /// For each direction, the rows in which a column meets some lines.
    #[inline(always)]
    fn meet(&self, [rows, cols, rising, falling]: &Lines, col: u32) -> [u64; 4] {
        let (column, whole) = (self.board.column(col), (*cols as u64 >> col & 1).wrapping_neg());
        [*rows as u64, whole, column.on_rising(*rising), column.on_falling(*falling)]
    }

    /// Where all four lines of a square need a queen.
    #[inline(always)]
    fn waiting_rows(&self, col: u32) -> u64 {
        self.meet(&self.waiting, col).into_iter().fold(u64::MAX, |all, rows| all & rows)
    }

    fn descend(&mut self, before: &Grid, walk: &mut Walk) {
        walk.path.with(
            #[inline(always)]
            || {
                let (mut open, cols) = ([0; 64], self.waiting[1] as u64);
                if cols == 0 {
                    return walk.found();
                }
                walk.work(NANOSECONDS_PER_COLUMN * cols.count_ones() as usize);
                for col in members(cols) {
                    open[col as usize] = before[col as usize] & self.waiting_rows(col);
                }
                let line = self.tightest(&open);
                for col in members(cols) {
                    let on_line = self.meet(&line, col).into_iter().fold(0, |any, rows| any | rows);
                    for row in members(open[col as usize] & on_line) {
                        open[col as usize] &= !(1 << row);
                        self.put(row, col);
                        walk.queens.push(self.image.numbers[col as usize][row as usize]);
                        self.descend(&open, walk);
                        walk.queens.pop();
                        self.through(row, col)
                            .into_iter()
                            .for_each(|(way, line)| self.ask(way, line));
                        if walk.ended.is_some() {
                            return;
                        }
                    }
                }
            },
        );
    }

    /// A waiting line with the fewest open squares, or with more than a few.
    #[inline(always)]
    fn tightest(&self, open: &Grid) -> Lines {
        // For each number below a few, the lines with more open squares, and then no line.
        let mut roomy = [[0; 4]; FEW + 1];
        for col in members(self.waiting[1] as u64) {
            let (column, rows) = (self.board.column(col), open[col as usize]);
            let mut lines = [rows.into(), 0, column.rising(rows), column.falling(rows)];
            for (few, roomy) in (0..).zip(&mut roomy[..FEW]) {
                for way in [0, 2, 3] {
                    (roomy[way], lines[way]) = (roomy[way] | lines[way], roomy[way] & lines[way]);
                }
                roomy[1] |= u128::from(u64::from(rows.count_ones() > few) << col);
            }
        }
        let mut tightest = [0; 4];
        for roomy in roomy {
            if let Some(way) = (0..4).rev().find(|&way| self.waiting[way] & !roomy[way] != 0) {
                tightest[way] = 1 << (self.waiting[way] & !roomy[way]).trailing_zeros();
                break;
            }
        }
        tightest
    }
}
