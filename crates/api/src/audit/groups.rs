//! The rules of a puzzle over the variables of a formula.

use nq_sat_board::{Constraint, Direction, Label, Puzzle, Square};
use nq_sat_encode::Lit;

/// A constraint, less the squares that have no variable. Those are empty in every model.
pub(super) struct Group {
    pub(super) label: Label,
    pub(super) queens: Vec<Lit>,
    pub(super) least: u32,
    pub(super) most: Option<u32>,
}

pub(super) struct Groups {
    pub(super) all: Vec<Group>,
    /// For each square's variable, the places of its groups, in order.
    of_square: Vec<Vec<u32>>,
}

impl Groups {
    /// `squares` are those of the first variables, sorted.
    pub(super) fn of(puzzle: &Puzzle, squares: &[Square]) -> Self {
        let mut all = Vec::new();
        // A classic board may be far larger than the limit of constraints, with few squares open.
        if let Some(classic) = puzzle.classic() {
            for direction in Direction::ALL {
                all.extend(lines(squares, direction, classic.n()));
            }
        } else {
            for it in Constraint::of(puzzle) {
                let queens = it.squares.iter().filter_map(|&on| queen_on(squares, on)).collect();
                all.push(Group { label: it.label, queens, least: it.least, most: it.most });
            }
        }
        let mut of_square = vec![Vec::new(); squares.len()];
        for (place, group) in (0..).zip(&all) {
            for queen in &group.queens {
                of_square[queen.index()].push(place);
            }
        }
        Self { all, of_square }
    }

    /// The groups that have all these squares, with their places.
    pub(super) fn sharing<'a>(
        &'a self,
        squares: &'a [Lit],
    ) -> impl Iterator<Item = (usize, &'a Group)> {
        let of_first = squares.iter().take(1).flat_map(|first| &self.of_square[first.index()]);
        let has_all = |place: &&u32| {
            squares.iter().all(|it| self.of_square[it.index()].binary_search(place).is_ok())
        };
        of_first.filter(has_all).map(|&place| (place as usize, &self.all[place as usize]))
    }

    /// The place of the first group that allows only one queen on these squares.
    pub(super) fn allowing_one(&self, squares: &[Lit]) -> Option<usize> {
        self.sharing(squares).find(|(_, group)| group.most == Some(1)).map(|(place, _)| place)
    }
}

/// `squares` are those of the first variables, sorted.
pub(super) fn queen_on(squares: &[Square], square: Square) -> Option<Lit> {
    squares.binary_search(&square).ok().map(|index| Lit::from_index(index, true))
}

fn lines(squares: &[Square], direction: Direction, n: u32) -> Vec<Group> {
    let is_straight = direction <= Direction::Column;
    let mut lines = Vec::new();
    for number in 0..if is_straight { n } else { 2 * n - 1 } {
        let top = number.saturating_sub(n - 1);
        let first = match direction {
            Direction::Row => Square::new(number, 0),
            Direction::Column => Square::new(0, number),
            Direction::Falling => Square::new(top, top + n - 1 - number),
            Direction::Rising => Square::new(top, number - top),
        };
        let label = Label::Line(direction, first);
        lines.push(Group { label, queens: Vec::new(), least: is_straight.into(), most: Some(1) });
    }
    for (index, square) in squares.iter().enumerate() {
        lines[square.line(direction, n)].queens.push(Lit::from_index(index, true));
    }
    lines
}
