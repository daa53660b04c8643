//! Reading goes one way: from text, to lines with their kind, to one form.
//!
//! The forms that have a syntax of their own are recognised from the top of the text. For the
//! others, `lines` first sorts every line into data, titles and comments, once. A map of regions
//! comes last, since rows of labels can look like anything.

use nq_sat_board::{Puzzle, ensure_memory};
use nq_sat_rules::{Problem, Rules};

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
mod regions;
mod scanner;
mod source;
mod spelling;
mod square;
mod terms;
mod words;

use context::Context;
use error::Result;
pub use error::{ReadError, ReadErrorKind};
pub use form::Form;
use form::Reader;
use lines::Lines;
pub use notation::Notation;
pub use options::ReadOptions;
pub use regions::is_address;
use source::Source;
pub use spelling::{Base, Diagonals};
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
    fn try_map<U>(self, change: impl FnOnce(T) -> Result<U>) -> Result<Reading<U>> {
        let Self { value, notes, notation, is_guessed_map } = self;
        Ok(Reading { value: change(value)?, notes, notation, is_guessed_map })
    }
}

/// Reads a text, as [`crate::load_text`] gives it, that holds one classic puzzle.
pub fn read_puzzle(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>> {
    read_problem(text, options)?.try_map(classic)
}

/// Reads a text that holds one classic board or more. The queens of each are its givens.
pub fn read_boards(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    read_problems(text, options)?.try_map(|boards| boards.into_iter().map(classic).collect())
}

/// Like [`read_puzzle`], under any rules.
pub fn read_problem(text: &str, options: &ReadOptions) -> Result<Reading<Problem>> {
    read(text, options, true)?.try_map(|mut one| Ok(one.swap_remove(0)))
}

/// Like [`read_boards`], under any rules.
pub fn read_problems(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Problem>>> {
    read(text, options, false)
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
    foreign::certain(&source).map_or(Ok(()), Err)?;
    ensure_memory(4 * text.len() as u64, "the file's boards").map_err(ReadError::memory)?;
    let mut fresh = Context::new(options.shape(), options.base, options.diagonals, wants_one);
    fresh.terms = Terms { rules: options.rules, queens: options.queens, stars: options.stars };
    fresh.queens_a_board = options.queens_a_board;
    let mut context = fresh.clone();
    let drawn = options.form.is_none().then(|| regions::drawn(text, &mut context)).flatten();
    let is_drawn = drawn.is_some();
    let mut boards = match drawn {
        Some(boards) => boards.and_then(|boards| as_wanted(boards, &context)),
        None => in_any_form(&source, options.form, &mut context),
    };
    let mut is_guessed_map = false;
    let is_open = options.form.is_none() && !is_drawn && !forms::is_json(&source);
    if is_open && boards.as_ref().map_or(true, |boards| may_be_a_map(boards)) {
        let (is_sure, mut second) = (options.rules == Some(Rules::REGIONS), fresh);
        let addressed = regions::addressed(text, &mut second);
        let is_guess = addressed.is_none() && !is_sure;
        let is_asked = is_sure || (wants_one && options.rules.is_none());
        let map = addressed
            .or_else(|| is_asked.then(|| regions::labelled(text, is_sure, &mut second))?);
        let has_queens = boards.as_ref().is_ok_and(|boards| !boards[0].givens().is_empty());
        if let Some(map) = map.filter(|map| map.is_ok() || !has_queens) {
            (boards, context, is_guessed_map) = (map.map(|map| vec![map]), second, is_guess);
        }
    }
    let value = boards.map_err(|error| foreign::likely(&source).unwrap_or(error))?;
    let (notes, notation) = context.finish()?;
    Ok(Reading { value, notes, notation, is_guessed_map })
}

/// What the other forms make of a map. Below a line with the size, its rows are the titles of an
/// empty board. Rows of numbers that end in commas are one list, n² long.
fn may_be_a_map(boards: &[Problem]) -> bool {
    let [Problem::Classic(only)] = boards else { return false };
    let (n, side) = (only.n(), only.n().isqrt());
    let is_folded =
        side > 3 && side * side == n && only.givens().iter().all(|queen| queen.col.0 < side);
    only.blocked().is_empty()
        && (only.givens().is_empty() || (is_folded && only.conflicts().next().is_some()))
}

fn in_any_form(
    source: &Source,
    named: Option<Form>,
    context: &mut Context,
) -> Result<Vec<Problem>> {
    match in_one_form(source, named, context)? {
        Some((_, boards)) if !boards.is_empty() => as_wanted(boards, context),
        tried => Err(no_board(source.text, tried.map(|(form, _)| form))),
    }
}

fn as_wanted(boards: Vec<Problem>, context: &Context) -> Result<Vec<Problem>> {
    if context.wants_one() && boards.len() != 1 {
        let cause = format!("the file holds {} boards, and a puzzle is one", boards.len());
        return Err(ReadError::new(cause).of_kind(ReadErrorKind::SeveralBoards));
    }
    Ok(boards)
}

/// Reads the text in the form that is named, or else in the first that recognises it.
fn in_one_form(
    source: &Source,
    named: Option<Form>,
    context: &mut Context,
) -> Result<Option<(Form, Vec<Problem>)>> {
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
