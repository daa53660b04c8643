//! A text is understood, or it is refused. `keys` takes out lines such as `n = 8`, and `ranking` tries the
//! forms in one order. A form *takes* each part that it reads, and `rest` refuses all else that is no comment
//! or `title`. So no form can drop data.

use nq_sat_board::{Puzzle, ensure_memory};

mod columns;
mod context;
mod error;
mod foreign;
mod forms;
mod keys;
mod lines;
mod marks;
mod options;
mod prose;
mod queens;
mod ranking;
mod regions;
mod rest;
mod scanner;
mod source;
mod square;
mod table;
mod terms;
mod title;
mod words;

use context::Context;
pub use context::Total;
use error::Result;
pub use error::{ReadError, ReadErrorKind};
pub(crate) use keys::has_keys;
pub use nq_sat_board::{Base, Notation};
pub use options::{Diagonals, Form, ReadOptions};
pub use regions::{address::is_address, labels::unpacked};
use source::Source;
pub use square::read_square_on;

/// What was read.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    /// The puzzle or the boards.
    pub value: T,
    /// Lines for the user that restate how it was read.
    pub notes: Vec<String>,
    /// The numbers of solutions that the text states.
    pub totals: Vec<Total>,
    /// How the text names squares.
    pub notation: Notation,
    /// Whether the text was taken for a map of regions only because it is no other puzzle.
    pub is_guessed_map: bool,
}

impl<T> Reading<T> {
    /// Changes the value, and keeps the notes and the notation.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        let Self { value, notes, totals, notation, is_guessed_map } = self;
        Reading { value: change(value), notes, totals, notation, is_guessed_map }
    }
}

/// Reads a text, as [`crate::load_text`] gives it, that holds one puzzle under any rules.
///
/// # Errors
/// If the text is not one puzzle, contradicts the options, or is too large.
pub fn read_problem(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>> {
    Ok(read(text, options, Wanted::Puzzle)?.map(|mut one| one.swap_remove(0)))
}

/// Reads a text that holds one board or more to check, under any rules. The queens of each are its givens.
///
/// # Errors
/// If the text is not boards, contradicts the options, or is too large.
pub fn read_boards(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    read(text, options, Wanted::Boards)
}

/// Reads one puzzle or more in one form, each as strictly as [`read_problem`] would.
pub(crate) fn read_puzzles(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    read(text, options, Wanted::Puzzles)
}

/// The region puzzle that has these labels, row by row.
///
/// # Errors
/// If they are no map, or contradict the options.
pub fn read_labels(rows: &[Vec<String>], options: &ReadOptions) -> Result<Puzzle> {
    let (map, mut context) = (regions::labels::of_rows(rows)?, Context::new(options, true));
    let setup = regions::labels::setup(1, map, None, &context)?;
    context.puzzle(None, setup)
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Puzzle,
    Puzzles,
    Boards,
}

fn read(text: &str, options: &ReadOptions, wanted: Wanted) -> Result<Reading<Vec<Puzzle>>> {
    ensure_memory(5 * text.len() as u64, "the file's boards").map_err(ReadError::memory)?;
    let source = Source::new(text);
    let text =
        forms::minizinc::unwrapped(&source).map_or_else(|| keys::without_blocks(text), Into::into);
    let reading = foreign::certain(&source).map_or_else(|| with_keys(&text, *options, wanted), Err);
    let Err(error) = reading else { return reading };
    // Boards to check are meant to be solutions, so one that is shows where the file counts from.
    if matches!(error.kind(), ReadErrorKind::BaseNeeded | ReadErrorKind::MayCountFromZero)
        && wanted == Wanted::Boards
        && options.base.is_none()
        && let Ok(mut reading) =
            with_keys(&text, ReadOptions { base: Some(Base::Zero), ..*options }, wanted)
        && reading.value.iter().any(|board| board.verify(board.givens()).is_ok())
    {
        reading
            .notes
            .push("reading the columns from 0, since only then is a board a solution".into());
        return Ok(reading);
    }
    Err(foreign::named(&source, error))
}

fn with_keys(text: &str, options: ReadOptions, wanted: Wanted) -> Result<Reading<Vec<Puzzle>>> {
    let (text, own, last_key) = keys::take_out(text)?;
    let mut fresh = Context::new(&keys::joined(own, options)?, wanted != Wanted::Boards);
    (fresh.has_keys, fresh.takes_several) =
        (own.shape.is_some() || last_key.is_some(), wanted != Wanted::Puzzle);
    let (value, context) = ranking::read(&Source::new(&text), &fresh)?;
    let has_other_rules = value.len() > 1 && !value[0].is_classic();
    if has_other_rules && last_key.is_some_and(|at| at > context.span(&text).start) {
        let cause = "the keys are not those of every board; write them once above all boards, or above each";
        return Err(ReadError::new(cause).of_kind(ReadErrorKind::SeveralBoards));
    } else if context.diagonals.is_some() {
        return Err(
            ReadError::new("the file has no `diags`").of_kind(ReadErrorKind::DiagonalsMissing)
        );
    }
    let Context { notes, totals, notation, is_guessed_map, .. } = context;
    Ok(Reading { value, notes, totals, notation, is_guessed_map })
}
