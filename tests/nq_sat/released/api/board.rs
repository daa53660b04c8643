//! The released items of `nq-sat-board`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use nq_sat_board::{
    Col, Direction, Fault, Group, MAX_N, MAX_N_WITH_DIAGONALS, OpenSquares, OutOfMemory, Placement,
    Puzzle, PuzzleError, Row, Solution, Square, Stop, Stopped, Symmetry, faults, verify,
};

use super::{has, is};

has!(Fault: Clone + Copy + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);
fn fault_variants(this: Fault) {
    match this {
        Fault::OffBoard(a) => is::<Square>(a),
        Fault::Attack(a, b, c) => is::<(Square, Square, Direction)>((a, b, c)),
        Fault::Blocked(a) => is::<Square>(a),
        Fault::EmptyRow(a) => is::<Row>(a),
        Fault::LostGiven(a) => is::<Square>(a),
        _ => {}
    }
}

fn call_faults(puzzle: &Puzzle, placement: &Placement) -> impl Iterator<Item = Fault> {
    faults(puzzle, placement)
}

has!(OutOfMemory: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);

has!(OpenSquares: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Puzzle) -> Result<OpenSquares, OutOfMemory> = OpenSquares::of;
const _: fn(&OpenSquares) -> u32 = OpenSquares::n;
const _: fn(&OpenSquares) -> &[Row] = OpenSquares::rows;
const _: fn(&OpenSquares) -> &[Col] = OpenSquares::cols;
const _: fn(&OpenSquares) -> &[Square] = OpenSquares::squares;
const _: fn(&OpenSquares, Row) -> &[Square] = OpenSquares::in_row;
const _: fn(&OpenSquares, Square) -> Option<OpenSquares> = OpenSquares::after;
fn open_squares_retain(this: &mut OpenSquares, keep: impl FnMut(Square) -> bool) {
    OpenSquares::retain(this, keep)
}

const _: u32 = MAX_N;

const _: u32 = MAX_N_WITH_DIAGONALS;

has!(Puzzle: Clone + Debug + Eq + Hash + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(u32, Vec<Square>, Vec<Square>) -> Result<Puzzle, PuzzleError> = Puzzle::new;
const _: fn(u32) -> Result<Puzzle, PuzzleError> = Puzzle::empty;
const _: fn(Puzzle, &[Square], &[Square]) -> Result<Puzzle, PuzzleError> = Puzzle::with;
const _: fn(&Puzzle) -> u32 = Puzzle::n;
const _: fn(&Puzzle) -> &[Square] = Puzzle::givens;
const _: fn(&Puzzle) -> &[Square] = Puzzle::blocked;
const _: fn(&Puzzle, Square) -> bool = Puzzle::is_given;
const _: fn(&Puzzle, Square) -> bool = Puzzle::is_blocked;
const _: fn(&Puzzle) -> u32 = Puzzle::open_rows;
fn puzzle_conflicts(this: &Puzzle) -> impl Iterator<Item = Fault> {
    Puzzle::conflicts(this)
}

has!(PuzzleError: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);
fn puzzle_error_variants(this: PuzzleError) {
    match this {
        PuzzleError::Size => {}
        PuzzleError::OffBoard { square, n } => is::<(Square, u32)>((square, n)),
        _ => {}
    }
}

has!(Placement: Clone + Debug + Default + Eq + FromIterator<Square> + Hash + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(Vec<Square>) -> Placement = Placement::new;
fn placement_from_columns(columns: impl IntoIterator<Item = u32>) -> Placement {
    Placement::from_columns(columns)
}
const _: fn(&Placement) -> &[Square] = Placement::queens;

has!(Solution: Clone + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Solution) -> &[Col] = Solution::columns;
fn solution_queens(this: &Solution) -> impl ExactSizeIterator<Item = Square> + Clone {
    Solution::queens(this)
}
const _: fn(&Solution, Square) -> bool = Solution::contains;

const _: fn(&Puzzle, &Placement) -> Result<Solution, Fault> = verify;

has!(Col: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(u32) -> Col = Col;

has!(Direction: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: [Direction; 4] = Direction::ALL;
fn direction_variants(this: Direction) {
    match this {
        Direction::Row => {}
        Direction::Column => {}
        Direction::Falling => {}
        Direction::Rising => {}
    }
}
const _: () = assert!(
    Direction::Row as u8 == 0
        && Direction::Column as u8 == 1
        && Direction::Falling as u8 == 2
        && Direction::Rising as u8 == 3
);

has!(Row: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(u32) -> Row = Row;

has!(Square: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const fn square_new(row: u32, col: u32) -> Square {
    Square::new(row, col)
}
const _: fn(Square, Direction, u32) -> usize = Square::line;
const _: fn(Square, Square) -> bool = Square::sees;
fn square_fields(this: Square) {
    let Square { row, col } = this;
    let _: Row = row;
    let _: Col = col;
}

has!(Stop: Clone + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Stop, Option<Duration>) -> Stop = Stop::child;
const _: fn(&Stop) = Stop::request;
const _: fn(&Stop) -> Result<(), Stopped> = Stop::check;

has!(Stopped: Clone + Copy + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);
fn stopped_variants(this: Stopped) {
    match this {
        Stopped::Timeout => {}
        Stopped::Interrupted => {}
        Stopped::GaveUp => {}
        Stopped::Memory => {}
        _ => {}
    }
}
const _: () = assert!(
    Stopped::Timeout as u8 == 0
        && Stopped::Interrupted as u8 == 1
        && Stopped::GaveUp as u8 == 2
        && Stopped::Memory as u8 == 3
);

has!(Group: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Puzzle) -> Group = Group::of;
const _: fn(u32) -> Group = Group::trivial;
const _: fn(&Group) -> &[Symmetry] = Group::members;
const _: fn(&Group) -> bool = Group::is_trivial;
const _: fn(&Group, &Solution) -> Vec<Placement> = Group::class_of;

has!(Symmetry: Clone + Copy + Debug + Eq + Hash + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn symmetry_all() -> impl Iterator<Item = Symmetry> {
    Symmetry::all()
}
const _: fn(Symmetry, Square, u32) -> Square = Symmetry::apply;
const _: fn(Symmetry) -> bool = Symmetry::is_reflection;
fn symmetry_fields(this: Symmetry) {
    let Symmetry { transpose, reverse_rows, reverse_cols } = this;
    let _: bool = transpose;
    let _: bool = reverse_rows;
    let _: bool = reverse_cols;
}
