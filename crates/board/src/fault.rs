//! Names what is wrong with a placement.

use std::collections::HashMap;
use std::fmt;

use fixedbitset::FixedBitSet;

use crate::{Direction, Placement, Puzzle, Row, Square};

/// A rule that a placement breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A queen is outside the board.
    OffBoard(Square),
    /// Two queens share a line.
    Attack(Square, Square, Direction),
    /// A queen stands on a blocked square.
    Blocked(Square),
    /// A row has no queen.
    EmptyRow(Row),
    /// A given queen is not there.
    LostGiven(Square),
}

impl Fault {
    /// The fault as a sentence, with the caller's own names for squares and rows.
    pub fn describe(
        self,
        square: impl Fn(Square) -> String,
        row: impl Fn(Row) -> String,
    ) -> String {
        match self {
            Self::OffBoard(queen) => format!("the queen on {} is off the board", square(queen)),
            Self::Attack(a, b, direction) => {
                let line = match direction {
                    Direction::Row => "row",
                    Direction::Column => "column",
                    Direction::Falling | Direction::Rising => "diagonal",
                };
                let (a, b) = (square(a), square(b));
                format!("the queens on {a} and {b} attack each other along a {line}")
            }
            Self::Blocked(queen) => {
                format!("the queen on {} stands on a blocked square", square(queen))
            }
            Self::EmptyRow(empty) => format!("{} has no queen", row(empty)),
            Self::LostGiven(queen) => format!("the given queen on {} is missing", square(queen)),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|square| square.to_string(), |row| format!("row {row}")))
    }
}

impl std::error::Error for Fault {}

/// Every fault of a placement. Of several queens on a line, each is paired with its neighbour.
pub fn faults(puzzle: &Puzzle, placement: &Placement) -> impl Iterator<Item = Fault> {
    let n = puzzle.n();
    let (mut queens, outside): (Vec<_>, Vec<_>) =
        placement.queens().iter().partition(|queen| queen.is_on_board(n));
    queens.sort_unstable();
    let mut found: Vec<_> = outside.into_iter().map(Fault::OffBoard).collect();
    found.extend(clashes(puzzle, &queens));
    let lost = puzzle.givens().iter().filter(|given| queens.binary_search(given).is_err());
    found.extend(lost.copied().map(Fault::LostGiven));
    let is_empty = move |row: &Row| queens.binary_search_by_key(row, |queen| queen.row).is_err();
    found.into_iter().chain((0..n).map(Row).filter(is_empty).map(Fault::EmptyRow))
}

impl Puzzle {
    /// Givens that attack each other or stand on a blocked square. One is enough to leave the
    /// puzzle without a solution.
    pub fn conflicts(&self) -> impl Iterator<Item = Fault> {
        clashes(self, self.givens())
    }
}

/// The attacks among sorted queens on the board, and those of them that stand on blocked squares.
fn clashes(puzzle: &Puzzle, queens: &[Square]) -> impl Iterator<Item = Fault> {
    let attacks = Direction::ALL.into_iter().flat_map(|way| attacks(puzzle.n(), queens, way));
    let blocked = queens.iter().copied().filter(|&queen| puzzle.is_blocked(queen));
    attacks.chain(blocked.map(Fault::Blocked))
}

fn attacks(n: u32, queens: &[Square], direction: Direction) -> impl Iterator<Item = Fault> {
    // Bits find the shared lines first, which keeps the map small among millions of queens.
    let mut held = FixedBitSet::with_capacity(2 * n as usize);
    let lines = queens.iter().map(|queen| queen.line(direction, n));
    let mut last: HashMap<usize, Option<Square>> =
        lines.filter(|&line| held.put(line)).map(|line| (line, None)).collect();
    queens.iter().filter_map(move |&queen| {
        let neighbour = last.get_mut(&queen.line(direction, n))?.replace(queen)?;
        Some(Fault::Attack(neighbour, queen, direction))
    })
}
