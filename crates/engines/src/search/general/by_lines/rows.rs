//! Tries each set of empty rows, from the outside in.
//!
//! No two squares on the left and right sides of the frame share a diagonal, corners aside. So each empty row
//! takes two of the 2K, and few are spare. A square that shares no diagonal with those sides needs a spare one,
//! and a column with too many such squares cannot be empty. Most sets of rows are dropped half-way, for want of
//! columns.

use super::bishops::Bishops;
use super::columns::Columns;
use super::frame::{EVEN, first, is_mirror_of_lesser, mirrored};
use super::{ByLines, Case};
use crate::search::general::walk::Walk;

const NANOSECONDS_PER_NODE: usize = 50;

pub(super) fn search(puzzle: &ByLines, case: &Case, walk: &mut Walk) {
    let inner = first(case.frame.width) & !case.frame.outer_cols();
    let cols = if case.is_even { inner & EVEN as u64 } else { inner };
    let root = Node { empty: case.empty, undecided: case.undecided, cols };
    descend(root, 1.0, &mut Columns::new(puzzle, case), walk);
}

#[derive(Clone, Copy)]
struct Node {
    empty: u64,
    undecided: u64,
    /// The inner columns that may still be empty.
    cols: u64,
}

fn descend(mut node: Node, fraction: f64, columns: &mut Columns, walk: &mut Walk) {
    walk.path.with(
        #[inline(always)]
        || {
            walk.work(NANOSECONDS_PER_NODE);
            let Case { frame, empty_rows, .. } = *columns.case;
            let (more, undecided) =
                (empty_rows - node.empty.count_ones(), node.undecided.count_ones());
            if more == undecided {
                node.empty |= node.undecided;
            }
            if more == undecided || more == 0 {
                node.undecided = 0;
            }
            if is_mirror_of_lesser(node.empty, node.undecided, frame.height) {
                return;
            }
            // As long as a row may be empty, its diagonals may be taken.
            let sides = Bishops::on_sides(frame, node.empty | node.undecided, empty_rows);
            let left_half = node.cols & first(frame.width.div_ceil(2));
            let left_half = columns.cheap_enough(node.empty, &sides, left_half);
            node.cols = left_half | mirrored(left_half, frame.width);
            if !columns.are_enough(node.empty, node.cols | frame.outer_cols()) {
                return;
            }
            if node.undecided == 0 {
                return columns.search(node.empty, node.cols, walk);
            }
            let (upper, lower) = (node.undecided.trailing_zeros(), node.undecided.ilog2());
            let row = if upper + lower < frame.height { 1 << upper } else { 1 << lower };
            node.undecided &= !row;
            let (start, if_empty) = (walk.done, fraction * f64::from(more) / f64::from(undecided));
            descend(Node { empty: node.empty | row, ..node }, if_empty, columns, walk);
            if walk.ended.is_none() {
                walk.done = start + if_empty;
                descend(node, fraction - if_empty, columns, walk);
            }
        },
    );
}
