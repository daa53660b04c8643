//! The column of each row's queen: `[0, 0, 0, 4, 2, 0, 0, 0]`, with or without the punctuation.

use std::collections::HashSet;

use nq_sat_board::Puzzle;

use crate::read::columns::{Columns, NO_SOLUTION, is_open_mark};
use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::lines::{Kind, Record};
use crate::read::marks::{are_coordinates, label};
use crate::read::prose::is_filler;
use crate::read::source::Source;
use crate::read::words::{fields, integer, side_by_side, words};

fn is_single(record: &Record) -> bool {
    record.kind == Kind::Data && words(record.text).nth(1).is_none()
}

/// `2413`. No smaller board has a solution, and no larger one has columns of one digit.
fn is_digits(record: &Record) -> bool {
    let text = record.text.trim();
    (4..=9).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The last form to be tried, so it takes any data and names what is wrong with it.
pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let lines = source.lines()?;
    let data = lines.data().filter(|it| it.kind == Kind::Group || !is_filler(it.text));
    let are_singles = data.clone().all(|record| is_single(&record));
    let are_digits = are_singles && data.clone().next().is_some_and(|first| is_digits(&first));
    let is_column = are_singles && !are_digits;
    // Among lists, a number on a line of its own is the size, a serial number or the total.
    let is_list = |it: &Record| is_column || !is_single(it) || (are_digits && is_digits(it));
    // A table has the numbers of its columns above them, and none above the serial numbers.
    let heading = match Vec::from_iter(data.clone().filter(is_list).take(2))[..] {
        [a, b] if words(a.text).count() + 1 == words(b.text).count() => Some(a),
        _ => None,
    };
    let heading = heading.filter(|it| are_coordinates(words(it.text).map(label))).map(|it| it.line);
    let data = data.filter(|record| Some(record.line) != heading);
    let is_numbered = are_numbered(data.clone().filter(is_list), context);
    let (mut boards, mut unfinished) = (Vec::new(), None::<Columns>);
    for record in data.clone() {
        let Record { line, text, kind, .. } = record;
        if !is_list(&record) && unfinished.is_none() {
            continue;
        }
        if text.starts_with("0,1,2,3") && kind == Kind::Data && context.base.is_none() {
            let cause = "this may be a table's header or a board; delete it, or give the base";
            return Err(ReadError::at(line, cause));
        }
        context.take_label(record.label, line)?;
        context.take(text);
        check_empty_cells(&record, context)?;
        let list = unfinished.get_or_insert_with(|| Columns::new(context.base, line));
        let push = |word: &str| {
            list.push(word, line).map_err(|error| match text.trim() {
                "-1" if kind == Kind::Group => ReadError::at(line, NO_SOLUTION),
                _ => error.on_line(record.line_of(word)),
            })
        };
        if are_digits {
            side_by_side(text.trim()).try_for_each(push)?;
        } else {
            words(text).skip(is_numbered.into()).try_for_each(push)?;
        }
        let is_short = context.known_size().map(|n| list.rows < n as usize);
        let is_wrapped = kind == Kind::Data && is_short.unwrap_or(text.trim_end().ends_with(','));
        if let Some(list) = unfinished.take_if(|_| !is_column && !is_wrapped) {
            boards.push(sure(list.board(context)?, &record, context)?);
        }
    }
    if let Some(list) = unfinished
        && let Some((first, last)) = data.clone().next().zip(data.last())
    {
        // Words in place of an entry would move the queens below them up a row.
        let mut inside = lines.records().filter(|it| (first.line..last.line).contains(&it.line));
        if let Some(words) = inside.find(|record| record.kind == Kind::Prose) {
            return Err(ReadError::at(words.line, "this is not a column; an open row is _"));
        }
        boards.push(sure(list.board(context)?, &first, context)?);
    }
    Ok(boards)
}

/// Whether each list stands behind its serial number: `1  8 2 4 1 7 5 3 6`. Whole boards cannot look
/// so, since all but one would lack the last column.
fn are_numbered<'a>(lists: impl Iterator<Item = Record<'a>>, context: &Context) -> bool {
    let base = context.base.unwrap_or_default() as i64;
    let (mut size, mut last, mut is_sure) = (context.known_size().map(i64::from), None, false);
    for list in lists {
        let numbers = words(list.text).map_while(integer).take(1 << 16).collect::<Vec<_>>();
        let [serial, ref columns @ ..] = numbers[..] else { return false };
        let n = *size.get_or_insert(columns.len() as i64);
        let fits =
            columns.len() as i64 == n && columns.iter().all(|it| (base..base + n).contains(it));
        let goes_up = last.is_none_or(|last| last < serial || (serial == 1 && last > 1));
        if list.kind != Kind::Data || n < 4 || !fits || !goes_up {
            return false;
        }
        let stands_apart = ["1  ", "1\t"].iter().any(|it| list.text.trim_start().starts_with(it));
        is_sure |= last.replace(serial).is_some()
            || (serial == 1 && (context.shape.is_some() || stands_apart));
    }
    is_sure
}

/// Numbers that come twice may be rows and columns in turn, or two boards.
fn sure(board: Puzzle, record: &Record, context: &Context) -> Result<Puzzle> {
    let (rows, queens) = (board.shape().height as usize, board.givens());
    let last = queens.iter().map(|queen| queen.col.0 as usize + 1).max().unwrap_or(0);
    let is_folded = last >= 4 && rows >= 2 * last && context.shape.is_none();
    let is_bare = context.is_puzzle && record.kind == Kind::Data && board.is_classic();
    if queens.len() < rows || context.is_named || !(is_folded || is_bare) {
        return Ok(board);
    }
    let columns = HashSet::<u32>::from_iter(queens.iter().map(|queen| queen.col.0)).len();
    if (is_folded && columns == last) || (is_bare && columns < rows) {
        let cause = "these numbers may be a list, rows and columns in turn, or several boards; write squares \
                     as 5,2 4,4, and a list in brackets with its size";
        return Err(ReadError::at(record.line, cause));
    }
    Ok(board)
}

/// Dropping an empty cell would move the queens after it up a row, and shrink the board.
fn check_empty_cells(record: &Record, context: &Context) -> Result<()> {
    let text = record.text.trim_matches([' ', '\n']);
    let has_gap = text.starts_with([',', ';'])
        || [",,", ", ,", ";;", "; ;", "\t\t", "\"\""].iter().any(|gap| text.contains(gap));
    let Some(cells) = has_gap.then(|| fields(text)).flatten() else { return Ok(()) };
    let filled: Vec<_> = (0..cells.len()).filter(|&i| !cells[i].is_empty()).collect();
    let only_padding = filled.windows(2).all(|pair| pair[0] + 1 == pair[1])
        && (context.known_size() == Some(words(text).count() as u32)
            || words(text).any(|word| is_open_mark(word) || integer(word).is_some_and(|n| n <= 0)));
    if only_padding {
        return Ok(());
    }
    Err(ReadError::at(record.line, "the list has an empty cell; write _ for an open row"))
}
