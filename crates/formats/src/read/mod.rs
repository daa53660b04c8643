//! Reading goes one way. `ranking` tries the forms in one order, and the first that reads the text wins.
//! A form *takes* each part of the text that it reads, and `account` tells the user of all the rest that
//! is no title or comment. So no form can drop data in silence.

use nq_sat_board::{Puzzle, ensure_memory};
use nq_sat_rules::{Problem, Setup};

mod account;
mod columns;
mod context;
mod error;
mod foreign;
mod forms;
mod lines;
mod marks;
mod notation;
mod options;
mod queens;
mod ranking;
mod regions;
mod scanner;
mod source;
mod square;
mod words;

use context::Context;
use error::Result;
pub use error::{ReadError, ReadErrorKind};
pub use forms::Form;
use lines::Lines;
pub use notation::Notation;
pub use options::{Base, Diagonals, ReadOptions};
pub use regions::{is_address, unpacked};
use source::Source;
pub use square::{read_square, read_square_on};

/// What was read, and where the reader had to guess.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The puzzle or the boards.
    pub value: T,
    /// One line for the user about each guess.
    pub notes: Vec<String>,
    /// How the text names squares.
    pub notation: Notation,
    /// Whether the text was taken for a map of regions only because it is no other puzzle.
    pub is_guessed_map: bool,
}

impl<T> Reading<T> {
    /// Changes the value, and keeps the notes and the notation.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        let Ok(reading) = self.try_map(|value| Ok::<_, std::convert::Infallible>(change(value)));
        reading
    }

    fn try_map<U, E>(self, change: impl FnOnce(T) -> Result<U, E>) -> Result<Reading<U>, E> {
        let Self { value, notes, notation, is_guessed_map } = self;
        Ok(Reading { value: change(value)?, notes, notation, is_guessed_map })
    }
}

/// Reads a text, as [`crate::load_text`] gives it, that holds one classic puzzle.
///
/// # Errors
/// If the text is not one classic puzzle, contradicts the options, or is too large.
pub fn read_puzzle(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>> {
    read_problem(text, options)?.try_map(classic)
}

/// Reads a text that holds one classic board or more. The queens of each are its givens.
///
/// # Errors
/// If the text is not classic boards, contradicts the options, or is too large.
pub fn read_boards(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    read_problems(text, options)?.try_map(|boards| boards.into_iter().map(classic).collect())
}

/// Reads a text, as [`crate::load_text`] gives it, that holds one puzzle under any rules.
///
/// # Errors
/// If the text is not one puzzle, contradicts the options, or is too large.
pub fn read_problem(text: &str, options: &ReadOptions) -> Result<Reading<Problem>> {
    Ok(read(text, options, true)?.map(|mut one| one.swap_remove(0)))
}

/// Reads a text that holds one board or more, under any rules. The queens of each are its givens.
///
/// # Errors
/// If the text is not boards, contradicts the options, or is too large.
pub fn read_problems(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Problem>>> {
    read(text, options, false)
}

/// The region puzzle that has these labels, row by row.
#[doc(hidden)]
pub fn read_labels(rows: &[Vec<String>], options: &ReadOptions) -> Result<Problem> {
    let (map, mut context) = (regions::of_rows(rows)?, Context::new(options, true));
    let mut setup = Setup::empty(context.size(map.shape().height, 1)?);
    setup.regions = Some(map);
    context.problem(None, setup)
}

fn classic(problem: Problem) -> Result<Puzzle> {
    let cause = "this is not a classic puzzle: it has other rules, pawns or another shape";
    match problem {
        Problem::Classic(puzzle) => Ok(puzzle),
        Problem::Variant(_) => Err(ReadError::new(cause).of_kind(ReadErrorKind::OtherRules)),
    }
}

fn read(text: &str, options: &ReadOptions, wants_one: bool) -> Result<Reading<Vec<Problem>>> {
    let source = Source::new(text);
    if let Some(error) = foreign::certain(&source) {
        return Err(error);
    }
    ensure_memory(4 * text.len() as u64, "the file's boards").map_err(ReadError::memory)?;
    let (value, context) = ranking::read(&source, &Context::new(options, wants_one))
        .map_err(|error| foreign::likely(&source).unwrap_or(error))?;
    let Context { notes, notation, is_guessed_map, diagonals, .. } = context;
    if diagonals.is_some() {
        return Err(
            ReadError::new("the file has no `diags`").of_kind(ReadErrorKind::DiagonalsMissing)
        );
    }
    Ok(Reading { value, notes, notation, is_guessed_map })
}
