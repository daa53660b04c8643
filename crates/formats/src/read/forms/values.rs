//! Numbered variables with their values, in any order: z3's `[Q_3 = 5, Q_1 = 4]`, a dictionary
//! `{0: 3, 1: 1}`, or one truth value for each square.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use nq_sat_board::{Base, Notation, Puzzle};
use regex_lite::Regex;

use crate::read::columns::Columns;
use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::marks::is_true;
use crate::read::prose::{CLOSING, is_comment};
use crate::read::source::Source;
use crate::read::square::pair;
use crate::read::terms::{has_term, tokens};
use crate::read::words::{integer, is_separator, line_of, offset_of, pattern};

/// `Q_3 = 5`, `q[3] = 5`, `'Q3': 5`, `x_1_2 = True` or `3 -> 5`. `3: 5` is one only in a list, since it also
/// starts a numbered row of a grid. In SMT-LIB it is `(Q_3 5)`, or a `define-fun`.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let key = r"(?:\b[a-z][a-z_]*(?:\d[\d_]*|(?:[\[(]\d+(?:, ?\d+)?[\])])+))";
    let value = r"(?:-?[1-9]\d*|0|true|false|none|null)(?:\.0)?\b";
    let keys = format!(
        r#"({key})["']? *(?:->|=>|[=:])|\b(\d+) *[-=]>|[\[{{,]\s*["']?(\d+|\(\d+, ?\d+\))["']? *:"#
    );
    pattern(&format!(
        r#"(?im)(?:{keys}) *["']?({value})|\((?:define-fun +)?({key})(?: +\(\) +\w+)?\s+({value})\)|^[ \t]*(?:[%$]|//|# ).*"#
    ))
});

struct Entry<'a> {
    text: &'a str,
    name: &'a str,
    /// A row, or a row and a column.
    indices: Vec<i64>,
    value: &'a str,
}

fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    ENTRY.captures_iter(text).filter_map(|found| {
        let parts = Vec::from_iter(found.iter().flatten().map(|part| part.as_str()));
        let [text, key, value] = parts[..] else { return None };
        let name =
            key.split(|c: char| c.is_ascii_digit()).next()?.trim_end_matches(['_', '[', '(']);
        Some(Entry {
            text,
            name,
            indices: tokens(key).iter().filter_map(|it| integer(it)).collect(),
            value,
        })
    })
}

/// What stands between two parts of a text.
fn between<'a>(text: &'a str, first: &str, second: &str) -> &'a str {
    &text[offset_of(text, first) + first.len()..offset_of(text, second)]
}

/// Two entries of one name side by side, or a dictionary of one.
fn starts_values(rest: &str) -> bool {
    let start = &rest[..rest.floor_char_boundary(200)];
    let line = start.split('\n').next().unwrap_or_default();
    let may_start = line.contains(['=', ':', '>', '{']) || line.starts_with('(');
    match &Vec::from_iter(entries(if may_start && !is_comment(line) { start } else { "" }).take(2))
        [..]
    {
        [a, b] => a.name == b.name && between(start, a.text, b.text).chars().all(is_separator),
        [only] => line.starts_with('{') && line.contains(&format!("{}}}", only.value)),
        _ => false,
    }
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    if !context.is_named && source.data(starts_values).is_none() {
        return Ok(Vec::new());
    }
    let (text, mut boards, mut values) = (source.text, Vec::new(), BTreeMap::new());
    let (mut line, mut last) = (1, None::<Entry>);
    for entry in entries(text) {
        let gap = between(text, last.as_ref().map_or(&text[..0], |it| it.text), entry.text);
        // Outside brackets, a variable that comes again starts the next board.
        let is_again =
            gap.contains('\n') && !gap.contains(',') && values.contains_key(&entry.indices);
        if (gap.contains(CLOSING) || is_again) && !values.is_empty() {
            boards.push(board(&std::mem::take(&mut values), context)?);
        }
        line +=
            line_of(&text[last.as_ref().map_or(0, |it| offset_of(text, it.value))..], entry.value)
                - 1;
        let is_other =
            last.is_some_and(|it| (it.name, it.indices.len()) != (entry.name, entry.indices.len()));
        if is_other || entry.indices.len() > 2 || has_term(entry.name) {
            let cause =
                format!("`{:.20}` is another kind of variable; print only the queens'", entry.name);
            return Err(ReadError::at(line, cause));
        } else if values.insert(entry.indices.clone(), (entry.value, line)).is_some() {
            return Err(ReadError::at(line, "a variable has two values in one list"));
        }
        context.take_label(entry.name, line)?;
        context.take(entry.text);
        last = Some(entry);
    }
    boards.extend((!values.is_empty()).then(|| board(&values, context)).transpose()?);
    Ok(boards)
}

/// The values, each with its line, show the size and where the indices start, if none is missing.
fn board(values: &BTreeMap<Vec<i64>, (&str, usize)>, context: &mut Context) -> Result<Puzzle> {
    let (rank, line) = values.first_key_value().map_or((1, 1), |(key, value)| (key.len(), value.1));
    let indices = values.keys().flatten().copied();
    let (least, most) = (indices.clone().min().unwrap_or(0), indices.max().unwrap_or(0));
    let side = most.saturating_sub(least).saturating_add(1);
    let is_whole = least <= 1 && side.checked_pow(rank as u32) == Some(values.len() as i64);
    let n = match context.known_size() {
        None if is_whole => context.size(side, line)?,
        _ => context.require_size(line)?,
    };
    let base = match (least, most == i64::from(n)) {
        (0, _) => Base::Zero,
        (_, true) if is_whole => Base::One,
        _ => context.base.unwrap_or_default(),
    };
    if rank == 2 {
        context.notation = Notation::Pairs(base);
        let mut queens = Vec::new();
        for (at, &(value, line)) in values {
            let square = pair(at[0], at[1], n, base).map_err(|error| error.on_line(line))?;
            queens.extend(is_true(value, line)?.then_some(square));
        }
        return context.board(n, queens, Vec::new());
    }
    let words = values.values().map(|it| it.0);
    let mut columns = Columns::for_rows_from(base as i64, n as usize, words, line, context);
    for (at, &(value, line)) in values {
        let row = usize::try_from(at[0] - base as i64).ok().filter(|&row| row < n as usize);
        columns.rows = row.ok_or_else(|| {
            ReadError::at(line, format!("row {} is off the {n}x{n} board", at[0]))
        })?;
        columns.push(value, line).map_err(|error| error.on_line(line))?;
    }
    columns.rows = n as usize;
    columns.board(context)
}
