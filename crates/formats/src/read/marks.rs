//! What people put in the cells of a grid.

use super::error::{ReadError, Result};
use super::words::integer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Queen,
    Empty,
    /// Nothing between two separators: an empty square, or the margin.
    Nothing,
    Blocked,
    Pawn,
    /// A cross, which may stand for anything.
    X,
    Unknown,
}

/// The signs of a cell with nothing in it, and of one with a word that is no mark.
pub(super) const NOTHING: char = ' ';
pub(super) const WORD: char = '\0';

pub(super) fn mark(c: char) -> Cell {
    match c {
        NOTHING => Cell::Nothing,
        'Q' | 'q' | '1' | '*' | '♛' | '♕' | '👑' | '★' | '⭐' => Cell::Queen,
        '.' | '_' | '-' | '·' | '0' | '•' | '∙' | '⋅' | '□' | '⬜' => Cell::Empty,
        '#' => Cell::Blocked,
        'P' | 'p' | '♟' | '♙' => Cell::Pawn,
        'x' | 'X' | '×' | '❌' => Cell::X,
        _ => Cell::Unknown,
    }
}

pub(super) fn is_mark(c: char) -> bool {
    !matches!(mark(c), Cell::Unknown | Cell::Nothing)
}

/// Whether a word is cells side by side: marks, and in a longer one also two symbols or one letter.
pub(super) fn is_run(word: &str) -> bool {
    let mut others = Vec::new();
    for c in word.chars().filter(|&c| !is_mark(c)) {
        others.extend((!others.contains(&c)).then_some(c));
        if c.is_numeric()
            || others.len() + usize::from(others.iter().any(|it| it.is_alphabetic())) > 2
        {
            return false;
        }
    }
    word.chars().nth(if others.is_empty() { 1 } else { 3 }).is_some()
}

/// The one character that stands for a cell, such as `1` for `TRUE` and `/` for `///`.
pub(super) fn sign(token: &str) -> char {
    let mut chars = token.chars();
    let Some(first) = chars.next() else { return NOTHING };
    if token.len() == first.len_utf8()
        || (!first.is_alphanumeric()
            && token.len() <= 3 * first.len_utf8()
            && chars.all(|c| c == first))
    {
        return if mark(first) == Cell::X { 'x' } else { first };
    }
    match token.to_ascii_lowercase().trim_matches('_') {
        "true" => '1',
        "false" | "none" | "null" => '0',
        "q" => 'Q',
        "p" => 'P',
        "#" => '#',
        float if float.contains('.') && integer(float) == Some(0) => '0',
        float if float.contains('.') && integer(float) == Some(1) => '1',
        _ => WORD,
    }
}

pub(super) fn is_true(word: &str, line: usize) -> Result<bool> {
    match sign(word) {
        truth @ ('0' | '1') => Ok(truth == '1'),
        _ => Err(ReadError::at(line, format!("`{word:.30}` is neither true nor false"))),
    }
}

pub(super) fn cell(token: &str) -> Cell {
    mark(sign(token))
}

/// The place of a rank or file label in its sequence. Letters count from 1.
pub(super) fn label(token: &str) -> Option<i64> {
    let token = token.trim_end_matches([':', ')']);
    match token.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some((letter & 0x1f).into()),
        [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
            Some(26 * i64::from(a & 0x1f) + i64::from(b & 0x1f))
        }
        _ => integer(token),
    }
}

/// Whether labels count up or down, to or from 0 or 1, further than marks could.
pub(super) fn are_coordinates(labels: impl Iterator<Item = Option<i64>>) -> bool {
    let Some(mut labels) = labels.collect::<Option<Vec<_>>>() else { return false };
    if labels.first() > labels.last() {
        labels.reverse();
    }
    matches!(labels[..], [first @ (0 | 1), .., last] if last > 1 && labels.iter().copied().eq(first..first + labels.len() as i64))
}
