//! What no form has taken of a text. That is a title or a comment, or else the user is told of it.

use std::ops::Range;

use nq_sat_rules::Problem;

use super::lines::{is_comment, is_decoration, is_prose};
use super::marks::{are_coordinates, label};
use super::square::{algebraic, algebraic_parts, next_square, run_together};
use super::words::{integer, side_by_side, words};
use super::{Base, Context, ReadError, Result, regions};

/// How many runs of lines a note names.
const MOST_RUNS: usize = 12;

const LONGEST_ROW: usize = 100;

/// Adds a note on the lines that look like data. They are an error if nothing else is on the board.
pub(super) fn for_the_rest(text: &str, boards: &[Problem], context: &mut Context) -> Result<()> {
    let (mut runs, mut first): (Vec<Range<usize>>, _) = (Vec::new(), None);
    let (mut line, mut counted) = (1, 0);
    for gap in gaps(text, std::mem::take(&mut context.taken)) {
        let mut in_comment = false;
        for piece in text[gap].split('\n').map(str::trim) {
            let was_in_comment = in_comment || piece.starts_with("/*");
            in_comment = was_in_comment && !piece.contains("*/");
            if was_in_comment || !looks_like_data(piece, boards, context.base.unwrap_or_default()) {
                continue;
            }
            let at = piece.as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, at)..at].matches('\n').count();
            first.get_or_insert(piece);
            match runs.last_mut() {
                Some(run) if run.end >= line => run.end = line + 1,
                _ => runs.push(line..line + 1),
            }
        }
    }
    let Some(first) = first else { return Ok(()) };
    let board = &boards[0];
    let is_bare = [board.givens(), board.blocked(), board.pawns()].iter().all(|it| it.is_empty());
    if is_bare && board.regions().is_none() && !context.is_drawn && boards.len() == 1 {
        let cause =
            format!("`{first:.40}` is no title, and cannot be read as a part of this board");
        return Err(ReadError::at(runs[0].start, cause));
    }
    let (line, mut names) = (runs[0].start, Vec::new());
    runs[0].start += 1;
    for run in runs.iter().filter(|run| !run.is_empty()).take(MOST_RUNS + 1) {
        names.push(match run.len() {
            _ if names.len() == MOST_RUNS => "and more".into(),
            1 => format!("line {}", run.start),
            _ => format!("lines {} to {}", run.start, run.end - 1),
        });
    }
    let others =
        if names.is_empty() { String::new() } else { format!(", nor {}", names.join(", ")) };
    context.notes.push(format!("line {line}, `{first:.40}`, is not read{others}"));
    Ok(())
}

/// Takes a program to the end of the text, unless a damaged statement above it would pass for a title.
pub(super) fn take_program(text: &str, program: &str, context: &mut Context) -> Result<()> {
    for (line, title) in (1..).zip(text[..text.len() - program.len()].lines().map(str::trim)) {
        let has = |data: &&str| title.to_ascii_lowercase().contains(data);
        if ["queen(", "queen[", "block(", "block[", "[["].iter().any(has)
            && title.contains(',')
            && !is_comment(title)
        {
            return Err(ReadError::at(
                line,
                format!("`{title:.40}` is neither a statement nor a title"),
            ));
        }
    }
    context.take(program);
    Ok(())
}

/// The parts of the text between those at these addresses.
fn gaps(text: &str, mut taken: Vec<Range<usize>>) -> impl Iterator<Item = Range<usize>> {
    let (start, mut done) = (text.as_ptr().addr(), 0);
    taken.retain(|part| part.start >= start && part.end <= start + text.len());
    taken.sort_unstable_by_key(|part| part.start);
    taken.push(start + text.len()..start + text.len());
    taken.into_iter().filter_map(move |part| {
        let gap = done..part.start - start;
        done = done.max(part.end - start);
        (!gap.is_empty()).then_some(gap)
    })
}

fn looks_like_data(text: &str, boards: &[Problem], base: Base) -> bool {
    let (board, shape) = (&boards[0], boards[0].shape());
    let is_remark = is_comment(text) && !(board.regions().is_some() && text.contains('='));
    let are_labels =
        words(text).count() >= shape.width as usize && are_coordinates(words(text).map(label));
    if is_decoration(text) || is_remark || are_labels {
        return false;
    } else if regions::is_address(text) {
        return board.regions().is_none();
    }
    // A board's number, their total and the size stand in many titles.
    let stars = board.regions().and(board.queens()).map(|queens| queens / shape.height);
    let is_usual = |number: i64| {
        (boards.len() > 1 && (0..=boards.len() as i64).contains(&number))
            || [Some(shape.height), stars].contains(&number.try_into().ok().or(Some(0)))
    };
    let bare = text.trim_matches(|it: char| !it.is_alphanumeric());
    let assigned = text.rsplit_once('=').and_then(|(_, value)| integer(words(value).next()?));
    let digits = text.split(|it: char| !it.is_ascii_digit()).filter(|_| stars.is_some());
    let mut numbers = integer(bare).into_iter().chain(assigned).chain(digits.filter_map(integer));
    let has_marks = !is_prose(text)
        && integer(bare).is_none()
        && assigned.is_none()
        && words(text).flat_map(str::chars).filter(|it| !"=:x×".contains(*it)).count() > 2;
    // What is left of a damaged square or fact.
    let is_scrap = (integer(text).is_some() && stars.is_some())
        || text.split_once('=').is_some_and(|(key, _)| key.contains(char::is_numeric))
        || text.ends_with(").")
        || text.starts_with("{\"")
        || (bare.len() == 2 && integer(bare).is_none())
        || text.split(',').skip(1).any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
    numbers.any(|number| !is_usual(number))
        || is_row_of_labels(text)
        || names_more(text, board, base).unwrap_or(has_marks || is_scrap)
}

/// Whether many neighbours are alike, as in the row of a map and in no word.
fn is_row_of_labels(text: &str) -> bool {
    let mut labels: Vec<_> = words(text).take(LONGEST_ROW).collect();
    if let [word] = labels[..] {
        labels = side_by_side(word).take(LONGEST_ROW).collect();
    }
    labels.len() > 3
        && 4 * labels.windows(2).filter(|pair| pair[0] == pair[1]).count() > labels.len()
}

/// Whether the squares that a text names say more than the board does, or `None` if it names none.
fn names_more(text: &str, board: &Problem, base: Base) -> Option<bool> {
    let (shape, side) = (board.shape(), i64::from(board.shape().longer_side()));
    let is_line = |word: &str| integer(word).is_some_and(|line| (0..=side).contains(&line));
    let is_square = |word: &str| {
        algebraic_parts(word).is_some_and(|(file, _)| file.len() == 1)
            && algebraic(word, shape).is_some_and(|square| square.is_ok())
    };
    let all = words(text).flat_map(run_together).map(|word| word.trim_end_matches('.'));
    let has_pair = all.clone().zip(all.clone().skip(1)).any(|(a, b)| is_line(a) && is_line(b));
    if !has_pair && !all.clone().any(is_square) {
        return None;
    }
    let lowercase = text.to_lowercase();
    let known =
        match ["block", "forbid", "hole", "pawn"].iter().position(|it| lowercase.contains(it)) {
            None => board.givens(),
            Some(3) => board.pawns(),
            Some(_) => board.blocked(),
        };
    let mut data = all.filter(|word| is_square(word) || (has_pair && is_line(word)));
    let columns = known.iter().map(|square| Some(i64::from(square.col.0) + base as i64));
    let are_columns = data.clone().map(integer).eq(columns);
    let mut squares = std::iter::from_fn(|| next_square(&mut data, shape, base));
    Some(!are_columns && !squares.all(|it| it.is_ok_and(|it| known.binary_search(&it).is_ok())))
}
