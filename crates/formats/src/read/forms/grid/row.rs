//! One line of a grid: its cells, and what might be labels at its ends.

use crate::read::lines::{Kind, Record, has_boxed_cells};
use crate::read::marks::{Cell, are_coordinates, cell, is_mark, label};
use crate::read::words::{fields, side_by_side, words};

/// The smallest board beyond n = 1 that has a solution.
pub(super) const WIDE: usize = 4;

/// A rank, the row, and the rank again. More words than this are cells of their own.
const MOST_WORDS_OF_A_RUN: usize = 3;

/// Ranks 10 and 11 are made of marks, so a run must be longer than they are.
const LONGEST_RANK: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) is_ruled: bool,
    /// How many of its queens are written `*`.
    pub(super) stars: usize,
    /// The first and the last cell that holds anything, with its value as a label.
    pub(super) ends: Option<[(usize, Option<i64>); 2]>,
    /// The first two tokens that are no marks. One of them may yet be a label.
    pub(super) unknown: Vec<String>,
}

/// The rows in a record: one, none for a rule or file labels, or many for `[".Q..", "...Q"]`.
pub(super) fn rows(record: &Record, grid_is_ruled: bool) -> Vec<Row> {
    // A listing may have millions of rows as we print them, and those need no test.
    if record
        .text
        .as_bytes()
        .chunks(2)
        .all(|it| matches!(it, [b'.' | b'Q' | b'#', b' '] | [b'.' | b'Q' | b'#']))
        && record.text.len() > 2
    {
        let tokens = (0..record.text.len()).step_by(2).map(|at| &record.text[at..=at]);
        return vec![Row::new(record.line, &Vec::from_iter(tokens), false)];
    }
    let is_strings = record.kind == Kind::Group
        && words(record.text).all(is_run)
        && record.text.contains(['"', '\'']);
    if is_strings {
        let row = |word| Row::new(record.line, &tokens(word), false);
        return words(record.text).map(row).collect();
    }
    let text = if has_boxed_cells(record.text) {
        format!("|{}", record.text.replace(['[', ' '], "").replace(']', "|"))
    } else {
        record.text.replace(is_bar, "|").replace('\n', " ")
    };
    let text =
        if record.kind == Kind::Group { text.trim_end().trim_end_matches(',') } else { &text };
    let tokens = tokens(text);
    let labels = tokens.iter().filter(|token| !token.is_empty()).map(|token| label(token));
    let is_frame =
        is_rule(text, grid_is_ruled) || (record.kind != Kind::Group && are_coordinates(labels));
    if is_frame { Vec::new() } else { vec![Row::new(record.line, &tokens, text.contains('|'))] }
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦')
}

fn is_rule(text: &str, grid_is_ruled: bool) -> bool {
    let is_frame = |c: char| matches!(c, '+' | '=' | '─'..='╿');
    let is_line = text.chars().all(|c| is_frame(c) || "-_:| \t".contains(c));
    let is_markdown =
        text.contains('|') && (text.contains("--") || text.contains(":-") || text.contains("-:"));
    is_line && (text.contains(is_frame) || is_markdown || (grid_is_ruled && !text.contains('|')))
}

/// Marks side by side.
fn is_run(token: &str) -> bool {
    token.chars().nth(1).is_some() && token.chars().all(is_mark)
}

fn tokens(text: &str) -> Vec<&str> {
    if let Some(cells) = delimited(text) {
        return cells;
    }
    let mut tokens: Vec<_> = words(text).collect();
    if let [token] = tokens[..]
        && let Some((rank, run)) = glued_rank(token)
    {
        return [rank].into_iter().chain(side_by_side(run)).collect();
    }
    if let Some(i) = run_among(&tokens) {
        tokens.splice(i..=i, side_by_side(tokens[i]));
    }
    tokens
}

/// The cells between delimiters. Bars or tabs around the whole row are a frame, and part none.
fn delimited(text: &str) -> Option<Vec<&str>> {
    let fields = fields(text.trim_matches(' '))?;
    let is_one_word = |field: &&str| !field.contains([' ', '\t', ',', ';']);
    let is_cell = |field: &&str| {
        let is_rank = field.len() <= LONGEST_RANK && label(field).is_some();
        cell(field) != Cell::Unknown || !is_run(field) || is_rank
    };
    let are_many = words(text).nth(MOST_WORDS_OF_A_RUN).is_some();
    (fields.iter().all(is_one_word) && (are_many || fields.iter().all(is_cell))).then_some(fields)
}

/// Splits `8...Q....`.
fn glued_rank(token: &str) -> Option<(&str, &str)> {
    let (rank, run) = token.split_at(token.bytes().take_while(u8::is_ascii_digit).count());
    let is_row = !run.is_empty() && run.chars().all(|c| is_mark(c) && !c.is_ascii_digit());
    (!rank.is_empty() && is_row && !is_run(token)).then_some((rank, run))
}

/// Which word is the whole row, alone or between its ranks. Most of it must be marks.
fn run_among(tokens: &[&str]) -> Option<usize> {
    if tokens.len() > MOST_WORDS_OF_A_RUN {
        return None;
    }
    let at = (0..tokens.len()).max_by_key(|&i| tokens[i].chars().count())?;
    let run = tokens[at];
    let marks = run.chars().filter(|&c| is_mark(c)).count();
    let is_no_cell = (marks > LONGEST_RANK && cell(run) == Cell::Unknown) || run == "___";
    (2 * marks > run.chars().count() && (tokens.len() == 1 || is_no_cell)).then_some(at)
}

impl Row {
    fn new(line: usize, tokens: &[&str], is_ruled: bool) -> Self {
        let filled = (0..tokens.len()).filter(|&i| !tokens[i].is_empty());
        let cells: Vec<_> = tokens.iter().map(|token| cell(token)).collect();
        let end = |i: usize| (i, label(tokens[i]));
        let unknown = filled.clone().filter(|&i| cells[i] == Cell::Unknown).take(2);
        let ends = filled.clone().next().zip(filled.clone().next_back());
        Self {
            line,
            is_ruled,
            stars: tokens.iter().filter(|token| **token == "*").count(),
            ends: ends.map(|(a, b)| [end(a), end(b)]),
            unknown: unknown.map(|i| tokens[i].chars().take(20).collect()).collect(),
            cells,
        }
    }

    pub(super) fn count(&self, cell: Cell) -> usize {
        self.cells.iter().filter(|&&other| other == cell).count()
    }

    pub(super) fn filled(&self) -> usize {
        self.cells.len() - self.count(Cell::Nothing)
    }

    /// Whether it is as wide as a board that has solutions. A title has fewer cells.
    pub(super) fn is_wide(&self) -> bool {
        self.cells.len() >= WIDE
    }

    /// Whether this is mostly marks, and so a row even if it has a fault.
    pub(super) fn is_plausible(&self) -> bool {
        2 * self.count(Cell::Unknown) < self.cells.len()
    }
}
