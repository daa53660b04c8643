//! What people put in the cells of a grid.

use super::words::integer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Queen,
    Empty,
    /// Nothing between two separators: an empty square, or the margin.
    Nothing,
    Blocked,
    Pawn,
    /// A queen or an empty square, whichever has no other mark.
    X,
    Unknown,
}

fn mark(c: char) -> Cell {
    match c {
        'Q' | 'q' | '1' | '*' | '♛' | '♕' | '👑' | '★' | '⭐' => Cell::Queen,
        '.' | '_' | '-' | '·' | '0' | '•' | '∙' | '⋅' | '□' | '⬜' => Cell::Empty,
        '#' => Cell::Blocked,
        'P' | 'p' | '♟' | '♙' => Cell::Pawn,
        'x' | 'X' | '×' | '❌' => Cell::X,
        _ => Cell::Unknown,
    }
}

pub(super) fn is_mark(c: char) -> bool {
    mark(c) != Cell::Unknown
}

pub(super) fn cell(token: &str) -> Cell {
    let mut chars = token.chars();
    match (chars.next(), chars.next()) {
        (None, _) => Cell::Nothing,
        (Some(c), None) => mark(c),
        _ => match token.to_ascii_lowercase().as_str() {
            "true" => Cell::Queen,
            "false" | "none" | "null" | "__" | "___" => Cell::Empty,
            "_q_" | "q_" | "_q" => Cell::Queen,
            "_p_" | "p_" | "_p" => Cell::Pawn,
            "##" | "###" | "_#_" => Cell::Blocked,
            float if float.contains('.') && integer(float) == Some(0) => Cell::Empty,
            float if float.contains('.') && integer(float) == Some(1) => Cell::Queen,
            _ => Cell::Unknown,
        },
    }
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
