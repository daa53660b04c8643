//! Puts a covered pattern on the board, wherever the sums allow it and in each image that it stands for.

use super::ByLines;
use super::frame::{Diagonals, Frame, Line, Lines, first, mirrored};
use super::pattern::{Cover, Pattern};
use super::queens::Queens;
use super::sums::{Choices, Guesses, Sums};
use crate::search::general::walk::Walk;

const NANOSECONDS_PER_POSITION: usize = 10;

pub(super) struct Positions<'a> {
    puzzle: &'a ByLines,
    pattern: &'a Pattern<'a>,
    /// The sums of the rows with queens, for each number of rows above the frame. Lines count from the frame.
    rows: Vec<Sums>,
    cols: Vec<Sums>,
}

impl<'a> Positions<'a> {
    /// Most patterns have no cover, so the sums wait for the first.
    pub(super) fn new(puzzle: &'a ByLines, pattern: &'a Pattern) -> Self {
        Self { puzzle, pattern, rows: Vec::new(), cols: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn search(&mut self, cover: &Cover, walk: &mut Walk) {
        let (case, queens) = (self.pattern.case, self.puzzle.queens);
        let board = self.board();
        if self.rows.is_empty() {
            self.rows = sums_by_margin(self.pattern.rows, case.frame.height, board.height, queens);
            self.cols = sums_by_margin(self.pattern.cols, case.frame.width, board.width, queens);
        }
        let rising = Sums::of(cover.chosen.rising, 0, queens);
        let falling = Sums::of(cover.chosen.falling, 1 - case.frame.width as i32, queens);
        walk.work(NANOSECONDS_PER_POSITION * self.rows.len() * self.cols.len());
        let (mut made, may_repeat) = (Vec::new(), self.puzzle.may_attack);
        for (top, &rows) in (0..).zip(&self.rows) {
            for (left, &cols) in (0..).zip(&self.cols) {
                let (known, choices) = self.lines_at(top, left, cover);
                let mut guesses = Guesses {
                    sums: [rows, cols, rising, falling],
                    choices,
                    may_repeat,
                    made: &mut made,
                };
                if let Some(totals) = guesses.totals() {
                    guesses.complete(totals, walk, &mut |others, walk| {
                        self.place(known, others, walk)
                    });
                }
            }
        }
    }

    /// With so many rows above the frame and columns left of it: the lines of the board that are known to have a
    /// queen, and those that the other queens may take.
    #[inline(always)]
    fn lines_at(&self, top: u32, left: u32, cover: &Cover) -> (Lines, [Choices; 4]) {
        let (board, width) = (self.board(), self.pattern.case.frame.width);
        let right = board.width - width - left;
        let moved = |it: Diagonals| (it.rising << (top + left), it.falling << (top + right));
        let (chosen, refused) = (moved(cover.chosen), moved(cover.refused));
        let rows = u128::from(first(board.height) & !(self.pattern.rows << top));
        let cols = u128::from(first(board.width) & !(self.pattern.cols << left));
        let diagonals = u128::MAX >> (129 - board.height - board.width);
        let known = [rows, cols, chosen.0, chosen.1];
        let allowed = [rows, cols, diagonals & !refused.0, diagonals & !refused.1];
        // The place of the line that has the number 0 in the frame.
        let zero = [top, left, top + left, top + right + width - 1];
        let choices = std::array::from_fn(|way| Choices {
            lines: if self.puzzle.may_attack { allowed[way] } else { allowed[way] & !known[way] },
            lowest: -(zero[way] as i32),
        });
        (known, choices)
    }

    fn board(&self) -> Frame {
        self.puzzle.views[usize::from(self.pattern.case.is_transposed)].size
    }

    fn place(&self, lines: Lines, others: &[Line], walk: &mut Walk) {
        let (&Pattern { case, rows, has_twin, .. }, puzzle) = (self.pattern, self.puzzle);
        let is_both_ways = puzzle.shape.side().is_some() && !case.frame.is_square();
        let views =
            &puzzle.views[usize::from(case.is_transposed)..][..1 + usize::from(is_both_ways)];
        let has_mirror = mirrored(rows, case.frame.height) != rows;
        for view in views {
            for images in &view.images[..1 + usize::from(has_mirror)] {
                for image in &images[..1 + usize::from(has_twin)] {
                    Queens::search(view.size, image, lines, others, walk);
                }
            }
        }
    }
}

/// Of the lines that are not empty, for each place of the frame's side on the board's.
fn sums_by_margin(empty: u64, frame: u32, board: u32, queens: u32) -> Vec<Sums> {
    let mut all = Vec::with_capacity((board - frame + 1) as usize);
    let mut inside_and_before = Sums::of((first(frame) & !empty).into(), 0, queens);
    for margin in 0..=(board - frame) as i32 {
        let after = frame as i32..board as i32 - margin;
        all.push(after.fold(inside_and_before, Sums::with));
        inside_and_before = inside_and_before.with(-margin - 1);
    }
    all
}
