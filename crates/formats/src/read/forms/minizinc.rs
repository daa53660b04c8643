//! What MiniZinc and FlatZinc solvers print: `q = array1d(1..4, [2, 4, 1, 3]);`, or a matrix of
//! truth values, with a line of dashes after each solution.

use std::collections::HashSet;

use nq_sat_board::Square;
use nq_sat_rules::Problem;
use serde_json::Value;

use crate::read::columns::Columns;
use crate::read::lines::is_other_data;
use crate::read::marks::{Cell, cell};
use crate::read::scanner::Scanner;
use crate::read::{Context, ReadError, Result, Source, ranking};

pub(super) const END_OF_SOLUTION: &str = "----------";
pub(super) const STREAM: &str = "{\"type\": \"solution\"";

/// Among several arrays, the names that are taken for the board.
const NAMES: [&str; 9] = ["q", "queen", "queens", "board", "x", "row", "rows", "col", "cols"];

/// No name and no list of ranges is longer, and a line of another form may have millions of words.
const LONGEST_START: usize = 200;

struct Array<'a> {
    text: &'a str,
    name: &'a str,
    line: usize,
    first_index: i64,
    is_matrix: bool,
    entries: Vec<&'a str>,
}

/// Takes `q =` or `"q" :`.
fn name<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    scanner.attempt(|scanner| {
        scanner.eat("\"");
        let name = scanner.take();
        if !name.starts_with(char::is_alphabetic) {
            return None;
        }
        scanner.eat("\"");
        (scanner.eat("=") || scanner.eat(":")).then_some(name)
    })
}

fn starts_array(scanner: &Scanner) -> bool {
    ["array1d", "array2d", "["].iter().any(|start| scanner.clone().eat(start))
}

/// A number, or the first row of a matrix.
fn starts_entries(scanner: &mut Scanner) -> bool {
    scanner.number().is_ok() || (scanner.eat("[") && cell(scanner.peek()) != Cell::Unknown)
}

/// What a stream of JSON wraps: each solution as the program would have printed it.
fn unwrapped(text: &str) -> Option<String> {
    let mut printed = String::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let output =
            serde_json::from_str::<Value>(line).ok()?.get("output").cloned().unwrap_or_default();
        if let Some(arrays) = output["json"].as_object() {
            printed.extend(arrays.iter().map(|(name, array)| format!("\"{name}\": {array}\n")));
            printed.extend([END_OF_SOLUTION, "\n"]);
        }
        printed.extend(["default", "dzn"].iter().find_map(|key| output[key].as_str()));
        printed.push('\n');
    }
    Some(printed)
}

/// A plain `q = [2, 4, 1, 3];` is left to the list form.
fn detect(source: &Source) -> bool {
    let is_distinctive = |rest: &str| {
        let start = &rest[..rest.floor_char_boundary(LONGEST_START)];
        let mut scanner = Scanner::new(start, start);
        let name = name(&mut scanner);
        let is_function = (scanner.eat("array1d") || scanner.eat("array2d")) && scanner.eat("(");
        let is_matrix = name.is_some() && scanner.eat("[|");
        let is_json = start.starts_with('"') && scanner.eat("[") && starts_entries(&mut scanner);
        !start.starts_with(['%', '#', '/', '$', '`'])
            && (is_function || is_matrix || (is_json && rest.contains(END_OF_SOLUTION)))
    };
    source.data(is_distinctive).is_some()
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    if source.data(|rest| rest.starts_with(STREAM)).is_some()
        && let Some(printed) = unwrapped(source.text)
    {
        let boards;
        context.asked.form = None;
        (boards, *context) = ranking::read(&Source::new(&printed), context)?;
        context.take(source.text);
        return Ok(boards);
    } else if !context.is_named() && !detect(source) {
        return Ok(Vec::new());
    }
    let mut scanner = Scanner::new(source.text, source.text);
    let (mut boards, mut arrays) = (Vec::new(), Vec::<Array>::new());
    let mut names = HashSet::new();
    while !scanner.is_done() {
        let (line, start) = (scanner.line(), scanner.rest());
        if scanner.eat(END_OF_SOLUTION) {
            names = HashSet::new();
            boards.extend(board(std::mem::take(&mut arrays), context)?);
            continue;
        }
        let name = name(&mut scanner).unwrap_or_default();
        if !starts_array(&scanner) || (name.is_empty() && scanner.peek() == "[") {
            let text = scanner.rest_of_line();
            match scanner.clone().number() {
                Ok(n) if name == "n" => context.declare_size(n, line)?,
                _ if name.is_empty() && is_other_data(text) => return Ok(Vec::new()),
                _ => {}
            }
            scanner.skip_line();
            continue;
        }
        if !names.insert(name) {
            names = HashSet::from([name]);
            boards.extend(board(std::mem::take(&mut arrays), context)?);
        }
        let array = array(name, &mut scanner)?;
        arrays.push(Array { text: &start[..start.len() - scanner.rest().len()], ..array });
        let _ = scanner.eat(";") || scanner.eat(",");
    }
    boards.extend(board(arrays, context)?);
    Ok(boards)
}

fn array<'a>(name: &'a str, scanner: &mut Scanner<'a>) -> Result<Array<'a>> {
    let line = scanner.line();
    let dimensions = [("array1d", 1), ("array2d", 2)].into_iter().find(|(f, _)| scanner.eat(f));
    let mut ranges = Vec::new();
    for i in 0..dimensions.map_or(0, |(_, dimensions)| dimensions) {
        scanner.expect(if i == 0 { "(" } else { "," })?;
        let first = scanner.number()?;
        scanner.expect("..")?;
        ranges.push((first, scanner.number()?.saturating_sub(first).saturating_add(1)));
    }
    scanner.eat(",");
    scanner.expect("[")?;
    let is_nested = scanner.eat("[");
    let is_matrix = ranges.len() == 2 || is_nested || scanner.eat("|");
    let (mut entries, mut depth) = (Vec::new(), 1 + usize::from(is_nested));
    while depth > 0 {
        if scanner.is_done() {
            return Err(ReadError::at(line, "a closing bracket is missing"));
        } else if scanner.eat("]") {
            depth -= 1;
            depth += usize::from(depth > 0 && scanner.eat(",") && scanner.eat("["));
            continue;
        }
        let entry = scanner.take();
        // A matrix that does not count from 1 names its rows and columns.
        if scanner.eat(":") {
            scanner.eat("|");
            continue;
        }
        entries.push(entry);
        if !(scanner.eat(",") | scanner.eat("|")) && scanner.peek() != "]" {
            return Err(scanner.unexpected("`,` or `]`"));
        }
    }
    if !ranges.is_empty() {
        scanner.expect(")")?;
        let places = ranges.iter().fold(1, |places, range| range.1.saturating_mul(places));
        if places != entries.len() as i64 || ranges.iter().any(|range| range.1 != ranges[0].1) {
            let cause = format!("the {} entries do not fill the ranges as a board", entries.len());
            return Err(ReadError::at(line, cause));
        }
    }
    let first_index = ranges.first().map_or(1, |range| range.0);
    Ok(Array { text: "", name, line, first_index, is_matrix, entries })
}

fn board(mut arrays: Vec<Array>, context: &mut Context) -> Result<Option<Problem>> {
    if arrays.len() > 1 {
        let names = arrays.iter().map(|array| format!("`{:.20}`", array.name)).take(9);
        let names = names.collect::<Vec<_>>().join(", ");
        let cause = format!("a solution has the arrays {names}; print only that of the queens");
        let refusal = ReadError::at(arrays[0].line, cause);
        arrays.retain(|array| NAMES.contains(&array.name.to_ascii_lowercase().as_str()));
        let [only] = &arrays[..] else { return Err(refusal) };
        context.note(&format!("reading `{}` as the board, and no other array", only.name));
    }
    arrays.iter().for_each(|array| context.take(array.text));
    let read =
        |array: Array| if array.is_matrix { matrix(array, context) } else { list(array, context) };
    arrays.pop().map(read).transpose()
}

fn list(Array { line, first_index, entries, .. }: Array, context: &mut Context) -> Result<Problem> {
    let words = entries.iter().copied();
    let mut columns = Columns::for_rows_from(first_index, entries.len(), words, line, context);
    entries.iter().try_for_each(|word| columns.push(word, line)).map_err(|e| e.on_line(line))?;
    columns.board(context)
}

fn matrix(Array { line, entries, .. }: Array, context: &mut Context) -> Result<Problem> {
    let side = entries.len().isqrt();
    if side * side != entries.len() {
        return Err(ReadError::at(line, format!("{} cells make no square board", entries.len())));
    }
    let n = context.size(side, line)?;
    let mut queens = Vec::new();
    for (at, word) in (0..).zip(entries) {
        match cell(word) {
            Cell::Queen => queens.push(Square::new(at / n, at % n)),
            Cell::Empty => {}
            _ => {
                return Err(ReadError::at(line, format!("`{word:.30}` is neither true nor false")));
            }
        }
    }
    context.board(n, queens, Vec::new())
}
