//! Reading goes one way: from text, to lines with their kind, to one form.
//!
//! The forms that have a syntax of their own are recognised from the top of the text. For the
//! others, `lines` first sorts every line into data, titles and comments, once.

use nq_sat_board::{Puzzle, ensure_memory};

mod columns;
mod context;
mod error;
mod foreign;
mod form;
mod forms;
mod lines;
mod marks;
mod notation;
mod options;
mod queens;
mod scanner;
mod source;
mod spelling;
mod square;
mod words;

use context::Context;
use error::Result;
pub use error::{ReadError, ReadErrorKind};
pub use form::Form;
use form::Reader;
use lines::Lines;
pub use notation::Notation;
pub use options::ReadOptions;
use source::Source;
pub use spelling::{Base, Diagonals};
pub use square::read_square;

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
}

/// Reads a text, as [`crate::load_text`] gives it, that holds one puzzle.
pub fn read_puzzle(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>> {
    let Reading { value, notes, notation } = read(text, options, true)?;
    match <[_; 1]>::try_from(value) {
        Ok([value]) => Ok(Reading { value, notes, notation }),
        Err(boards) => {
            let cause = format!("the file holds {} boards, and a puzzle is one", boards.len());
            Err(ReadError::new(cause).of_kind(ReadErrorKind::SeveralBoards))
        }
    }
}

/// Reads a text that holds one board or more. The queens of each are its givens.
pub fn read_boards(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    read(text, options, false)
}

fn read(text: &str, options: &ReadOptions, wants_one: bool) -> Result<Reading<Vec<Puzzle>>> {
    let source = Source::new(text);
    foreign::certain(&source).map_or(Ok(()), Err)?;
    ensure_memory(4 * text.len() as u64, "the file's boards").map_err(ReadError::memory)?;
    let mut context = Context::new(options.n, options.base, options.diagonals, wants_one);
    let boards = in_one_form(&source, options.form, &mut context).and_then(|tried| match tried {
        Some((_, boards)) if !boards.is_empty() => Ok(boards),
        tried => Err(no_board(text, tried.map(|(form, _)| form))),
    });
    let value = boards.map_err(|error| foreign::likely(&source).unwrap_or(error))?;
    let (notes, notation) = context.finish()?;
    Ok(Reading { value, notes, notation })
}

/// Reads the text in the form that is named, or else in the first that recognises it.
fn in_one_form(
    source: &Source,
    named: Option<Form>,
    context: &mut Context,
) -> Result<Option<(Form, Vec<Puzzle>)>> {
    let (mut sorted, mut tried) = (None, None);
    for &form in named.as_ref().map_or(Form::ALL, std::slice::from_ref) {
        let before = context.clone();
        let boards = match form.reader {
            Reader::OfText { detect, read } => {
                (named.is_some() || detect(source)).then(|| read(source, context))
            }
            Reader::OfLines { detect, read } => {
                let lines = match &sorted {
                    Some(lines) => lines,
                    None => sorted.insert(Lines::sort(source.text)?),
                };
                (named.is_some() || detect(lines)).then(|| read(lines, context))
            }
        };
        match boards.transpose()? {
            Some(boards) if !boards.is_empty() => return Ok(Some((form, boards))),
            Some(none) => (*context, tried) = (before, tried.or(Some((form, none)))),
            None => {}
        }
    }
    Ok(tried)
}

fn no_board(text: &str, form: Option<Form>) -> ReadError {
    let expected = form
        .map_or("a grid, a list, squares, FEN, JSON, ASP, CSPLib or a solver's values", Form::name);
    let error = match (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()) {
        None => ReadError::new("the file is empty"),
        Some((line, text)) => ReadError::at(
            line,
            format!("found no board in `{:.40}` or below it; expected {expected}", text.trim()),
        ),
    };
    error.of_kind(ReadErrorKind::NoBoard)
}
