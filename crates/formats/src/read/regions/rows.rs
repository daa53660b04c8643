//! The ways to cut a text into rows of labels.

use nq_sat_board::Regions;

use super::address::is_address;
use super::labels::KEYCAP;
use crate::read::error::Result;
use crate::read::prose::is_decoration;
use crate::read::words::{fields, integer, line_of, offset_of, side_by_side};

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

/// A map as it was found among the lines.
pub(super) struct Found<'a> {
    /// Those that were read, of which there is one at least.
    pub(super) rows: Vec<Row<'a>>,
    pub(super) regions: Result<Regions>,
    pub(super) stars: Option<u32>,
    /// The rows of a player's marks beside it.
    pub(super) marks: Vec<Row<'a>>,
}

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
    // Within square brackets, round ones may be part of a name.
    let (opening, closing) = if text.contains("[\"") { ("[{", "]}") } else { ("[({", "])}") };
    let opened = text.split(|c| opening.contains(c)).skip(1);
    let innermost = opened.filter_map(|rest| Some(rest.split_once(|c| closing.contains(c))?.0));
    let (mut line, mut before) = (1, text);
    let lists = innermost.map(|list| {
        line += line_of(before, list) - 1;
        before = &text[offset_of(text, list)..];
        let are_strings = list.starts_with('"') && list.contains(' ') && !list.contains('\n');
        let labels = fields(list).filter(|_| are_strings).unwrap_or_else(|| words(list).collect());
        Row { line, text: list, labels }
    });
    let cells = lines(text).filter_map(|(line, text)| {
        let labels = fields(text)?.into_iter().filter(|cell| !cell.is_empty()).collect();
        Some(Row { line, text, labels })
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
    let is_spaced = text.contains([' ', '\t', ',', ';', '|']) && words(text).nth(1).is_some();
    let has_ranks = is_spaced && (words(text).count() > 2 || !words(text).all(is_short));
    let rows = words(text)
        .flat_map(|word| word.split_terminator("\\n"))
        .filter(|word| !has_ranks || !is_short(word))
        .map(|word| {
            // As in `6x1.AAAB…`, with the size and the stars in front.
            let prefixed = word.split_once('.').filter(|it| it.0.contains('x') && it.1.len() > 15);
            let text = prefixed.map_or(word, |it| it.1);
            Row { line, text, labels: side_by_side(text).filter(|&it| it != KEYCAP).collect() }
        });
    let mut rows: Vec<_> = rows.collect();
    if let [row] = &mut rows[..]
        && words(text).all(|word| word == row.text || (is_short(word) && integer(word).is_some()))
    {
        row.text = text;
    }
    let is_title = rows.iter().any(|row| row.labels.len() != rows[0].labels.len())
        && text.contains(' ')
        && !text.contains(['/', '"', '\'']);
    let is_call = |(at, _)| text[..at].ends_with(char::is_alphanumeric);
    if is_title || text.match_indices('(').any(is_call) { Vec::new() } else { rows }
}
