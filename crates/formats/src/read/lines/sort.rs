//! Tells the kind of each line. Nested brackets are flattened: each innermost pair is one record.

use super::around::{
    CLOSING, OPENING, declared_size, has_boxed_cells, is_comment, is_file_labels, is_prose,
    split_label, within_sentence, without_comment,
};
use super::record::{Kind, Record};
use crate::read::forms::Header;
use crate::read::source::offset_of;
use crate::read::words::is_separator;

/// What a line such as `Givens: b4, d5` is taken for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Labelled {
    #[default]
    Title,
    Data,
    /// So is a board within a sentence.
    Sentence,
}

/// Records in the order of the text. A run of bare lines comes as one, since a file may have
/// a hundred million of them.
#[derive(Clone, Copy)]
pub(super) enum Sorted<'a> {
    One(Record<'a>),
    /// Whole lines of nothing but digits and separators, or the marks that we print, from the line of this number on.
    Bare(usize, &'a str),
}

impl<'a> Sorted<'a> {
    pub(super) fn records(self) -> impl Iterator<Item = Record<'a>> + Clone {
        let (one, line, run) = match self {
            Self::One(record) => (Some(record), 0, ""),
            Self::Bare(line, run) => (None, line, run),
        };
        let bare = (line..).zip(run.split_terminator('\n')).map(|(line, text)| {
            let kind = if text.bytes().all(|byte| byte == b' ') { Kind::Blank } else { Kind::Data };
            Record { line, kind, text, label: "" }
        });
        one.into_iter().chain(bare)
    }
}

#[derive(Default)]
pub(super) struct Sorter<'a> {
    rest: &'a str,
    line: usize,
    /// How many brackets are open, and whether the current line has had any.
    depth: usize,
    in_brackets: bool,
    /// The line on which the outermost bracket opened.
    opened: usize,
    label: &'a str,
    labelled: Labelled,
    /// Whether a `*/` may still come.
    may_close: bool,
    /// The text after a board that stands within a sentence.
    beyond: Option<&'a str>,
    header: Option<Header>,
    pub(super) is_table: bool,
}

impl<'a> Iterator for Sorter<'a> {
    type Item = Sorted<'a>;

    fn next(&mut self) -> Option<Sorted<'a>> {
        loop {
            let sorted = if self.in_brackets {
                self.next_in_brackets().map(Sorted::One)
            } else if self.rest.is_empty() {
                return None;
            } else {
                self.bare_lines().or_else(|| self.next_line().map(Sorted::One))
            };
            if sorted.is_some() {
                return sorted;
            }
        }
    }
}

impl<'a> Sorter<'a> {
    pub(super) fn new(text: &'a str, labelled: Labelled) -> Self {
        Self { rest: text, line: 1, opened: 1, labelled, may_close: true, ..Self::default() }
    }

    fn record(&self, kind: Kind, text: &'a str) -> Record<'a> {
        Record { line: self.line, kind, text, label: self.label }
    }

    fn advance(&mut self, bytes: usize) {
        let (passed, rest) = self.rest.split_at(bytes.min(self.rest.len()));
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    /// None of the tests in [`Self::next_line`] can match such a line.
    fn bare_lines(&mut self) -> Option<Sorted<'a>> {
        let is_digit = |byte: &u8| matches!(byte, b'0'..=b'9' | b',' | b';' | b' ' | b'_' | b'\n');
        let is_mark = |byte: &u8| matches!(byte, b'.' | b'Q' | b'#' | b' ' | b'\n');
        let digits = self.rest.bytes().take_while(is_digit).count();
        let bare = &self.rest[..digits.max(self.rest.bytes().take_while(is_mark).count())];
        let run = &bare[..=bare.rfind('\n')?];
        self.is_table |= self
            .header
            .is_some_and(|it| run.lines().take(2).any(|line| it.cells_of_row(line).is_some()));
        let sorted = Sorted::Bare(self.line, run);
        self.advance(run.len());
        Some(sorted)
    }

    /// From `/*` to `*/`. One that is never closed ends with its line, like any other comment.
    fn block_comment(&mut self) -> Option<Record<'a>> {
        if !self.may_close || !self.rest.trim_start_matches(' ').starts_with("/*") {
            return None;
        }
        let end = self.rest.find("*/").map(|at| at + "*/".len());
        self.may_close = end.is_some();
        let (comment, after) = self.rest.split_at(end?);
        let beside = after.split_inclusive('\n').next().filter(|text| text.trim().is_empty());
        let record = self.record(Kind::Comment, comment);
        self.advance(comment.len() + beside.map_or(0, str::len));
        Some(Record { label: "", ..record })
    }

    /// The next line, or `None` once it turns out to open a bracket.
    fn next_line(&mut self) -> Option<Record<'a>> {
        if let Some(comment) = self.block_comment() {
            return Some(comment);
        }
        let whole = self.rest.split('\n').next().unwrap_or_default();
        if let Some(header) = self.header
            && let row = header.first_row(self.rest)
            && header.cells_of_row(row).is_some()
        {
            let record = Record { label: "", ..self.record(Kind::Data, row) };
            self.advance(row.len() + 1);
            self.is_table = true;
            return Some(record);
        }
        let line = without_comment(whole);
        let labelled = split_label(line);
        let as_data = match self.labelled {
            Labelled::Title => None,
            Labelled::Data => labelled,
            Labelled::Sentence => labelled.or_else(|| within_sentence(line)),
        };
        let (label, data) = as_data.unwrap_or(("", line));
        self.label = label;
        let kind = if let Some(n) = declared_size(line) {
            Kind::Size(n.try_into().unwrap_or(0))
        } else if line.trim().is_empty() && !line.contains('\t') {
            Kind::Blank
        } else if label.is_empty() && is_comment(line.trim_start()) {
            Kind::Comment
        } else if is_prose(data) || (labelled.is_some() && self.labelled == Labelled::Title) {
            Kind::Prose
        } else if data.trim_start().starts_with(OPENING) && !has_boxed_cells(data.trim_start()) {
            self.advance(offset_of(line, data));
            self.beyond =
                self.rest.get(data.len()..).filter(|_| labelled.is_none() && as_data.is_some());
            (self.in_brackets, self.opened) = (true, self.line);
            return None;
        } else {
            Kind::Data
        };
        if matches!(kind, Kind::Prose | Kind::Comment) && !is_file_labels(data) {
            self.header = Header::of(data).or(self.header);
        }
        let record = self.record(kind, data);
        self.advance(whole.len() + 1);
        Some(record)
    }

    /// Takes one step through brackets: a bracket, or the text up to the next.
    fn next_in_brackets(&mut self) -> Option<Record<'a>> {
        let is_bracket =
            |byte: u8| OPENING.contains(&byte.into()) || CLOSING.contains(&byte.into());
        let Some(first) = self.rest.chars().next() else {
            self.in_brackets = false;
            return (self.depth > 0)
                .then(|| Record { line: self.opened, ..self.record(Kind::Unclosed, self.rest) });
        };
        if self.beyond.take_if(|beyond| beyond.len() >= self.rest.len()).is_some() {
            self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
        } else if OPENING.contains(&first) {
            self.depth += 1;
            self.advance(1);
            let end = self.rest.bytes().position(is_bracket).unwrap_or(self.rest.len());
            if self.rest[end..].starts_with(CLOSING) {
                let record = self.record(Kind::Group, &self.rest[..end]);
                self.advance(end);
                return Some(record);
            }
        } else if CLOSING.contains(&first) || is_separator(first) || first == '.' {
            self.depth = self.depth.saturating_sub(CLOSING.contains(&first).into());
            self.in_brackets = self.depth > 0 || first != '\n';
            self.advance(1);
        } else {
            let comment = self.rest.starts_with(['#', '%', '/']);
            let ends = |byte: u8| byte == b'\n' || (!comment && is_bracket(byte));
            let text = &self.rest[..self.rest.bytes().position(ends).unwrap_or(self.rest.len())];
            let record = self.record(if comment { Kind::Comment } else { Kind::Data }, text);
            self.advance(text.len());
            return Some(record);
        }
        None
    }
}
