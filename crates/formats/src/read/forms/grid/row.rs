//! One line of a grid: its cells, and what might be labels at its ends.

use crate::read::lines::{Kind, Record};
use crate::read::marks::{
    Cell, NOTHING, WORD, are_coordinates, is_mark, is_run, label, mark, sign,
};
use crate::read::prose::has_boxed_cells;
use crate::read::words::{fields, side_by_side, words};

/// A rank, the row, and the rank again. More words than this are cells of their own.
const MOST_WORDS_OF_A_RUN: usize = 3;

/// Ranks 10 and 11 are made of marks, so a run must be longer than they are.
const LONGEST_RANK: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: usize,
    /// One character for each.
    pub(super) cells: Vec<char>,
    pub(super) is_ruled: bool,
    /// The first and the last cell that holds anything, with its value as a label.
    pub(super) ends: Option<[(usize, Option<i64>); 2]>,
}

/// The rows in a record: one, none for a rule or file labels, or many for `[".Q..", "...Q"]`.
pub(super) fn rows(record: &Record, grid_is_ruled: bool) -> Vec<Row> {
    let Record { line, text, kind, .. } = *record;
    // A listing may have millions of rows as we print them, and those need no test.
    let is_ours = |pair: &[u8]| matches!(pair, [b'.' | b'Q' | b'#', b' '] | [b'.' | b'Q' | b'#']);
    if text.len() > 2 && text.as_bytes().chunks(2).all(is_ours) {
        let cells = Vec::from_iter(text.bytes().step_by(2).map(char::from));
        return vec![Row {
            line,
            is_ruled: false,
            ends: Some([(0, None), (cells.len() - 1, None)]),
            cells,
        }];
    } else if kind == Kind::Group && words(text).all(is_run) && text.contains(['"', '\'']) {
        return words(text).map(|word| Row::new(line, &tokens(word), false)).collect();
    }
    let text = if has_boxed_cells(text) {
        format!("|{}", text.replace(['[', ' '], "").replace(']', "|"))
    } else {
        text.replace(is_bar, "|").replace('\n', " ")
    };
    let text = if kind == Kind::Group { text.trim_end().trim_end_matches(',') } else { &text };
    let tokens = tokens(text);
    let labels = tokens.iter().filter(|token| !token.is_empty()).map(|token| label(token));
    let is_frame = is_rule(text, grid_is_ruled) || (kind != Kind::Group && are_coordinates(labels));
    if is_frame { Vec::new() } else { vec![Row::new(line, &tokens, text.contains('|'))] }
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦')
}

fn is_rule(text: &str, grid_is_ruled: bool) -> bool {
    let is_frame = |c: char| matches!(c, '+' | '=' | '─'..='╿');
    let is_line =
        text.chars().all(|c| is_frame(c) || "-_:| \t".contains(c)) && !text.contains("+ + +");
    let is_markdown =
        text.contains('|') && (text.contains("--") || text.contains(":-") || text.contains("-:"));
    is_line && (text.contains(is_frame) || is_markdown || (grid_is_ruled && !text.contains('|')))
}

fn tokens(text: &str) -> Vec<&str> {
    if let Some(cells) = delimited(text) {
        return cells;
    }
    let mut tokens: Vec<_> = words(text).collect();
    // A rank may touch its row: `8...Q....`.
    if let [token] = tokens[..]
        && let run = token.trim_start_matches(|c: char| c.is_ascii_digit())
        && is_run(run)
        && !is_run(token)
        && !run.contains(char::is_numeric)
    {
        tokens = vec![&token[..token.len() - run.len()], run];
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
    let is_cell = |field: &&str| field.len() <= 3 || !is_run(field);
    let are_many = words(text).nth(MOST_WORDS_OF_A_RUN).is_some();
    (fields.iter().all(is_one_word) && (are_many || fields.iter().all(is_cell))).then_some(fields)
}

/// Which word is the whole row, alone or between its ranks. Most of it must be marks.
fn run_among(tokens: &[&str]) -> Option<usize> {
    let at = (0..tokens.len()).max_by_key(|&i| tokens[i].chars().count())?;
    let (run, length) = (tokens[at], tokens[at].chars().count());
    let are_marks = is_run(run) || 2 * run.chars().filter(|&c| is_mark(c)).count() > length;
    let are_ranks = |(i, token): (usize, &&str)| i == at || label(token).is_some();
    let is_beside_ranks = length > LONGEST_RANK
        && tokens.iter().enumerate().all(are_ranks)
        && (sign(run) == WORD || !run.contains(char::is_alphanumeric));
    (tokens.len() <= MOST_WORDS_OF_A_RUN && are_marks && (tokens.len() == 1 || is_beside_ranks))
        .then_some(at)
}

impl Row {
    fn new(line: usize, tokens: &[&str], is_ruled: bool) -> Self {
        let mut filled = (0..tokens.len()).filter(|&i| !tokens[i].is_empty());
        let ends = filled.clone().next().zip(filled.next_back());
        let ends = ends.map(|(a, b)| [a, b].map(|i| (i, label(tokens[i]))));
        Self { line, is_ruled, ends, cells: tokens.iter().map(|token| sign(token)).collect() }
    }

    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|&&sign| sign != NOTHING).count()
    }

    /// The cells that are no marks. A sign that comes again and again may be the empty square, and counts once.
    pub(super) fn unknown(&self) -> usize {
        let mut signs = Vec::from_iter(self.cells.iter().filter(|&&it| mark(it) == Cell::Unknown));
        signs.sort_unstable();
        signs.dedup_by(|a, b| a == b && **a != WORD && !a.is_numeric());
        signs.len()
    }

    /// Whether this is mostly marks, and so a row even if it has a fault.
    pub(super) fn is_plausible(&self) -> bool {
        let is_chequered =
            self.cells.len() == 4 && self.cells.iter().all(|it| !it.is_numeric() && *it != WORD);
        2 * self.unknown() < self.cells.len() + usize::from(is_chequered)
    }
}
