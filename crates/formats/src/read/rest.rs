//! What no form has taken of a text. Each line of that is a comment or a title, or else an error.

use std::cell::OnceCell;
use std::collections::HashSet;

use nq_sat_board::Puzzle;
use nq_sat_board::Square;

use super::context::{Context, Total};
use super::error::{ReadError, Result};
use super::marks::{are_coordinates, label};
use super::prose::{OPENING, is_comment, split_label, without_comment};
use super::square::{next_square, square_words};
use super::terms::{Piece, is_among, piece};
use super::title;
use super::words::{integer, is_separator, offset_of, words};

pub(super) fn judge(text: &str, boards: &[Puzzle], context: &mut Context) -> Result<()> {
    let (board, data, known) = (&boards[0], context.span(text), OnceCell::new());
    let (mut serial, mut heading) = (0, None);
    for (line, piece) in context.rest(text) {
        let (at, text) = (offset_of(text, piece), without_comment(piece.trim_start_matches("\\n")));
        let fail = |cause| ReadError::at(line, format!("`{text:.40}` {cause}, or put # before it"));
        // A listing may have millions of headings that differ only in their numbers.
        let words = text.replace(|c: char| c.is_ascii_digit(), "");
        let is_glued = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        let is_again = Some(&words) == heading.as_ref()
            && text.len() < words.len() + board.shape().height as usize
            && !text.as_bytes().windows(2).any(is_glued);
        if is_comment(text) || is_frame(text, board.shape().width) || is_again {
            continue;
        } else if let Ok(number) = text.trim_matches(is_separator).parse::<u64>() {
            // The size, or in a listing the number of the next board, or their total.
            let (is_above, is_below) = (at < data.start, at >= data.end);
            if is_above && number == u64::from(board.shape().height) {
                continue;
            } else if context.is_puzzle && boards.len() == 1 {
                return Err(fail("is neither the size nor a part of this board; mend it".into()));
            } else if !is_below && (number == serial + 1 || number <= 1) {
                serial = number;
            } else if is_above || is_below {
                context.totals.push(Total { line, boards: number, may_be_classes: false });
            } else {
                return Err(fail("is neither a board nor the number of the next; mend it".into()));
            }
            continue;
        }
        let known = || known.get_or_init(|| boards.iter().map(Puzzle::givens).collect());
        match title::take(line, text, board, context) {
            Ok(true) => heading = Some(words),
            Err(cause) if !restates(text, board, known(), context) => return Err(fail(cause)),
            _ => {}
        }
    }
    Ok(())
}

/// Punctuation, or the labels of the columns. Files that run backwards turn the board, and are none.
fn is_frame(text: &str, side: u32) -> bool {
    let labels =
        Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
    if labels.is_empty() {
        let is_sign = |c: char| c.is_ascii() || matches!(c, '─'..='╿');
        return text.chars().all(is_sign) && !(text.contains('.') && text.contains(['#', '*']));
    }
    // A table has a word in its corner.
    let labels = &labels[usize::from(is_among("row rank", &labels[0].to_lowercase()))..];
    labels.first().is_some_and(|first| label(first) <= Some(1) && labels.len() >= side as usize)
        && !text.contains(OPENING)
        && are_coordinates(labels.iter().map(|word| label(word)))
}

/// Whether a line such as `Givens: b4, d5` says only what a board shows, as squares or as columns.
fn restates(line: &str, board: &Puzzle, known: &HashSet<&[Square]>, context: &Context) -> bool {
    let (label, data) = split_label(line).unwrap_or(("queens", line));
    let mut spelled = square_words(data);
    let squares = std::iter::from_fn(|| {
        next_square(&mut spelled, board.shape(), context.base.unwrap_or_default())
    });
    let mut squares = squares.collect::<Result<Vec<_>>>().unwrap_or_default();
    squares.sort_unstable();
    let as_columns = |base: i64| {
        let square =
            |(row, word)| Some(Square::new(row, u32::try_from(integer(word)? - base).ok()?));
        (0..).zip(words(data)).map(square).collect::<Option<Vec<_>>>().unwrap_or_default()
    };
    let is_board = |queens: &[Square]| !queens.is_empty() && known.contains(queens);
    match piece(label) {
        Some(Piece::Block) => !squares.is_empty() && squares == board.blocked(),
        Some(Piece::Pawn) => !squares.is_empty() && squares == board.pawns(),
        None if context.is_puzzle => false,
        _ => is_board(&squares) || is_board(&as_columns(0)) || is_board(&as_columns(1)),
    }
}
