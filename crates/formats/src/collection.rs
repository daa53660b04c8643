//! Puzzles that were put one after another in a file, each in a form of its own.

use nq_sat_board::ensure_memory;
use nq_sat_rules::Problem;

use crate::read::{
    ReadError, ReadErrorKind, ReadOptions, Reading, is_address, read_problem, read_problems,
};

type Result<T> = std::result::Result<T, ReadError>;

/// A line of JSON, a line with an address, or a paragraph between those and blank lines.
struct Part {
    /// The lines above it.
    above: usize,
    bytes: std::ops::Range<usize>,
    is_line: bool,
}

fn parts(text: &str) -> Vec<Part> {
    let (mut parts, mut end, mut is_open) = (Vec::<Part>::new(), 0, false);
    for (above, line) in text.split_inclusive('\n').enumerate() {
        let (start, trimmed) = (end, line.trim());
        end += line.len();
        let is_comment = trimmed.starts_with(['#', '%']) || trimmed.starts_with("//");
        let is_line = (line.starts_with("{\"") && trimmed.ends_with('}'))
            || (is_address(trimmed) && !is_comment);
        match parts.last_mut() {
            _ if trimmed.is_empty() => {}
            Some(last) if is_open && !is_line => last.bytes.end = end,
            _ => parts.push(Part { above, bytes: start..end, is_line }),
        }
        is_open = !is_line && !trimmed.is_empty();
    }
    parts
}

/// A text that can be read as one puzzle is one, even if it could be a listing too.
fn in_one_form(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Problem>>> {
    match read_problem(text, options) {
        Err(error) if error.kind() == ReadErrorKind::SeveralBoards => read_problems(text, options),
        one => one.map(|reading| reading.map(|puzzle| vec![puzzle])),
    }
}

/// Fewer lines that hold no puzzle are a title.
const FEWEST_ROWS: usize = 3;

/// A text of more is a listing, in one form.
const MOST_PARTS: usize = 30_000;

const MOST_MESSAGES: usize = 20;

fn is_bare(puzzle: &Problem) -> bool {
    puzzle.classic().is_some_and(|it| it.givens().is_empty() && it.blocked().is_empty())
}

fn by_parts(text: &str, options: &ReadOptions) -> Option<Result<Reading<Vec<Problem>>>> {
    let (mut all, mut title) = (None::<Reading<Vec<Problem>>>, None);
    let (parts, mut failure, mut was_line) = (parts(text), None, false);
    let mut messages = 0;
    if !(2..=MOST_PARTS).contains(&parts.len()) {
        return None;
    }
    for Part { above, bytes, is_line } in parts {
        let is_short = !is_line && text[bytes.clone()].lines().count() < FEWEST_ROWS;
        // A title may give the stars of the map below it.
        let first = (above, bytes.start);
        let titled = title.take().unwrap_or(first);
        let (above, start) = if is_line { first } else { titled };
        let own = &text[start..bytes.end];
        let mut read = in_one_form(own, options);
        let is_labelled = text[bytes.clone()].contains(':');
        // Read again at its place in the file, so that a message names the right line.
        let has_message = read.as_ref().map_or(!is_short, |reading| !reading.notes.is_empty());
        if has_message && messages < MOST_MESSAGES {
            (read, messages) = (in_one_form(&("\n".repeat(above) + own), options), messages + 1);
        } else if let Ok(reading) = &mut read {
            reading.notes.clear();
        }
        match (read, &mut all) {
            (Err(_), _) if is_short => title = Some(first),
            // Such as `6x6`, or `Answer: 2 4 1 3`.
            (Ok(reading), _) if is_short && (is_labelled || reading.value.iter().all(is_bare)) => {
                title = Some(first)
            }
            (Err(error), _) => failure = failure.or(Some(error)),
            (Ok(reading), None) => all = Some(reading),
            (Ok(reading), Some(all)) => {
                // An address may stand beside the map that it is of.
                let is_again = was_line != is_line && all.value.last() == reading.value.last();
                if !is_again {
                    all.value.extend(reading.value);
                }
                all.notes.extend(reading.notes);
                all.is_guessed_map |= reading.is_guessed_map;
            }
        }
        was_line = if title.is_some() { was_line } else { is_line };
    }
    let all = all.filter(|all| all.value.iter().any(|puzzle| puzzle.regions().is_some()))?;
    Some(failure.map_or(Ok(all), Err))
}

/// Reads one puzzle or many. Where there is a map of regions among them, their forms may differ.
///
/// # Errors
/// If a puzzle cannot be read, does not agree with the options, or would not fit in memory.
pub fn read_collection(text: &str, options: &ReadOptions) -> Result<Reading<Vec<Problem>>> {
    let whole = in_one_form(text, options);
    let room = ensure_memory(20 * text.len() as u64, "the file's puzzles");
    match (room.ok().and_then(|()| by_parts(text, options)), whole) {
        (Some(Ok(parts)), Ok(whole)) if parts.value.len() <= whole.value.len() => Ok(whole),
        (Some(Err(_)), Ok(whole)) if !text.lines().any(|line| line.starts_with("{\"")) => Ok(whole),
        (parts, whole) => parts.unwrap_or(whole),
    }
}
