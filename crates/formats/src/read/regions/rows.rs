//! The ways to cut a text into rows of labels.

use super::address::is_address;
use crate::read::lines::is_decoration;
use crate::read::source::{line_of, offset_of};
use crate::read::words::{fields, side_by_side};

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) labels: Vec<&'a str>,
}

/// A rank beside a packed row has so many characters at most.
const LONGEST_RANK: usize = 2;

/// So many lines may stand beside a map that is all on one.
const TITLES: usize = 3;

/// The frame that makes an emoji of a digit.
pub(super) const KEYCAP: &str = "\u{20e3}";

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| {
        c.is_whitespace() || ",;|/:\"'`()[]{}".contains(c) || matches!(c, '─'..='╿' | '¦')
    };
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The lines that hold anything but a rule, a comment or an address. A `#` may be a hole.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| {
        let is_rule =
            is_decoration(line) || words(line).all(|word| word.chars().all(|c| "-=+_".contains(c)));
        !is_rule
            && !is_address(line)
            && !["//", "/*", "```", "%"].iter().any(|start| line.starts_with(start))
    })
}

/// Each way in turn: labels between separators, side by side, in nested lists, and in the cells of
/// a table. All labels may also be in one row.
pub(super) fn readings(text: &str) -> Vec<Vec<Row<'_>>> {
    let separated = |line, text| Row { line, text, labels: words(text).collect() };
    let parts = lines(text).flat_map(|(line, text)| text.split('/').map(move |part| (line, part)));
    let opened = text.split(['[', '(', '{']).skip(1);
    let innermost = opened.filter_map(|rest| Some(rest.split_once([']', ')', '}'])?.0));
    let (mut line, mut before) = (1, text);
    let lists = innermost.map(|list| {
        line += line_of(before, list) - 1;
        before = &text[offset_of(text, list)..];
        separated(line, list)
    });
    let cells = lines(text).filter_map(|(line, text)| {
        Some(Row {
            line,
            text,
            labels: fields(text)?.into_iter().filter(|cell| !cell.is_empty()).collect(),
        })
    });
    let mut readings: Vec<Vec<_>> = vec![
        parts
            .map(|(line, text)| separated(line, text))
            .filter(|row| !row.labels.is_empty())
            .collect(),
        lines(text).flat_map(packed).collect(),
        lists.collect(),
        cells.collect(),
    ];
    // The lists under each key by themselves, since a solution may stand beside the map.
    let start = |row: &Row| offset_of(text, row.text);
    let by_key = readings[2].chunk_by(|a, b| !text[start(a)..start(b)].contains(':'));
    readings.extend(Vec::from_iter(
        by_key.filter(|rows| (4..readings[2].len()).contains(&rows.len())).map(Vec::from),
    ));
    // Among many lines, a long row is a whole map only as a string in quotes.
    let is_quoted = |row: &Row| text[..start(row)].ends_with(['"', '\'']);
    let is_short = lines(text).nth(TITLES + 1).is_none();
    let long = readings.iter().flatten().filter(|row| is_short || is_quoted(row));
    readings.extend(Vec::from_iter(long.filter_map(unfolded).take(TITLES + 1)));
    readings
}

fn unfolded<'a>(all: &Row<'a>) -> Option<Vec<Row<'a>>> {
    let side = Some(all.labels.len().isqrt())
        .filter(|&side| side > 3 && side * side == all.labels.len())?;
    Some(all.labels.chunks(side).map(|labels| Row { labels: labels.to_vec(), ..*all }).collect())
}

/// Each word is a row, but for a rank beside a longer one. Words of several lengths between spaces
/// are a title, and `queen(1,2)` is no row either.
fn packed((line, text): (usize, &str)) -> Vec<Row<'_>> {
    let is_short = |word: &str| word.trim_end_matches('.').chars().nth(LONGEST_RANK).is_none();
    let has_only_rows = words(text).nth(1).is_none() || !text.contains([' ', '\t', ',', ';', '|']);
    let rows = words(text)
        .flat_map(|word| word.split_terminator("\\n"))
        .filter(|word| has_only_rows || !is_short(word))
        .map(|word| {
            // As in `6x1.AAAB…`, with the size and the stars in front.
            let labels = word
                .split_once('.')
                .filter(|it| it.0.contains('x') && it.1.len() > 15)
                .map_or(word, |it| it.1);
            let labels = side_by_side(labels).filter(|&label| label != KEYCAP);
            Row { line, text: word, labels: labels.collect() }
        });
    let rows: Vec<_> = rows.collect();
    let is_title = rows.iter().any(|row| row.labels.len() != rows[0].labels.len())
        && text.contains(' ')
        && !text.contains(['/', '"', '\'']);
    let is_call = |(at, _)| text[..at].ends_with(char::is_alphanumeric);
    if is_title || text.match_indices('(').any(is_call) { Vec::new() } else { rows }
}
