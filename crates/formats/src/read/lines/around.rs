//! What people write around their data: tests of one line each.

use crate::read::marks::{Cell, cell, is_mark};
use crate::read::source::offset_of;
use crate::read::square::{algebraic_parts, run_together};
use crate::read::words::{integer, is_separator, side_by_side, words};

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

/// One or two dashes or stars are cells of a grid.
const SHORTEST_RULE: usize = 3;

/// In a title, `board8` is a word and `abc8` a square: three letters reach past n = 18,000.
const LONGEST_FILE: usize = 3;

/// No date or board's number, no line with the size, and no label is longer. Past these lengths the
/// tests are skipped, since a line of data may have millions of entries.
const LONGEST_DATE: usize = 39;
const LONGEST_SIZE: usize = 59;
const LONGEST_LABEL: usize = 80;

/// A longer number before a point is data: a listing with numbers has under a million boards.
const LONGEST_NUMBERING: usize = 6;

/// Three numbers are a date only if one is such a year.
pub(crate) const YEARS: std::ops::Range<i64> = 1_800..2_200;

/// An underline, a rule, or a spreadsheet's empty row.
pub(crate) fn is_decoration(text: &str) -> bool {
    words(text)
        .all(|word| word.len() >= SHORTEST_RULE && word.chars().all(|c| "-=*~:+".contains(c)))
}

/// What only a grid would take for a row.
pub(crate) fn is_filler(text: &str) -> bool {
    text.trim_start().starts_with('#') || is_decoration(text)
}

/// Whether the text has a real word, as no row of marks, number or square has.
pub(crate) fn is_prose(text: &str) -> bool {
    if text.is_ascii() && !text.bytes().fold(false, |any, byte| any | byte.is_ascii_alphabetic()) {
        return false;
    }
    let is_data = |word: &str| {
        integer(word).is_some()
            || ["and", "none", "null", "true", "false"].iter().any(|w| word.eq_ignore_ascii_case(w))
            || algebraic_parts(word).is_some_and(|(file, _)| file.len() <= LONGEST_FILE)
    };
    words(text).flat_map(run_together).filter(|word| !is_data(word)).any(|word| {
        let mut runs = word.split(|c: char| !c.is_alphabetic());
        runs.any(|run| run.len() > 1 && !run.chars().all(is_mark))
    })
}

/// A title such as `P1` or `pp. 12` is mostly marks.
pub(crate) fn is_title_of_marks(line: &str) -> bool {
    if !(line.bytes().any(|it| it | 0x20 == b'p')
        || (!line.is_ascii() && line.contains(['♟', '♙'])))
        || line.contains([',', ';', '|'])
    {
        return false;
    }
    let cells: Vec<_> = words(line).flat_map(side_by_side).take(12).map(cell).collect();
    let unknown = cells.iter().filter(|&&cell| cell == Cell::Unknown).count();
    2 * unknown < cells.len() && (unknown > 0 || !cells.contains(&Cell::Empty))
}

/// Whether the line can only be a title, a comment or a rule, beside data that is no grid.
pub(crate) fn is_around(line: &str) -> bool {
    is_prose(line) || is_comment(line) || is_decoration(line) || is_title_of_marks(line)
}

/// A line of only marks and separators is a row, even if it starts with `#`.
pub(crate) fn is_comment(line: &str) -> bool {
    let is_row = || line.chars().all(|c| is_mark(c) || is_separator(c));
    let short = Some(line.trim_end_matches(' ')).filter(|line| line.len() <= LONGEST_DATE);
    ["//", "/*", "*/", "```", "%", "$"].iter().any(|start| line.starts_with(start))
        || (line.starts_with('#') && !is_row())
        || short.is_some_and(|line| is_numbering(line) || is_date(line))
}

/// Whether a line among a solver's output is a row, a list or squares, and so no title or total.
pub(crate) fn is_other_data(line: &str) -> bool {
    let data = split_label(line).map_or(line, |(_, data)| data).trim();
    !is_around(data) && integer(data).is_none()
}

/// Cuts a remark from the end of a line of data.
pub(super) fn without_comment(line: &str) -> &str {
    let starts = line.match_indices('#').next_back().into_iter();
    let starts = starts.chain(line.match_indices('%').next()).chain(line.match_indices('/').next());
    let is_remark = |&at: &usize| {
        let (data, remark) = line.split_at(at);
        data.ends_with([' ', '\t'])
            && !["", "|"].contains(&data.trim())
            && is_comment(remark)
            && is_prose(remark)
    };
    &line[..starts.map(|(at, _)| at).filter(is_remark).min().unwrap_or(line.len())]
}

pub(crate) fn declared_size(line: &str) -> Option<i64> {
    if line.len() > LONGEST_SIZE || line.bytes().all(|byte| byte < b'A') {
        return None;
    }
    let line = line.to_ascii_lowercase();
    if let Some((rows, cols)) = line.trim_matches(is_separator).split_once(['x', '×']) {
        let n = integer(rows.trim()).filter(|&n| n > 1)?;
        return (integer(cols.trim()) == Some(n)).then_some(n);
    }
    let line = line.replace(['=', ':'], " ");
    match words(&line).collect::<Vec<_>>()[..] {
        // `n 8` alone could be a square of file n.
        ["n", n] if line.contains("  ") || !line.contains(['\t', ',', ';']) => integer(n),
        ["size", n] | ["board", "size", n] => integer(n),
        _ => None,
    }
}

/// Splits `Solution 1: [2, 4, 1, 3]`, `1. 2 4 1 3` or `q = [2, 4, 1, 3]`.
pub(crate) fn split_label(line: &str) -> Option<(&str, &str)> {
    let numbered = || {
        let (number, rest) = line.trim_start().split_once(' ')?;
        // numpy writes every number of a list with a point.
        let is_label = number.ends_with([')', '.'])
            && is_numbering(number)
            && !words(rest).next()?.ends_with('.');
        is_label.then(|| line.len() - rest.len() - 1)
    };
    let sign = line.bytes().take(LONGEST_LABEL).position(|byte| byte == b':' || byte == b'=');
    let at = sign.or_else(numbered)?;
    let (label, data) = (line[..at].trim(), &line[at + 1..]);
    let is_square = |word: &str| run_together(word).all(|part| algebraic_parts(part).is_some());
    let is_item =
        |word: &str| integer(word).is_some() || word.chars().all(|c| is_mark(c) || c == '?');
    let start: Vec<_> = words(data).take(2).collect();
    let is_data = data.trim_start().starts_with(OPENING)
        || start.first().is_some_and(|word| is_square(word))
        || (start.len() == 2 && start.iter().all(|word| is_item(word)))
        || (start.len() == 1 && integer(start[0]).is_none() && is_item(start[0]));
    let is_label = label.contains(char::is_alphanumeric)
        && !label.starts_with(['%', '/', '$'])
        && !label.starts_with("# ");
    (is_label && is_data && !is_prose(data)).then_some((label, data))
}

/// The board in `Best = [2, 4, 1, 3], fitness = 6` or `The queens are on b4 and d5.`, with no label.
pub(super) fn within_sentence(line: &str) -> Option<(&str, &str)> {
    let brackets = line.find(OPENING).zip(line.rfind(CLOSING)).and_then(|(a, b)| line.get(a..=b));
    let is_square = |word: &str| algebraic_parts(word).is_some_and(|(file, _)| file.len() == 1);
    let is_item = |word: &&str| integer(word).is_some() || is_square(word) || *word == "and";
    let all: Vec<_> = words(line).map(|word| word.trim_end_matches('.')).collect();
    let run = all.split(|word| !is_item(word)).max_by_key(|run| run.len())?;
    if is_comment(line.trim_start())
        || (run.len() < 4 && run.iter().filter(|it| is_square(it)).count() < 2)
    {
        return None;
    }
    let at = |word: &str| offset_of(line, word);
    let bare = &line[at(run[0])..at(run[run.len() - 1]) + run[run.len() - 1].len()];
    let board = brackets.filter(|it| !is_prose(it) && it.len() > bare.len()).unwrap_or(bare);
    let is_whole = board.matches(OPENING).count() == board.matches(CLOSING).count();
    // Squares in a sentence are queens, and nothing could tell which of them it calls otherwise.
    let is_other = ["\":", "block", "forbid", "hole", "pawn", "not ", "no "]
        .iter()
        .any(|it| line.to_lowercase().contains(it));
    (is_whole && !is_other).then_some(("", board))
}

/// A row drawn as `[ ][Q][ ][ ]`.
pub(crate) fn has_boxed_cells(line: &str) -> bool {
    let mut cells =
        line.trim().split_terminator(']').map(|cell| cell.trim_start().strip_prefix('['));
    let is_cell = |cell: &str| cell.trim().chars().count() <= 1 && cell.trim().chars().all(is_mark);
    cells.clone().nth(1).is_some() && cells.all(|cell| cell.is_some_and(is_cell))
}

/// The line of labels above or below a grid.
pub(super) fn is_file_labels(line: &str) -> bool {
    words(line).take(3).map(str::to_ascii_lowercase).eq(["a", "b", "c"])
}

/// A board's number in a listing: `2.`, `(2)`, `# 2` or `--- 2 ---`.
fn is_numbering(line: &str) -> bool {
    let is_frame = |c| "-=*".contains(c);
    // A frame has five marks or more, since `- 2 -` is a list with two open rows.
    let framed = Some(line.trim_matches(is_frame))
        .filter(|inner| inner.starts_with(' ') && inner.len() + 4 < line.len());
    let closed = line.trim_start_matches('(').strip_suffix([')', '.', ':']);
    let number = line.strip_prefix('#').or(framed).or(closed).map(str::trim);
    number.is_some_and(|number| {
        (1..=LONGEST_NUMBERING).contains(&number.len())
            && !number.starts_with('0')
            && number.bytes().all(|b| b.is_ascii_digit())
    })
}

/// `2026-12-25` or `25/12/2026`, and perhaps a time.
fn is_date(line: &str) -> bool {
    let parts: Vec<_> =
        line.split([' ', 'T']).next().unwrap_or_default().splitn(4, ['-', '/', '.']).collect();
    let is_year = |part: &&str| integer(part).is_some_and(|year| YEARS.contains(&year));
    parts.len() == 3
        && parts.iter().all(|part| integer(part).is_some())
        && parts.iter().any(is_year)
}
