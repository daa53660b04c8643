//! A line, or a pair of brackets, with its kind.

use super::is_title_of_marks;
use crate::read::source::line_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Blank,
    Comment,
    /// A title, a heading or a table's header.
    Prose,
    /// A line such as `n = 8` or `8x8`. A number that is no size is 0.
    Size(u32),
    Data,
    /// Data that stood in brackets.
    Group,
    /// Data whose closing bracket is missing.
    Unclosed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record<'a> {
    pub(crate) line: usize,
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
    /// What stood before the data, as in `Solution 1: …`.
    pub(crate) label: &'a str,
}

impl Record<'_> {
    pub(crate) fn is_data(&self) -> bool {
        matches!(self.kind, Kind::Data | Kind::Group | Kind::Unclosed)
    }

    pub(crate) fn may_be_title(&self) -> bool {
        self.kind == Kind::Data && is_title_of_marks(self.text)
    }

    /// The line of a word of this record, which may span several.
    pub(crate) fn line_of(&self, word: &str) -> usize {
        self.line + line_of(self.text, word) - 1
    }
}
