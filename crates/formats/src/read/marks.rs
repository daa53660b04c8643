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
