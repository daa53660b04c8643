//! The column of each row's queen: `[0, 0, 0, 4, 2, 0, 0, 0]`, with or without the punctuation.

use nq_sat_rules::Problem;

use crate::read::columns::{Columns, NO_SOLUTION, is_open_mark};
use crate::read::lines::{Kind, Record, is_filler, split_label};
use crate::read::words::{fields, integer, side_by_side, words};
use crate::read::{Context, Lines, ReadError, Result, Source};

mod serial;

/// The smallest board beyond n = 1 that has a solution. Fewer entries are seldom meant as a list.
const SHORTEST_LIST: usize = 4;

/// A column is one digit only up to here.
const MOST_DIGITS: usize = 9;

/// The last form to be tried, so it takes any data and names what is wrong with it.
fn detect(lines: &Lines) -> bool {
    lines
        .records()
        .any(|record| record.is_data() || (record.kind == Kind::Prose && !is_title(record.text)))
}

/// How the lists of a file are laid out.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// One a line, or one in each pair of brackets.
    Lines,
    /// One a line or in each pair of brackets, behind its serial number.
    Numbered,
    /// One list, with one entry a line.
    Column,
    /// One a line, as digits side by side: `2413`.
    Digits,
}

fn is_single(record: &Record) -> bool {
    record.kind == Kind::Data && words(record.text).nth(1).is_none()
}

fn is_digits(record: &Record) -> bool {
    let text = record.text.trim();
    (SHORTEST_LIST..=MOST_DIGITS).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_entries(record: &Record) -> bool {
    record.is_data() && !is_filler(record.text) && !record.may_be_title()
}

fn layout(lines: &Lines, context: &mut Context) -> Layout {
    let data = lines.records().filter(is_entries);
    let mut after_digits = data.clone().enumerate().skip_while(|(_, record)| is_digits(record));
    let ends_digits = |(i, last): (usize, Record)| i > 0 && is_single(&last);
    let size = lines.records().take_while(|record| !is_entries(record)).find_map(|record| {
        match record.kind {
            Kind::Size(n) => Some(n),
            _ => None,
        }
    });
    let lists = data.clone().filter(|list| !is_single(list));
    if after_digits.next().is_none_or(ends_digits) && after_digits.next().is_none() {
        Layout::Digits
    } else if data.clone().all(|record| is_single(&record)) {
        Layout::Column
    } else if serial::are_numbered(lists, size.or(context.known_size()), context) {
        Layout::Numbered
    } else {
        Layout::Lines
    }
}

struct Listing {
    layout: Layout,
    boards: Vec<Problem>,
    /// A list that goes on in the next line.
    unfinished: Option<Columns>,
    /// Whether any data has been read, and whether that was the number 1 on a line of its own.
    has_begun: bool,
    has_serial_lines: bool,
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    let lines = source.lines()?;
    if !context.is_named() && !detect(lines) {
        return Ok(Vec::new());
    }
    let mut listing = Listing {
        layout: layout(lines, context),
        boards: Vec::new(),
        unfinished: None,
        has_begun: false,
        has_serial_lines: false,
    };
    let mut records = lines.records();
    while let Some(mut record) = records.next() {
        // Among plain lists, one with a label is a list too.
        if record.kind == Kind::Prose
            && let Some((_, data)) = split_label(record.text)
            && words(data).nth(SHORTEST_LIST - 1).is_some()
        {
            (record.kind, record.text) = (Kind::Group, data);
        }
        let Record { line, text, .. } = record;
        match record.kind {
            Kind::Size(n) => context.declare_size(n.into(), line)?,
            Kind::Unclosed => return Err(ReadError::at(line, "a closing bracket is missing")),
            Kind::Prose if is_title(text) => continue,
            Kind::Blank | Kind::Comment => continue,
            _ if is_filler(text) || record.may_be_title() => continue,
            _ => {
                let is_number = listing.takes_as_number(&record, &records, context)?;
                if !is_number {
                    listing.add(&record, context)?;
                }
                listing.has_begun = true;
                if is_number && words(text).next().and_then(integer).is_none() {
                    continue;
                }
            }
        }
        context.take(text);
    }
    listing.boards.extend(listing.unfinished.map(|list| list.board(context)).transpose()?);
    Ok(listing.boards)
}

impl Listing {
    /// A number on a line of its own, among lists: the size, a serial number or the total.
    fn takes_as_number<'a>(
        &mut self,
        record: &Record,
        below: &(impl Iterator<Item = Record<'a>> + Clone),
        context: &mut Context,
    ) -> Result<bool> {
        let is_list = self.layout == Layout::Digits && is_digits(record);
        if self.layout == Layout::Column
            || is_list
            || self.unfinished.is_some()
            || !is_single(record)
        {
            return Ok(false);
        }
        let (line, number) = (record.line, words(record.text).next().and_then(integer));
        let lists = below.clone().filter(is_entries);
        let next = lists.clone().next();
        let is_first =
            !self.has_begun && next.is_some_and(|next| words(next.text).nth(2).is_some());
        match number {
            None if is_first => {}
            Some(1) if is_first => self.has_serial_lines = true,
            Some(number) if is_first => {
                let length = next.map_or(0, |next| words(next.text).count() as i64);
                let length = length - i64::from(self.layout == Layout::Numbered);
                if number != length && number == lists.count() as i64 {
                    context.note_total(line, number, number as usize)?;
                } else {
                    context.declare_size(number, line)?;
                }
            }
            Some(total)
                if next.is_none()
                    && self.boards.last().is_some_and(|last| last.shape().height > 1) =>
            {
                context.note_total(line, total, self.boards.len())?;
            }
            Some(serial) if self.has_serial_lines && serial == self.boards.len() as i64 + 1 => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn add(&mut self, record: &Record, context: &mut Context) -> Result<()> {
        let has_serial = self.layout == Layout::Numbered && record.kind == Kind::Data;
        if has_serial && self.boards.is_empty() && serial::is_heading(record) {
            return Ok(());
        }
        let list = self.unfinished.get_or_insert_with(|| Columns::new(context.base, record.line));
        check_empty_cells(record, context)?;
        let mut push = |word: &str| {
            list.push(word, record.line).map_err(|error| match word {
                "-1" if record.kind == Kind::Group && words(record.text).count() == 1 => {
                    ReadError::at(record.line_of(word), NO_SOLUTION)
                }
                _ => error.on_line(record.line_of(word)),
            })
        };
        if self.layout == Layout::Digits && record.is_data() {
            context.note("reading each digit as the column of one row's queen");
            side_by_side(record.text.trim()).try_for_each(push)?;
        } else {
            words(record.text).skip(has_serial.into()).try_for_each(&mut push)?;
        }
        let is_wrapped = match context.known_size() {
            Some(n) => list.rows < n as usize,
            None => record.text.trim_end().ends_with(','),
        };
        if self.layout != Layout::Column && !(is_wrapped && record.kind == Kind::Data) {
            self.boards.extend(self.unfinished.take().map(|list| list.board(context)).transpose()?);
        }
        Ok(())
    }
}

/// A line that starts as a list is a damaged list. `92 solutions` is not.
fn is_title(text: &str) -> bool {
    let is_entry = |word: &&str| integer(word).is_some() || is_open_mark(word);
    words(text).take(2).filter(is_entry).count() < 2
}

/// Dropping an empty cell would move the queens after it up a row, and shrink the board.
fn check_empty_cells(record: &Record, context: &Context) -> Result<()> {
    let text = record.text.trim_matches([' ', '\n']);
    let has_gap = text.starts_with([',', ';'])
        || [",,", ", ,", ";;", "; ;", "\t\t", "\"\""].iter().any(|gap| text.contains(gap));
    if !has_gap {
        return Ok(());
    }
    let Some(cells) = fields(text) else { return Ok(()) };
    let filled: Vec<_> = (0..cells.len()).filter(|&i| !cells[i].is_empty()).collect();
    let only_padding = filled.windows(2).all(|pair| pair[0] + 1 == pair[1])
        && (context.known_size() == Some(words(text).count() as u32)
            || words(text).any(|word| is_open_mark(word) || integer(word).is_some_and(|n| n <= 0)));
    if only_padding {
        return Ok(());
    }
    Err(ReadError::at(record.line, "the list has an empty cell; write _ for an open row"))
}
