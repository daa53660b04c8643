//! The ways to cut a text into rows of labels.

use crate::read::lines::is_decoration;
use crate::read::source::line_of;

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) labels: Vec<&'a str>,
}

/// A rank beside a packed row has so many characters at most.
const LONGEST_RANK: usize = 2;

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| {
        c.is_whitespace() || ",;|/:\"'`()[]{}".contains(c) || matches!(c, '─'..='╿' | '¦')
    };
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The lines that hold anything but a rule or a comment. A `#` may be a hole.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| {
        let is_rule =
            is_decoration(line) || words(line).all(|word| word.chars().all(|c| "-=+_".contains(c)));
        !is_rule && !["//", "/*", "```", "%"].iter().any(|start| line.starts_with(start))
    })
}

/// Each way in turn: labels between separators, labels side by side, and nested lists.
pub(super) fn readings(text: &str) -> [Vec<Row<'_>>; 3] {
    let separated = |line, text| Row { line, text, labels: words(text).collect() };
    let parts = lines(text).flat_map(|(line, text)| text.split('/').map(move |part| (line, part)));
    let lists = text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let (mut line, mut before) = (1, text);
    let lists = lists.map(|list| {
        line += line_of(before, list) - 1;
        before = &text[list.as_ptr().addr() - text.as_ptr().addr()..];
        separated(line, list)
    });
    [
        parts
            .map(|(line, text)| separated(line, text))
            .filter(|row| !row.labels.is_empty())
            .collect(),
        lines(text).flat_map(packed).collect(),
        lists.collect(),
    ]
}

/// Each word is a row, but for a rank beside a longer one.
fn packed((line, text): (usize, &str)) -> impl Iterator<Item = Row<'_>> {
    let is_short = |word: &str| word.trim_end_matches('.').chars().nth(LONGEST_RANK).is_none();
    let has_only_rows = words(text).nth(1).is_none() || !text.contains([' ', '\t', ',', ';', '|']);
    let rows = words(text).filter(move |word| has_only_rows || !is_short(word));
    rows.map(move |word| Row { line, text, labels: word.split_inclusive(|_| true).collect() })
}
