//! Puzzles that were put one after another in a file, each in a form or with keys of its own.

use std::ops::Range;

use nq_sat_board::Puzzle;
use nq_sat_board::ensure_memory;

use crate::read::{
    ReadError, ReadErrorKind, ReadOptions, Reading, has_keys, is_address, read_problem,
    read_puzzles,
};

type Result<T> = std::result::Result<T, ReadError>;

/// A text of more is a listing, in one form.
const MOST_PARTS: usize = 30_000;

/// Fewer lines may be a title.
const FEWEST_ROWS: usize = 3;

/// A line of JSON, a line with an address, or a paragraph between those and blank lines.
struct Part {
    bytes: Range<usize>,
    is_line: bool,
}

fn parts(text: &str) -> Vec<Part> {
    let (mut parts, mut end, mut is_open) = (Vec::<Part>::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let (start, trimmed) = (end, line.trim());
        end += line.len();
        let is_comment = trimmed.starts_with(['#', '%']) || trimmed.starts_with("//");
        let is_line = (line.starts_with("{\"") && trimmed.ends_with('}'))
            || (is_address(trimmed) && !is_comment);
        match parts.last_mut() {
            _ if trimmed.is_empty() => {}
            Some(last) if is_open && !is_line => last.bytes.end = end,
            _ => parts.push(Part { bytes: start..end, is_line }),
        }
        is_open = !is_line && !trimmed.is_empty();
    }
    parts
}

/// A short paragraph that is no puzzle belongs to the puzzle below it, or else to the last.
fn with_titles(text: &str, parts: Vec<Part>, options: &ReadOptions) -> Vec<Part> {
    let (mut puzzles, mut start) = (Vec::<Part>::new(), 0);
    for Part { bytes, is_line } in parts {
        let own = &text[bytes.clone()];
        // Such as `6x6`, or `Answer: 2 4 1 3`.
        let is_title = || match in_one_form(own, options) {
            Ok(read) => {
                (own.contains(':') && !has_keys(own))
                    || (is_bare(&read.value[0]) && !own.contains(['.', '_']))
            }
            Err(_) => true,
        };
        if is_line || own.lines().count() >= FEWEST_ROWS || !is_title() {
            puzzles
                .push(Part { bytes: std::mem::replace(&mut start, bytes.end)..bytes.end, is_line });
        }
    }
    if let Some(last) = puzzles.last_mut() {
        last.bytes.end = text.len();
    }
    puzzles
}

fn is_bare(puzzle: &Puzzle) -> bool {
    puzzle.givens().is_empty() && puzzle.blocked().is_empty() && puzzle.regions().is_none()
}

/// A text that can be read as one puzzle is one, even if it could be a listing too.
fn in_one_form(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    match read_problem(text, options) {
        Err(error) if error.kind() == ReadErrorKind::SeveralBoards => read_puzzles(text, options),
        one => one.map(|reading| reading.map(|puzzle| vec![puzzle])),
    }
}

fn by_parts(text: &str, options: &ReadOptions) -> Option<Result<Reading<Vec<Puzzle>>>> {
    let parts = parts(text);
    if !(2..=MOST_PARTS).contains(&parts.len()) {
        return None;
    }
    let (mut all, mut failure, mut was_line) = (None::<Reading<Vec<Puzzle>>>, None, false);
    let mut is_keyed = false;
    for Part { bytes, is_line } in with_titles(text, parts, options) {
        let own = &text[bytes.clone()];
        // A drawing with walls, JSON and an address say all about their puzzle.
        let is_complete = is_line || own.contains('┏');
        let has_own_keys = !is_complete && has_keys(own);
        let read = if is_keyed && !is_complete && !has_own_keys {
            let cause =
                "the keys above an earlier puzzle may hold for this one too; write them above each";
            Err(ReadError::at(1, cause))
        } else {
            in_one_form(own, options)
        };
        is_keyed |= has_own_keys;
        match (read, &mut all) {
            (Err(error), _) if failure.is_none() => {
                let line = text[..bytes.start].matches('\n').count() + error.line().unwrap_or(1);
                failure = Some(error.on_line(line));
            }
            (Err(_), _) => {}
            (Ok(reading), None) => all = Some(reading),
            (Ok(reading), Some(all)) => {
                // An address may stand beside the map that it is of.
                if was_line == is_line || all.value.last() != reading.value.last() {
                    all.value.extend(reading.value);
                }
                all.is_guessed_map |= reading.is_guessed_map;
            }
        }
        was_line = is_line;
    }
    let all = all.filter(|all| is_keyed || all.value.iter().any(|it| it.regions().is_some()))?;
    Some(failure.map_or(Ok(all), Err))
}

/// Reads one puzzle or many. Where there is a map of regions or a key among them, their forms may differ.
///
/// # Errors
/// If a puzzle cannot be read, does not agree with the options, or would not fit in memory.
pub fn read_collection(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Puzzle>>> {
    let whole = in_one_form(text, options);
    let room = ensure_memory(20 * text.len() as u64, "the file's puzzles");
    // Each drawing with walls has its own stars, even if those are one and not written.
    if room.is_err() || whole.as_ref().is_ok_and(|it| it.value.len() == 1 || !text.contains('┏'))
    {
        return whole;
    }
    by_parts(text, options).unwrap_or(whole)
}
