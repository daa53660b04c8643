//! The lines of a typed file, sorted once into data, words and comments. Nested brackets are
//! flattened: each innermost pair is one record.

use nq_sat_board::ensure_memory;

use super::error::{ReadError, Result};
use super::prose::{
    CLOSING, OPENING, has_boxed_cells, is_comment, is_prose, split_label, without_comment,
};
use super::table::Header;
use super::words::{is_separator, line_of, offset_of, words};

/// A form is recognised by this many records of data, so that one damaged line is outvoted.
const SAMPLE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Blank,
    Comment,
    /// A title, a heading or a table's header.
    Prose,
    Data,
    /// Data that stood in brackets.
    Group,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record<'a> {
    pub(super) line: usize,
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// What stood before the data, as in `Solution 1: …`.
    pub(super) label: &'a str,
}

impl Record<'_> {
    pub(super) fn is_data(&self) -> bool {
        matches!(self.kind, Kind::Data | Kind::Group)
    }

    /// The line of a word of this record, which may span several.
    pub(super) fn line_of(&self, word: &str) -> usize {
        self.line + line_of(self.text, word) - 1
    }
}

/// A run of bare lines is kept as one, since a file may have a hundred million of them.
#[derive(Clone, Copy)]
enum Sorted<'a> {
    One(Record<'a>),
    /// Whole lines of nothing but digits and separators, or the marks that we print, from this line on.
    Bare(usize, &'a str),
}

#[derive(Default)]
pub(super) struct Lines<'a> {
    text: &'a str,
    sorted: Vec<Sorted<'a>>,
    /// The header that names the row and the column of the lines below it.
    pub(super) header: Option<Header>,
    /// What is still to be sorted, and its line.
    rest: &'a str,
    line: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn sort(text: &'a str) -> Result<Self> {
        let mut lines = Self { text, rest: text, line: 1, ..Self::default() };
        while !lines.rest.is_empty() {
            match lines.bare_lines() {
                Some(run) => lines.keep(Sorted::Bare(lines.line, run), run.len())?,
                None => lines.sort_line()?,
            }
        }
        Ok(lines)
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Record<'a>> + Clone {
        self.sorted.iter().flat_map(|&sorted| {
            let (one, line, run) = match sorted {
                Sorted::One(record) => (Some(record), 0, ""),
                Sorted::Bare(line, run) => (None, line, run),
            };
            one.into_iter().chain((line..).zip(run.split_terminator('\n')).map(|(line, text)| {
                let kind = if text.bytes().all(|it| it == b' ') { Kind::Blank } else { Kind::Data };
                Record { line, kind, text, label: "" }
            }))
        })
    }

    pub(super) fn data(&self) -> impl Iterator<Item = Record<'a>> + Clone {
        self.records().filter(Record::is_data)
    }

    /// The first records of data, by which a form is recognised.
    pub(super) fn sample(&self) -> Vec<Record<'a>> {
        self.data().take(SAMPLE).collect()
    }

    /// Whether a record in brackets is the last in the brackets around those.
    pub(super) fn closes_list(&self, record: &Record) -> bool {
        let end = offset_of(self.text, record.text) + record.text.len();
        let below =
            self.text[end + 1..].split('\n').map(|it| it.trim_start_matches([' ', '\t', ',', ';']));
        below
            .into_iter()
            .find(|it| !it.is_empty() && !is_comment(it))
            .is_some_and(|it| it.starts_with(CLOSING))
    }

    /// Keeps what was sorted, and passes so many bytes.
    fn keep(&mut self, sorted: Sorted<'a>, bytes: usize) -> Result<()> {
        if self.sorted.len() == self.sorted.capacity() {
            ensure_memory(2 * size_of_val(&self.sorted[..]) as u64, "the file's lines")
                .map_err(ReadError::memory)?;
        }
        self.sorted.push(sorted);
        self.advance(bytes);
        Ok(())
    }

    fn keep_one(&mut self, kind: Kind, text: &'a str, label: &'a str, bytes: usize) -> Result<()> {
        self.keep(Sorted::One(Record { line: self.line, kind, text, label }), bytes)
    }

    fn advance(&mut self, bytes: usize) {
        let (passed, rest) = self.rest.split_at(bytes.min(self.rest.len()));
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    /// None of the tests in [`Self::sort_line`] can match such a line.
    fn bare_lines(&self) -> Option<&'a str> {
        let is_digit = |byte: &u8| matches!(byte, b'0'..=b'9' | b',' | b';' | b' ' | b'_' | b'\n');
        let is_mark = |byte: &u8| matches!(byte, b'.' | b'Q' | b'#' | b' ' | b'\n');
        let digits = self.rest.bytes().take_while(is_digit).count();
        let bare = &self.rest[..digits.max(self.rest.bytes().take_while(is_mark).count())];
        Some(&bare[..=bare.rfind('\n')?])
    }

    fn sort_line(&mut self) -> Result<()> {
        if let Some(row) = self.header.as_ref().and_then(|header| header.first_row(self.rest)) {
            return self.keep_one(Kind::Data, row, "", row.len() + 1);
        }
        let whole = self.rest.split('\n').next().unwrap_or_default();
        let line = without_comment(whole);
        let (label, data) = split_label(line).unwrap_or(("", line));
        let is_row_with_remark =
            words(line).take(4).filter(|it| [".", "Q"].contains(it)).count() == 4;
        let kind = if line.trim().is_empty() && !line.contains('\t') {
            Kind::Blank
        } else if label.is_empty() && is_comment(line.trim_start()) {
            Kind::Comment
        } else if label.is_empty() && is_prose(data) && !is_row_with_remark {
            Kind::Prose
        } else if data.trim_start().starts_with(OPENING) && !has_boxed_cells(data.trim_start()) {
            self.advance(offset_of(line, data));
            return self.sort_brackets(label);
        } else {
            Kind::Data
        };
        if matches!(kind, Kind::Prose | Kind::Comment) || self.sorted.is_empty() {
            self.header = Header::of(data).or(self.header.take());
        }
        self.keep_one(kind, data, label, whole.len() + 1)
    }

    /// Goes on to the end of the line on which the last bracket closes.
    fn sort_brackets(&mut self, label: &'a str) -> Result<()> {
        let is_bracket =
            |byte: u8| OPENING.contains(&byte.into()) || CLOSING.contains(&byte.into());
        let (opened, mut depth) = (self.line, 0usize);
        while let Some(first) = self.rest.chars().next() {
            if OPENING.contains(&first) {
                depth += 1;
                self.advance(1);
                let end = self.rest.bytes().position(is_bracket).unwrap_or(self.rest.len());
                if self.rest[end..].starts_with(CLOSING) {
                    self.keep_one(Kind::Group, &self.rest[..end], label, end)?;
                }
            } else if is_separator(first) || first == '.' {
                depth = depth.saturating_sub(CLOSING.contains(&first).into());
                self.advance(1);
                if depth == 0 && first == '\n' {
                    return Ok(());
                }
            } else {
                let is_remark = self.rest.starts_with(['#', '%', '/']);
                let ends = |byte: u8| byte == b'\n' || (!is_remark && is_bracket(byte));
                let text =
                    &self.rest[..self.rest.bytes().position(ends).unwrap_or(self.rest.len())];
                let kind = if is_remark {
                    Kind::Comment
                } else if depth == 0 && is_prose(text) {
                    Kind::Prose
                } else {
                    Kind::Data
                };
                self.keep_one(kind, text, label, text.len())?;
            }
        }
        if depth > 0 { Err(ReadError::at(opened, "a closing bracket is missing")) } else { Ok(()) }
    }
}
