//! Numbered variables with their values, in any order: z3's `[Q_3 = 5, Q_1 = 4]`, a dictionary
//! `{0: 3, 1: 1}`, or one truth value for each square.

use std::collections::HashSet;

use nq_sat_rules::Problem;

use crate::read::columns::Columns;
use crate::read::lines::{is_comment, is_other_data};
use crate::read::marks::{Cell, cell};
use crate::read::scanner::Scanner;
use crate::read::square::pair;
use crate::read::words::integer;
use crate::read::{Base, Context, Notation, ReadError, Result, Source};

mod entry;
use entry::{Entry, entry};

/// A label and two entries are shorter, and a line of another form may have millions of words.
const LONGEST_START: usize = 300;

const ENTRY: &str = "a variable and its value, such as `Q_3 = 5`";

fn open(scanner: &mut Scanner) -> bool {
    scanner.eat("[") || scanner.eat("{") || scanner.eat("(")
}

fn separator(scanner: &mut Scanner) -> bool {
    scanner.eat(",") || scanner.eat(";")
}

/// The first entry of a list, behind its label and its brackets. Returns how many those were.
fn first_entry<'a>(scanner: &mut Scanner<'a>) -> Option<(Entry<'a>, usize)> {
    let unlabelled = |scanner: &mut Scanner<'a>| {
        let mut depth = 0;
        loop {
            if let Some(entry) = entry(scanner, depth > 0) {
                return Some((entry, depth));
            }
            if !open(scanner) {
                return None;
            }
            depth += 1;
            scanner.eat("model");
        }
    };
    let labelled = |scanner: &mut Scanner<'a>| {
        let line = scanner.line();
        while !(scanner.eat("=") || scanner.eat(":")) {
            if scanner.line() != line || scanner.take().is_empty() {
                return None;
            }
        }
        unlabelled(scanner).filter(|(_, depth)| *depth > 0)
    };
    scanner.attempt(unlabelled).or_else(|| scanner.attempt(labelled))
}

/// Two entries of one name, or a dictionary of one.
fn detect(source: &Source) -> bool {
    let starts_values = |rest: &str| {
        let start = &rest[..rest.floor_char_boundary(LONGEST_START)];
        let mut scanner = Scanner::new(start, start);
        let Some((first, depth)) = first_entry(&mut scanner) else { return false };
        if is_comment(start) {
            return false;
        }
        let is_alone = depth > 0 && scanner.eat("}");
        let mut others = std::iter::from_fn(|| {
            separator(&mut scanner);
            entry(&mut scanner, depth > 0)
        });
        let is_indexed = |entry: &Entry| !entry.indices.is_empty();
        let indexed: Vec<_> = [first].into_iter().chain(&mut others).filter(is_indexed).collect();
        let has_twin = |(i, a): (usize, &Entry)| indexed[..i].iter().any(|b| a.name == b.name);
        indexed.iter().enumerate().any(has_twin) || (is_alone && indexed.len() == 1)
    };
    source.data(starts_values).is_some()
}

#[derive(Default)]
struct Lists<'a> {
    boards: Vec<Problem>,
    entries: Vec<Entry<'a>>,
    keys: HashSet<(&'a str, Vec<i64>)>,
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    if !context.is_named() && !detect(source) {
        return Ok(Vec::new());
    }
    let mut scanner = Scanner::new(source.text, source.text);
    let (mut lists, mut depth, mut opened) = (Lists::default(), 0, 1);
    while !scanner.is_done() {
        let (start, known) = (scanner.rest(), lists.keys.len());
        if depth == 0 {
            opened = scanner.line();
            if separator(&mut scanner) {
                continue;
            } else if let Some((entry, brackets)) = first_entry(&mut scanner) {
                depth = brackets;
                lists.add(entry, false, context)?;
            } else {
                let text = scanner.rest_of_line();
                // A damaged entry must not pass for a title.
                if scanner.peek().ends_with(|c: char| c.is_ascii_digit()) && text.contains('=') {
                    return Err(scanner.unexpected(ENTRY));
                } else if is_other_data(text) {
                    return Ok(Vec::new());
                }
                scanner.skip_line();
                continue;
            }
        } else if let Some(entry) = entry(&mut scanner, true) {
            lists.add(entry, true, context)?;
        } else if open(&mut scanner) {
            depth += 1;
        } else if scanner.eat("]") || scanner.eat("}") || scanner.eat(")") {
            depth -= 1;
            lists.end(context)?;
        } else if !separator(&mut scanner) {
            return Err(scanner.unexpected(ENTRY));
        }
        // A variable without an index is no part of the board.
        if lists.keys.len() != known || depth > 0 {
            context.take(&start[..start.len() - scanner.rest().len()]);
        }
    }
    if depth > 0 {
        return Err(ReadError::at(opened, "a closing bracket is missing"));
    }
    lists.end(context)?;
    Ok(lists.boards)
}

impl<'a> Lists<'a> {
    /// Outside brackets, a variable that comes again starts the next board.
    fn add(&mut self, entry: Entry<'a>, in_brackets: bool, context: &mut Context) -> Result<()> {
        if entry.indices.is_empty() {
            return match integer(entry.value) {
                Some(n) if entry.name.eq_ignore_ascii_case("n") => {
                    context.declare_size(n, entry.line)
                }
                _ => Ok(()),
            };
        }
        let key = (entry.name, entry.indices.clone());
        if self.keys.contains(&key) {
            if in_brackets {
                return Err(ReadError::at(entry.line, "a variable has two values in one list"));
            }
            self.end(context)?;
        }
        self.keys.insert(key);
        self.entries.push(entry);
        Ok(())
    }

    fn end(&mut self, context: &mut Context) -> Result<()> {
        self.keys.clear();
        let mut entries = std::mem::take(&mut self.entries);
        let Some(first) = entries.first() else { return Ok(()) };
        let kind = |entry: &Entry<'a>| (entry.name, entry.indices.len());
        if let Some(other) = entries.iter().find(|entry| kind(entry) != kind(first)) {
            let cause = format!(
                "there are two kinds of variable, `{:.20}` and `{:.20}`; print only the queens'",
                first.name, other.name
            );
            return Err(ReadError::at(other.line, cause));
        }
        let (line, are_rows) = (first.line, first.indices.len() == 1);
        entries.sort_by(|a, b| a.indices.cmp(&b.indices));
        let (n, base) = extent(&entries, line, context)?;
        let board = if are_rows { by_rows } else { by_squares };
        self.boards.push(board(&entries, n, base, context)?);
        Ok(())
    }
}

/// The size, and where the indices start. The entries show both if none is missing.
fn extent(entries: &[Entry], line: usize, context: &Context) -> Result<(u32, Base)> {
    let indices = entries.iter().flat_map(|entry| entry.indices.iter().copied());
    let (least, most) = (indices.clone().min().unwrap_or(0), indices.max().unwrap_or(0));
    let side = most.saturating_sub(least).saturating_add(1);
    let is_whole = least <= 1
        && side.checked_pow(entries[0].indices.len() as u32) == Some(entries.len() as i64);
    let n = match context.known_size() {
        None if is_whole => context.size(side, line)?,
        _ => context.require_size(line)?,
    };
    let base = match (least, most == i64::from(n)) {
        (0, _) => Base::Zero,
        (_, true) if is_whole => Base::One,
        _ => context.base.unwrap_or_default(),
    };
    Ok((n, base))
}

fn by_rows(entries: &[Entry], n: u32, base: Base, context: &mut Context) -> Result<Problem> {
    let values = entries.iter().map(|entry| entry.value);
    let mut columns =
        Columns::for_rows_from(base as i64, n as usize, values, entries[0].line, context);
    for Entry { line, indices, value, .. } in entries {
        let row = usize::try_from(indices[0].saturating_sub(base as i64)).ok();
        columns.rows = row.filter(|&row| row < n as usize).ok_or_else(|| {
            ReadError::at(*line, format!("row {} is off the {n}x{n} board", indices[0]))
        })?;
        columns.push(value, *line).map_err(|error| error.on_line(*line))?;
    }
    columns.rows = n as usize;
    columns.board(context)
}

fn by_squares(entries: &[Entry], n: u32, base: Base, context: &mut Context) -> Result<Problem> {
    context.notation = Notation::Pairs(base);
    let mut queens = Vec::new();
    for Entry { line, indices, value, .. } in entries {
        let square = pair(indices[0], indices[1], n, base).map_err(|error| error.on_line(*line))?;
        match cell(value) {
            Cell::Queen => queens.push(square),
            Cell::Empty => {}
            _ => {
                let cause = format!("`{value:.30}` is neither true nor false");
                return Err(ReadError::at(*line, cause));
            }
        }
    }
    context.board(n, queens, Vec::new())
}
