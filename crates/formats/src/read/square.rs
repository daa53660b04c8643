//! Squares as people spell them.

use nq_sat_board::Square;
use nq_sat_board::{Base, Notation, Shape};

use super::error::{ReadError, ReadErrorKind, Result};
use super::words::{integer, words};

/// Six letters name every column of the largest board.
const LONGEST_FILE: usize = 6;

/// Reads `row,col`, from the top left, or an algebraic square such as `b4`, from the bottom left.
///
/// # Errors
/// If the text is not a square, or the square is off the board.
pub fn read_square_on(text: &str, shape: Shape, base: Base) -> Result<Square> {
    let words: Vec<_> = words(text).collect();
    let square = match words[..] {
        [word] => algebraic(word, shape),
        [row, col] => integer(row).zip(integer(col)).map(|(row, col)| pair(row, col, shape, base)),
        _ => None,
    };
    square.unwrap_or_else(|| Err(not_a_square(text)))
}

pub(super) fn not_a_square(text: &str) -> ReadError {
    ReadError::new(format!("`{text:.40}` is not a square; write row,col as in 5,2, or b4"))
}

/// The square at a row and a column, or why there is none.
#[inline]
pub(super) fn pair(row: i64, col: i64, shape: impl Into<Shape>, base: Base) -> Result<Square> {
    let shape = shape.into();
    let index = |line: i64| u32::try_from(line.checked_sub(base as i64)?).ok();
    let square = index(row).zip(index(col)).map(|(row, col)| Square::new(row, col));
    square.filter(|&square| shape.contains(square)).ok_or_else(|| {
        let range = |lines: u32| {
            format!("from {} to {}", base as u32, u64::from(lines).saturating_sub(1) + base as u64)
        };
        let lines = match shape.side() {
            Some(n) => format!("rows and columns run {}", range(n)),
            None => format!("rows run {}, and columns {}", range(shape.height), range(shape.width)),
        };
        ReadError::new(format!("square {row},{col} is off the {shape} board, whose {lines}"))
    })
}

/// Splits a word such as `b4`, `AB12` or `♛b4` into its letters and its rank.
pub(super) fn algebraic_parts(word: &str) -> Option<(&str, i64)> {
    let word = word.trim_start_matches(['♛', '♕']);
    let (file, rank) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let is_rank = rank.bytes().all(|byte| byte.is_ascii_digit());
    ((1..=LONGEST_FILE).contains(&file.len()) && is_rank).then_some((file, integer(rank)?))
}

/// Cuts `a2b4c6` into its squares. Any other word stays whole.
pub(super) fn run_together(word: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = |mut rest| {
        std::iter::from_fn(move || {
            let is_end = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
            let end =
                str::as_bytes(rest).windows(2).position(is_end).map_or(rest.len(), |at| at + 1);
            let part;
            (part, rest) = rest.split_at(end);
            (!part.is_empty()).then_some(part)
        })
    };
    let all_have = |letters: usize| {
        parts(word).all(|part| algebraic_parts(part).is_some_and(|(file, _)| file.len() <= letters))
    };
    // With two letters a file, a short run is more likely a word, such as `utf8mb4`.
    let is_run = word.len() > 3 && (all_have(1) || (parts(word).nth(3).is_some() && all_have(2)));
    parts(if is_run { word } else { "" }).chain((!is_run).then_some(word))
}

/// The words of a line that spell its squares.
pub(super) fn square_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(run_together).filter(|word| !matches!(*word, "and" | "&"))
}

/// `None` if the word is not algebraic. Files go on after z as in a spreadsheet: aa, ab, …
pub(super) fn algebraic(word: &str, shape: Shape) -> Option<Result<Square>> {
    let (file, rank) = algebraic_parts(word)?;
    let number = Notation::col_number;
    // Chess players write the piece too: Qb4.
    let file = match file.strip_prefix(['Q', 'q']) {
        Some(rest) if !rest.is_empty() && number(file) > shape.width.into() => rest,
        _ => file,
    };
    let square = pair(i64::from(shape.height) + 1 - rank, number(file), shape, Base::One);
    Some(square.map_err(|_| ReadError::new(format!("square {word:.30} is off the {shape} board"))))
}

/// In a cell of its own a file has two letters at most, since longer ones are words.
pub(super) fn is_file(word: &str) -> bool {
    (1..=2).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// The square of the next word, or of the next two.
pub(super) fn next_square<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    shape: Shape,
    base: Base,
) -> Option<Result<Square>> {
    let word = words.next()?;
    let of_two = || square(word, words.next().unwrap_or_default(), shape, base);
    Some(algebraic(word.trim_end_matches('.'), shape).unwrap_or_else(of_two))
}

/// A row and a column, or a file and a rank.
pub(super) fn square(first: &str, second: &str, shape: Shape, base: Base) -> Result<Square> {
    let square = match (integer(first), integer(second)) {
        (Some(row), Some(col)) => {
            Some(pair(row, col, shape, base).map_err(|error| match (row.min(col), base) {
                (0, Base::One) => error.of_kind(ReadErrorKind::MayCountFromZero),
                _ => error,
            }))
        }
        (None, Some(rank)) if is_file(first) => algebraic(&format!("{first}{rank}"), shape),
        _ => None,
    };
    square.unwrap_or_else(|| Err(not_a_square(format!("{first:.20} {second:.20}").trim())))
}
