//! What no form has taken of a text. That is a title or a comment, or else the user is told of it.

use std::ops::Range;

use nq_sat_rules::Problem;

use super::lines::{declared_size, is_comment, is_decoration, is_prose};
use super::marks::{are_coordinates, label};
use super::source::offset_of;
use super::square::{algebraic, run_together};
use super::words::{integer, side_by_side, words};
use super::{Context, ReadError, Result, forms, regions};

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
            if was_in_comment
                || !looks_like_data(piece, boards)
                || forms::repeats(piece, &boards[0], context)
            {
                continue;
            }
            let at = offset_of(text, piece);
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
    let may_be_title =
        is_prose(first) && !regions::is_address(first) && runs.len() == 1 && runs[0].len() == 1;
    if is_bare && board.regions().is_none() && !context.is_drawn && !may_be_title {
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

/// Whether a line is anything but a comment, a rule, coordinates or a title.
fn looks_like_data(text: &str, boards: &[Problem]) -> bool {
    let (shape, is_map) = (boards[0].shape(), boards[0].regions().is_some());
    let are_labels =
        words(text).count() >= shape.width as usize && are_coordinates(words(text).map(label));
    if is_decoration(text) || are_labels || (is_comment(text) && !(is_map && text.contains('='))) {
        return false;
    } else if regions::is_address(text) {
        return !is_map;
    }
    let stars =
        boards[0].queens().filter(|_| is_map).map(|queens| i64::from(queens / shape.height));
    let numbers = text.split(|it: char| !it.is_ascii_digit() && it != '.');
    let mut numbers = numbers.filter_map(|digits| digits.trim_matches('.').parse::<i64>().ok());
    let is_stated = |number: i64| number == i64::from(shape.height) || Some(number) == stars;
    let is_line = |number: &i64| *number <= shape.longer_side().into();
    if let Some(alone) = integer(text.trim_matches(|it: char| !it.is_alphanumeric())) {
        // The size, or in a listing a board's number or their total.
        return !(is_stated(alone) && (integer(text).is_none() || !is_map))
            && (boards.len() == 1 || alone > boards.len() as i64);
    } else if let Some(n) = declared_size(text) {
        return n != i64::from(shape.height);
    }
    let is_square =
        |word: &str| algebraic(word.trim_end_matches('.'), shape).is_some_and(|it| it.is_ok());
    let is_setting =
        is_map || (text.contains('=') && text.trim_end_matches(';').ends_with(char::is_numeric));
    (!is_prose(text) && words(text).flat_map(str::chars).count() > 2)
        || text.contains(['{', '[']) && text.contains(['"', ','])
        || is_row_of_labels(text)
        || words(text).flat_map(run_together).any(is_square)
        || (numbers.clone().filter(is_line).count() > 1 && !is_map)
        || (is_setting && !numbers.all(is_stated))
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
