//! For one set of empty rows, tries each set of empty columns that 2K diagonals can cover.
//!
//! It is like the search for a clique. Each candidate is tried beside the columns so far, and the dearest of those
//! that pass is the next to branch on.

use super::bishops::Bishops;
use super::frame::{Column, EVEN, MAX_SIDE, members, mirrored};
use super::pattern::Pattern;
use super::{ByLines, Case, diagonals};
use crate::search::general::walk::Walk;

const NANOSECONDS_PER_COLUMN: usize = 90;

type PerColumn<T> = [T; MAX_SIDE as usize];

pub(super) struct Columns<'a> {
    puzzle: &'a ByLines,
    pub(super) case: &'a Case,
    /// So many must be empty.
    needed: u32,
    rows: u64,
    /// The two sides of the frame, and then the others as they were chosen.
    chosen: PerColumn<Column>,
    /// Where the bishops stand with each number of chosen columns.
    stands: Vec<PerColumn<u64>>,
}

impl<'a> Columns<'a> {
    pub(super) fn new(puzzle: &'a ByLines, case: &'a Case) -> Self {
        let needed = puzzle.views[usize::from(case.is_transposed)].size.width - puzzle.queens;
        let mut chosen = [case.frame.column(0); MAX_SIDE as usize];
        chosen[1] = case.frame.column(case.frame.width - 1);
        Self { puzzle, case, needed, rows: 0, chosen, stands: Vec::new() }
    }

    /// Those of some columns that do not take too many bishops at first sight.
    #[inline(always)]
    pub(super) fn cheap_enough(&self, rows: u64, bishops: &Bishops, cols: u64) -> u64 {
        let (spare, mut cheap) = (2 * self.puzzle.queens - bishops.count, 0);
        for col in members(cols) {
            let more = rows & self.case.frame.column(col).missed_by(bishops.taken);
            cheap |= u64::from(more.count_ones() <= spare) << col;
        }
        cheap
    }

    /// Whether the empty columns can be found among these.
    ///
    /// In a square frame, the two rows and the two columns at one distance from the edges meet the frame in
    /// squares that share diagonals only with each other. They take two diagonals for each empty row or for each
    /// empty column, whichever are more. So nearly every empty row needs an empty column at its own distance.
    #[inline(always)]
    pub(super) fn are_enough(&self, rows: u64, cols: u64) -> bool {
        if cols.count_ones() < self.needed {
            return false;
        }
        let frame = self.case.frame;
        if !frame.is_square() {
            return true;
        }
        let (other_rows, other_cols) = (mirrored(rows, frame.height), mirrored(cols, frame.width));
        let lack_one = (rows | other_rows) & !(cols | other_cols);
        let lack_another = rows & other_rows & !(cols & other_cols);
        // Each distance is counted from both edges.
        (lack_one.count_ones() + lack_another.count_ones()) / 2 + self.needed
            <= self.puzzle.queens + 1
    }

    pub(super) fn search(&mut self, rows: u64, candidates: u64, walk: &mut Walk) {
        let frame = self.case.frame;
        let sides = Bishops::on_sides(frame, rows, self.case.empty_rows);
        if !sides.outnumber(self.puzzle.queens) {
            self.rows = rows;
            self.stands.resize(frame.width as usize + 1, [0; MAX_SIDE as usize]);
            self.stands[2][..2].fill(Bishops::rows_on_sides(frame, rows));
            self.descend(sides, frame.outer_cols(), candidates, walk);
        }
    }

    /// The bishops with one more column after so many.
    #[inline(always)]
    fn with(&mut self, col: u32, before: usize, mut bishops: Bishops) -> Bishops {
        self.chosen[before] = self.case.frame.column(col);
        let (old, new) = self.stands.split_at_mut(before + 1);
        let stand = &mut new[0][..=before];
        stand.copy_from_slice(&old[before][..=before]);
        bishops.grow(self.rows, &self.chosen[..=before], stand, self.puzzle.queens);
        bishops
    }

    fn descend(&mut self, bishops: Bishops, cols: u64, candidates: u64, walk: &mut Walk) {
        walk.path.with(
            #[inline(always)]
            || {
                let before = cols.count_ones() as usize;
                if before >= self.needed as usize {
                    self.cover(cols, walk);
                    if !self.puzzle.may_attack {
                        return;
                    }
                }
                let mut candidates = self.cheap_enough(self.rows, &bishops, candidates);
                let (mut ranked, mut passed) = ([(0, 0); MAX_SIDE as usize], 0);
                for col in members(candidates) {
                    if !self.are_enough(self.rows, cols | candidates) {
                        return;
                    }
                    walk.work(NANOSECONDS_PER_COLUMN);
                    let more = self.with(col, before, bishops);
                    if more.outnumber(self.puzzle.queens) {
                        candidates &= !(1 << col);
                    } else {
                        ranked[passed] = (more.count as u8, col as u8);
                        passed += 1;
                    }
                }
                ranked[..passed].sort_unstable();
                for col in ranked[..passed].iter().rev().map(|&(_, col)| u32::from(col)) {
                    if walk.ended.is_some() || !self.are_enough(self.rows, cols | candidates) {
                        return;
                    }
                    if candidates >> col & 1 == 1 {
                        candidates &= !(1 << col);
                        let more = self.with(col, before, bishops);
                        self.descend(more, cols | 1 << col, candidates, walk);
                        // What has the mirror of the first inner column, and not that column, is a twin.
                        if before == 2 {
                            candidates &= !mirrored(1 << col, self.case.frame.width);
                        }
                    }
                }
            },
        );
    }

    fn cover(&self, cols: u64, walk: &mut Walk) {
        let (case, count) = (self.case, cols.count_ones() as usize);
        if case.is_even || (self.rows | cols) & !EVEN as u64 != 0 {
            let has_twin =
                count > 2 && mirrored(cols, case.frame.width) >> self.chosen[2].from_left & 1 == 0;
            let (columns, bishops) = (&self.chosen[..count], &self.stands[count][..count]);
            let pattern = Pattern { case, rows: self.rows, cols, columns, bishops, has_twin };
            diagonals::search(self.puzzle, &pattern, walk);
        }
    }
}
