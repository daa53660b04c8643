//! Tells the steps of `backtrack` and `forward`.

use nq_sat_board::{Naming, Row, Square};
use nq_sat_engines::textbook::BoardStep;

use super::marks::{Mark, Marks};
use super::names::Names;
use super::told::{Kind, Told};
use crate::draw::style::counted;

pub(super) struct OnBoard<'a> {
    names: Names<'a>,
    pub(super) looks_ahead: bool,
    /// The rows without a given. The queen of level k is in the k-th.
    rows: Vec<Row>,
    /// Whether the row that is being tried has had a queen.
    row_had_queen: bool,
}

impl<'a> OnBoard<'a> {
    pub(super) fn new(names: Names<'a>, looks_ahead: bool, marks: &mut Marks) -> Self {
        let givens = names.puzzle.givens();
        let rows = (0..names.puzzle.shape().height).map(Row);
        let rows = rows.filter(|row| givens.binary_search_by_key(row, |given| given.row).is_err());
        let this = Self { names, looks_ahead, rows: rows.collect(), row_had_queen: false };
        if looks_ahead {
            for &given in givens {
                this.strike(given, marks);
            }
        }
        this
    }

    pub(super) fn method(&self) -> [&'static str; 2] {
        if self.looks_ahead {
            [
                "Forward checking",
                "It fills the rows from the top. Each queen closes the squares that it attacks below, \
                 so a row with none left is a dead end at once.",
            ]
        } else {
            [
                "Backtracking",
                "It fills the rows from the top, tests the squares of each from the left, and takes a \
                 queen back when the row below it has no safe square left.",
            ]
        }
    }

    fn squares_of(&self, row: Row) -> impl DoubleEndedIterator<Item = Square> {
        let squares = (0..self.names.puzzle.shape().width).map(move |col| Square::new(row.0, col));
        squares.filter(|&square| !self.names.puzzle.is_blocked(square))
    }

    /// Closes the open squares that a queen attacks in the rows to come, and counts them.
    fn strike(&self, queen: Square, marks: &mut Marks) -> usize {
        let (puzzle, shape) = (self.names.puzzle, self.names.puzzle.shape());
        let attacked = self.rows[marks.level()..].iter().flat_map(|row| {
            let down = row.0 as i32 - queen.row.0 as i32;
            [-down, 0, down].into_iter().filter_map(move |right| shape.step(queen, (down, right)))
        });
        let is_open =
            |&square: &Square| marks.of(square) == Mark::Open && !puzzle.is_blocked(square);
        let struck: Vec<_> = attacked.filter(is_open).collect();
        struck.iter().for_each(|&square| marks.set(square, Mark::Closed));
        struck.len()
    }

    pub(super) fn tell(&mut self, step: BoardStep, before: Kind, marks: &mut Marks) -> Told {
        let names = self.names;
        let about = |square, told| Told { literal: names.queen_on(square), ..told };
        match step {
            BoardStep::Place(square) => about(square, self.place(square, marks)),
            BoardStep::Remove(square) => about(square, self.remove(square, before, marks)),
            BoardStep::Reject { square, by } => about(square, self.reject(square, by, marks)),
            BoardStep::Wipeout(row) => Told {
                involved: self.squares_of(row).collect(),
                ..Told::new(Kind::DeadEnd, format!("{} has no square left", names.row(row)))
            },
        }
    }

    fn place(&mut self, square: Square, marks: &mut Marks) -> Told {
        marks.open_level();
        marks.set(square, Mark::Queen);
        self.row_had_queen = false;
        let name = self.names.square(square);
        let words = match self.looks_ahead.then(|| self.strike(square, marks)) {
            None => format!("{name} is safe, so a queen goes there"),
            Some(0) => format!("{name} is open, so a queen goes there"),
            Some(struck) => {
                format!("a queen goes on {name}, and closes {} below", counted(struck, "square"))
            }
        };
        Told::new(Kind::Place, words)
    }

    fn reject(&self, square: Square, by: Square, marks: &mut Marks) -> Told {
        marks.set(square, Mark::Closed);
        let names = self.names;
        let words = format!("the queen on {} attacks {}", names.square(by), names.square(square));
        let is_last = self.squares_of(square.row).next_back() == Some(square);
        let told = if is_last && !self.row_had_queen {
            let row = names.row(square.row);
            Told::new(Kind::DeadEnd, format!("{words}, so {row} has no safe square"))
        } else {
            Told::new(Kind::Reject, words)
        };
        Told { involved: vec![by], ..told }
    }

    fn remove(&mut self, square: Square, before: Kind, marks: &mut Marks) -> Told {
        let taken = format!("the queen on {} is taken back", self.names.square(square));
        let words = match (before, self.rows.get(marks.level())) {
            (Kind::Solution, _) => format!("to look for more, {taken}"),
            (Kind::DeadEnd, _) | (_, None) => taken,
            (_, Some(&row)) => {
                format!("{} has nothing left to try, so {taken}", self.names.row(row))
            }
        };
        marks.back_to(marks.level() - 1);
        marks.set(square, Mark::Closed);
        self.row_had_queen = true;
        Told::new(Kind::Undo, words)
    }
}
