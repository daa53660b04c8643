//! The eight symmetries of a square, and those of them that a puzzle has.

use crate::{Placement, Puzzle, Reduction, Row, Solution, Square};

/// The middle rows halve the work of listing all classes. On boards too large for that, the top
/// rows are better: images cannot tie in a corner, so the first solutions found all lead.
const MIDDLE_LEADS_UP_TO: u32 = 24;

/// A way to turn or reflect the board: an optional transposition, then optional reversals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Rows become columns.
    pub transpose: bool,
    /// Then the top row becomes the bottom row.
    pub reverse_rows: bool,
    /// Then the left column becomes the right column.
    pub reverse_cols: bool,
}

impl Symmetry {
    /// The turn by 180 degrees.
    pub const HALF_TURN: Self = Self { transpose: false, reverse_rows: true, reverse_cols: true };

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transpose: bits & 4 != 0,
            reverse_rows: bits & 2 != 0,
            reverse_cols: bits & 1 != 0,
        })
    }

    /// The image of a square of the board of size n.
    #[inline]
    pub fn apply(self, square: Square, n: u32) -> Square {
        let (row, col) = (square.row.0, square.col.0);
        let (row, col) = if self.transpose { (col, row) } else { (row, col) };
        let reverse = |yes, line: u32| if yes { (!line).wrapping_add(n) } else { line };
        Square::new(reverse(self.reverse_rows, row), reverse(self.reverse_cols, col))
    }

    /// Whether this mirrors the board. Beyond n = 1 no solution is its own mirror image.
    pub fn is_reflection(self) -> bool {
        self.transpose ^ self.reverse_rows ^ self.reverse_cols
    }

    fn preserves(self, sorted: &[Square], n: u32) -> bool {
        sorted.iter().all(|&square| sorted.binary_search(&self.apply(square, n)).is_ok())
    }
}

/// Symmetries that map the solutions of a puzzle onto each other.
///
/// A class is a solution with its images.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    n: u32,
    members: Vec<Symmetry>,
    /// The rows that decide which member leads a class. Two queens break every symmetry.
    leading_rows: Vec<Row>,
}

impl Group {
    /// The symmetries that map the givens, and the blocked squares, onto themselves.
    pub fn of(puzzle: &Puzzle) -> Self {
        let n = puzzle.n();
        let all = Self { members: Symmetry::all().collect(), ..Self::trivial(n) };
        let mut group = all.preserving(puzzle.givens()).preserving(puzzle.blocked());
        if !group.is_trivial() {
            let reduction = Reduction::new(puzzle);
            group.leading_rows = reduction.rows().take(MIDDLE_LEADS_UP_TO as usize + 1).collect();
            if group.leading_rows.len() <= MIDDLE_LEADS_UP_TO as usize {
                group.leading_rows.sort_by_key(|row| row.distance_from_middle(n));
            }
            group.leading_rows.truncate(2);
        }
        group
    }

    /// The identity alone, under which each solution is a class of its own.
    pub fn trivial(n: u32) -> Self {
        Self { n, members: Symmetry::all().take(1).collect(), leading_rows: Vec::new() }
    }

    /// The members, the identity first.
    pub fn members(&self) -> &[Symmetry] {
        &self.members
    }

    /// Whether the identity is the only member.
    pub fn is_trivial(&self) -> bool {
        self.members.len() == 1
    }

    /// The row to branch on after so many queens, while there is a symmetry left to break.
    pub(crate) fn leading_row(&self, queens: usize) -> Option<Row> {
        if self.is_trivial() { None } else { self.leading_rows.get(queens).copied() }
    }

    pub(crate) fn preserving(mut self, sorted: &[Square]) -> Self {
        let others = self.members.split_off(1);
        self.members.extend(others.into_iter().filter(|other| other.preserves(sorted, self.n)));
        self
    }

    /// The distinct images of a solution, itself among them, the least first.
    pub fn class_of(&self, solution: &Solution) -> Vec<Placement> {
        let n = solution.columns().len() as u32;
        let image = |symmetry: &Symmetry| {
            let mut queens: Vec<_> = solution.queens().collect();
            for queen in solution.queens().map(|queen| symmetry.apply(queen, n)) {
                queens[queen.row.0 as usize] = queen;
            }
            Placement::new(queens)
        };
        let mut class: Vec<_> = self.members.iter().map(image).collect();
        class.sort_unstable_by(|a, b| a.queens().cmp(b.queens()));
        class.dedup();
        class
    }

    /// The solution's class, if the solution is the one member that leads it: the member whose
    /// queens in two fixed rows are furthest left, and of several such the least.
    #[doc(hidden)]
    pub fn class_led_by(&self, solution: &Solution) -> Option<Vec<Placement>> {
        let class = self.class_of(solution);
        let key = |member: &&Placement| {
            [0, 1].map(|i| member.queens().get(self.leading_rows.get(i)?.0 as usize).copied())
        };
        let leads = solution.queens().eq(class.iter().min_by_key(key)?.queens().iter().copied());
        leads.then_some(class)
    }
}
