//! What people write around their data: tests of one line each.

use super::marks::{is_mark, is_run};
use super::square::{algebraic_parts, run_together};
use super::words::{integer, is_separator, words};

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

/// In a title, `board8` is a word and `abc8` a square: three letters reach past n = 18,000.
const LONGEST_FILE: usize = 3;

/// No label is longer, and a line of data may have millions of entries.
const LONGEST_LABEL: usize = 80;

/// An underline, a rule, or a spreadsheet's empty row. One dash is the cell of a grid.
pub(super) fn is_decoration(text: &str) -> bool {
    words(text).all(|word| word.len() > 1 && word.chars().all(|c| "-=*~:+".contains(c)))
}

/// What only a grid would take for a row.
pub(super) fn is_filler(text: &str) -> bool {
    text.trim_start().starts_with('#') || is_decoration(text)
}

/// Whether the text has a real word, as no row of marks, number or square has.
pub(super) fn is_prose(text: &str) -> bool {
    if text.is_ascii() && !text.bytes().fold(false, |any, byte| any | byte.is_ascii_alphabetic()) {
        return false;
    }
    let is_data = |word: &str| {
        integer(word).is_some()
            || ["and", "none", "null", "true", "false"].iter().any(|w| word.eq_ignore_ascii_case(w))
            || algebraic_parts(word).is_some_and(|(file, _)| file.len() <= LONGEST_FILE)
            || is_run(word)
    };
    words(text).flat_map(run_together).filter(|word| !is_data(word)).any(|word| {
        let mut runs = word.split(|c: char| !c.is_alphabetic());
        runs.any(|run| run.len() > 1 && !run.chars().all(is_mark))
    })
}

/// A line of only marks and separators is a row, even if it starts with `#`.
pub(super) fn is_comment(line: &str) -> bool {
    let is_row = || line.chars().all(|c| is_mark(c) || is_separator(c));
    ["//", "/*", "```", "%", "$"].iter().any(|start| line.starts_with(start))
        || (line.starts_with('#') && !is_row())
        || (line.len() < LONGEST_LABEL && (is_numbering(line.trim_end()) || is_date(line)))
}

/// Cuts a remark from the end of a line of data.
pub(super) fn without_comment(line: &str) -> &str {
    let is_remark = |&at: &usize| {
        let (data, remark) = line.split_at(at);
        data.ends_with([' ', '\t'])
            && !["", "|"].contains(&data.trim())
            && is_comment(remark)
            && is_prose(remark)
    };
    let starts = [line.rfind('#'), line.find('%'), line.find('/')].into_iter().flatten();
    &line[..starts.filter(is_remark).min().unwrap_or(line.len())]
}

/// Splits `Solution 1: 2 4 1 3`, `1. 2 4 1 3`, `q = [2, 4, 1, 3]` or `found [2, 4, 1, 3] at once`.
pub(super) fn split_label(line: &str) -> Option<(&str, &str)> {
    let start = &line[..line.floor_char_boundary(LONGEST_LABEL)];
    let is_square = |word: &str| run_together(word).all(|part| algebraic_parts(part).is_some());
    let is_marks =
        |word: &str| word.chars().all(|c| is_mark(c) || c == '?') && word.parse::<f64>().is_err();
    let is_item = |word: &str| integer(word).is_some() || is_marks(word) || word == "None";
    let starts_data = |text: &str| match words(text).take(3).collect::<Vec<_>>()[..] {
        [] => text.contains(OPENING),
        [first, ..] if is_square(first) => !is_prose(text),
        [only] => is_marks(only),
        ref start => start.iter().all(|word| is_item(word)) && !is_prose(text),
    };
    let bracket = start.find(OPENING).filter(|&at| {
        let is_named = is_prose(&line[..at]) || line[..at].contains([':', '=']);
        is_named && line[at..].split(CLOSING).next().is_some_and(starts_data)
    });
    let numbered = || {
        let (number, rest) = line.trim_start().split_once(' ')?;
        // numpy writes every number of a list with a point.
        let is_label =
            !number.starts_with('#') && is_numbering(number) && !words(rest).next()?.ends_with('.');
        is_label.then(|| line.len() - rest.len())
    };
    let signed = start.rfind([':', '=']).map(|at| at + 1).or_else(numbered);
    let signed = signed.filter(|&at| starts_data(&line[at..]));
    let (label, data) = line.split_at(signed.into_iter().chain(bracket).min()?);
    let label = label.trim();
    let is_label = label.contains(char::is_alphanumeric)
        && !label.starts_with(['%', '/', '$'])
        && !label.starts_with("# ");
    is_label.then_some((label, data))
}

/// A row drawn as `[ ][Q][ ][ ]`.
pub(super) fn has_boxed_cells(line: &str) -> bool {
    let mut cells =
        line.trim().split_terminator(']').map(|cell| cell.trim_start().strip_prefix('['));
    let is_cell = |cell: &str| cell.trim().chars().count() <= 1 && cell.trim().chars().all(is_mark);
    cells.clone().nth(1).is_some() && cells.all(|cell| cell.is_some_and(is_cell))
}

/// A board's number in a listing: `2.`, `(2)`, `#2` or `--- 2 ---`. A longer number is a row.
fn is_numbering(line: &str) -> bool {
    // A frame has five marks or more, since `- 2 -` is a list with two open rows.
    let framed = Some(line.trim_matches(['-', '=', '*']))
        .filter(|inner| inner.starts_with(' ') && inner.len() + 4 < line.len());
    let closed = line.trim_start_matches('(').strip_suffix([')', '.', ':']);
    let number = line.strip_prefix('#').or(framed).or(closed).map(str::trim);
    number.is_some_and(|it| it.len() <= 6 && !it.starts_with('0') && it.parse::<u32>().is_ok())
}

/// `2026-12-25`, `25/12/26` or `14:05:33`, and perhaps a time. FEN has smaller numbers.
fn is_date(line: &str) -> bool {
    let line = line.trim_matches(is_separator);
    let (date, time) = line.split_once([' ', 'T']).unwrap_or((line, ":"));
    let mut parts = date.split(['-', '/', '.', ':']).map(|part| part.parse::<u32>().ok());
    let parts = [(); 4].map(|()| parts.next());
    matches!(parts, [Some(Some(a)), Some(Some(b)), Some(Some(c)), None] if a.max(b).max(c) > 3)
        && time.contains(':')
}
