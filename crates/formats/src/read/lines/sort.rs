//! Tells the kind of each line. Nested brackets are flattened: each innermost pair is one record.

use super::around::{
    CLOSING, OPENING, declared_size, has_boxed_cells, is_comment, is_prose, split_label,
    without_comment,
};
use super::record::{Kind, Record};
use crate::read::words::is_separator;

/// What a line such as `Givens: b4, d5` is taken for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labelled {
    Title,
    Data,
}

/// Records in the order of the text. A run of bare lines comes as one, since a file may have
/// a hundred million of them.
pub(super) enum Sorted<'a> {
    One(Record<'a>),
    /// Whole lines of nothing but digits and separators, from the line of this number on.
    Bare(usize, &'a str),
}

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
        Self {
            rest: text,
            line: 1,
            depth: 0,
            in_brackets: false,
            opened: 1,
            label: "",
            labelled,
            may_close: true,
        }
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
        let is_bare = |byte: &u8| matches!(byte, b'0'..=b'9' | b',' | b';' | b' ' | b'_' | b'\n');
        let bare = &self.rest[..self.rest.bytes().take_while(is_bare).count()];
        let run = &bare[..=bare.rfind('\n')?];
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
        let line = without_comment(whole);
        let labelled = split_label(line);
        let as_data = if self.labelled == Labelled::Data { labelled } else { None };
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
            self.advance(line.len() - data.len());
            (self.in_brackets, self.opened) = (true, self.line);
            return None;
        } else {
            Kind::Data
        };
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
        if OPENING.contains(&first) {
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
