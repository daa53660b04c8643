//! How the search by lines is cut. Journals call this list of cases `lines`, so a change to it needs a new name.

use super::ByLines;
use super::frame::{EVEN, Frame, first, is_mirror_of_lesser, mirrored};
use crate::search::general::walk::binomial;

/// A case fixes a pair of rows for each so many of its frame, up to a limit.
const ROWS_PER_FIXED_PAIR: u32 = 6;
const MOST_FIXED_PAIRS: u32 = 4;

/// The patterns with one frame and one number of empty rows, of which the outer ones are fixed.
///
/// The frame is never higher than wide, and of two sets of rows that mirror each other only the lesser is tried.
#[derive(Clone, Copy, Debug)]
pub(in crate::search::general) struct Case {
    pub(super) frame: Frame,
    /// Whether the frame lies on the transposed board. On a square board each case stands for both.
    pub(super) is_transposed: bool,
    /// Whether it is the patterns in which all empty lines are an even number apart, or all others. Nearly all
    /// the smallest sets have such a pattern, so these cases come first.
    pub(super) is_even: bool,
    pub(super) empty_rows: u32,
    pub(super) empty: u64,
    pub(super) undecided: u64,
}

impl Case {
    /// How many sets of rows it has.
    fn size(&self) -> u128 {
        let (all, more) = (self.undecided.count_ones(), self.empty_rows - self.empty.count_ones());
        binomial(all as usize, more as usize)
    }

    fn cut(self, pairs: u32, cases: &mut Vec<Self>) {
        let (height, empty) = (self.frame.height, self.empty.count_ones());
        if !(empty..=empty + self.undecided.count_ones()).contains(&self.empty_rows)
            || is_mirror_of_lesser(self.empty, self.undecided, height)
        {
            return;
        }
        let upper = self.undecided & self.undecided.wrapping_neg();
        let lower = mirrored(upper, height);
        if pairs == 0 || upper == lower {
            return cases.push(self);
        }
        let undecided = self.undecided & !(upper | lower);
        for more in [upper | lower, upper, lower, 0] {
            Self { empty: self.empty | more, undecided, ..self }.cut(pairs - 1, cases);
        }
    }
}

impl ByLines {
    /// All the cases, each with a guess at its fraction of the work.
    pub(in crate::search::general) fn cases(&self) -> Vec<(Case, f64)> {
        let mut cases = Vec::new();
        for is_even in [true, false] {
            for (frame, is_transposed) in self.frames() {
                if is_even && (frame.height % 2 == 0 || frame.width % 2 == 0) {
                    continue;
                }
                let inner = first(frame.height) & !frame.outer_rows();
                let undecided = if is_even { inner & EVEN as u64 } else { inner };
                let fewest = self.views[usize::from(is_transposed)].size.height - self.queens;
                // Each empty row takes two diagonals for the sides of the frame. Corners may share theirs.
                let most = self.queens + u32::from(frame.is_square());
                for empty_rows in fewest..=if self.may_attack { most } else { most.min(fewest) } {
                    let empty = frame.outer_rows();
                    let whole =
                        Case { frame, is_transposed, is_even, empty_rows, empty, undecided };
                    whole.cut(MOST_FIXED_PAIRS.min(frame.height / ROWS_PER_FIXED_PAIR), &mut cases);
                }
            }
        }
        let work: Vec<_> = cases.iter().map(|case| self.work_of(case)).collect();
        let all: f64 = work.iter().sum();
        cases.into_iter().zip(work).map(|(case, work)| (case, work / all)).collect()
    }

    /// The largest first, since the smallest sets leave empty lines near the edges.
    fn frames(&self) -> Vec<(Frame, bool)> {
        let mut frames = Vec::new();
        let sides = if self.shape.side().is_some() { &self.views[..1] } else { &self.views[..] };
        for (view, is_transposed) in sides.iter().zip([false, true]) {
            for height in (view.size.height - self.queens..=view.size.height).rev() {
                let narrowest =
                    (view.size.width - self.queens).max(height + u32::from(is_transposed));
                let widths = (narrowest..=view.size.width).rev();
                frames.extend(widths.map(|width| (Frame { height, width }, is_transposed)));
            }
        }
        frames
    }

    /// Each pair of diagonals that the sides of the frame leave to spare makes a set of rows far more work.
    fn work_of(&self, case: &Case) -> f64 {
        let spare = self.queens + u32::from(case.frame.is_square()) - case.empty_rows;
        case.size() as f64 * 8f64.powi(spare.min(8) as i32)
    }
}
