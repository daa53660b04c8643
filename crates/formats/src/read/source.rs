//! A text, with what several forms need of it, each made once.

use std::cell::OnceCell;

use super::error::Result;
use super::lines::Lines;

/// A licence or a solver's log may stand above the data. Looking no further than this keeps a huge
/// file of another form from being searched to its end.
pub(super) const TOP_LINES: usize = 1_000;

pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    /// The top lines that are not blank, each as the text from its first character to the very end.
    starts: Vec<&'a str>,
    lines: OnceCell<Result<Lines<'a>>>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let starts = starts.map(|at| text[at..].trim_start_matches([' ', '\t']));
        let starts = starts.filter(|rest| !rest.starts_with('\n') && !rest.is_empty());
        Self { text, starts: starts.take(TOP_LINES).collect(), lines: OnceCell::new() }
    }

    pub(super) fn lines(&self) -> Result<&Lines<'a>> {
        self.lines.get_or_init(|| Lines::sort(self.text)).as_ref().map_err(Clone::clone)
    }

    /// The text from the first line at which the data starts.
    pub(super) fn data(&self, starts_here: impl Fn(&str) -> bool) -> Option<&'a str> {
        self.starts.iter().copied().find(|rest| starts_here(rest))
    }
}
