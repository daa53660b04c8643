//! Reading goes one way: from text, to lines with their kind, to one form.
//!
//! The forms that have a syntax of their own are recognised from the top of the text. For the
//! others, `lines` first sorts every line into data, titles and comments, once. A map of regions
//! comes last, since rows of labels can look like anything.

use nq_sat_board::{Puzzle, ensure_memory};
use nq_sat_rules::{Problem, Setup};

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
mod recognise;
mod regions;
mod scanner;
mod source;
mod square;
mod terms;
mod words;

use context::Context;
use error::Result;
pub use error::{ReadError, ReadErrorKind};
pub use forms::Form;
use forms::Reader;
use lines::Lines;
pub use notation::Notation;
pub use options::{Base, Diagonals, ReadOptions};
use recognise::{as_wanted, in_any_form, note_unread, recognised};
pub use regions::{is_address, unpacked};
use source::Source;
pub use square::{read_square, read_square_on};
use terms::Terms;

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
    let (map, mut context) = (regions::of_rows(rows)?, context(options, true));
    let mut setup = Setup::empty(context.size(map.shape().height, 1)?);
    setup.regions = Some(map);
    context.problem(None, setup)
}

fn context(options: &ReadOptions, wants_one: bool) -> Context {
    let mut context = Context::new(options.shape(), options.base, options.diagonals, wants_one);
    context.terms = Terms { rules: options.rules, queens: options.queens, stars: options.stars };
    context.queens_a_board = options.queens_a_board;
    context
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
    let fresh = context(options, wants_one);
    let mut context = fresh.clone();
    let (boards, is_guessed_map) = match options.form {
        Some(form) => (in_any_form(&source, Some(form), &mut context), false),
        None => recognised(&source, &fresh, &mut context),
    };
    let boards = boards.and_then(|boards| as_wanted(boards, &context));
    let value = boards.map_err(|error| foreign::likely(&source).unwrap_or(error))?;
    if wants_one {
        value.iter().for_each(|puzzle| note_unread(text, puzzle, &mut context));
    }
    let (notes, notation) = context.finish()?;
    Ok(Reading { value, notes, notation, is_guessed_map })
}
