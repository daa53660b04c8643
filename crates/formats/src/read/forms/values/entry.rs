//! One numbered variable with its value, as solvers and dictionaries print it.

use crate::read::scanner::Scanner;
use crate::read::words::integer;

const QUOTES: [&str; 2] = ["\"", "'"];

pub(super) struct Entry<'a> {
    pub(super) line: usize,
    pub(super) name: &'a str,
    /// A row, a row and a column, or nothing for a variable that is no part of the board.
    pub(super) indices: Vec<i64>,
    pub(super) value: &'a str,
}

/// Takes `Q_3 = 5`, `q[3] = 5`, `'Q3': 5`, `x_1_2 = True`, `(Q_3 5)` or SMT-LIB's `define-fun`.
/// `3: 5` is an entry only in brackets, since it also starts a numbered row of a grid.
pub(super) fn entry<'a>(scanner: &mut Scanner<'a>, in_brackets: bool) -> Option<Entry<'a>> {
    let plain = |scanner: &mut Scanner<'a>| {
        let mut entry = key(scanner)?;
        let is_arrow = scanner.eat("->") || scanner.eat("=>");
        let is_assigned = is_arrow || scanner.eat("=") || scanner.eat(":");
        entry.value = value(scanner)?;
        (is_assigned && (in_brackets || is_arrow || !entry.name.is_empty())).then_some(entry)
    };
    let smt = |scanner: &mut Scanner<'a>| {
        scanner.expect("(").ok()?;
        let is_defined = scanner.eat("define") && scanner.eat("-fun");
        let mut entry = key(scanner)?;
        if is_defined {
            if !(scanner.eat("(") && scanner.eat(")")) {
                return None;
            }
            scanner.take();
        }
        entry.value = value(scanner)?;
        let is_variable = !entry.name.is_empty() && (is_defined || !entry.indices.is_empty());
        (is_variable && scanner.eat(")")).then_some(entry)
    };
    scanner.attempt(plain).or_else(|| scanner.attempt(smt))
}

fn skip_quote(scanner: &mut Scanner) {
    let _ = QUOTES.iter().any(|quote| scanner.eat(quote));
}

fn key<'a>(scanner: &mut Scanner<'a>) -> Option<Entry<'a>> {
    let line = scanner.line();
    skip_quote(scanner);
    let word = if scanner.peek().starts_with(char::is_alphanumeric) { scanner.take() } else { "" };
    let name = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let numbers = word[name.len()..].split('_').filter(|number| !number.is_empty());
    let mut indices = numbers.map(integer).collect::<Option<Vec<_>>>()?;
    while let Some(more) = scanner.attempt(subscript) {
        indices.extend(more);
    }
    skip_quote(scanner);
    let is_key = indices.len() <= 2 && !(name.is_empty() && indices.is_empty());
    is_key.then_some(Entry { line, name, indices, value: "" })
}

/// `[3]`, `(3)` or `(1, 2)`.
fn subscript(scanner: &mut Scanner) -> Option<Vec<i64>> {
    let close = [("[", "]"), ("(", ")")].into_iter().find(|(open, _)| scanner.eat(open))?.1;
    let mut indices = vec![scanner.number().ok()?];
    if scanner.eat(",") {
        indices.push(scanner.number().ok()?);
    }
    scanner.eat(close).then_some(indices)
}

fn value<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    skip_quote(scanner);
    let word = scanner.take();
    // `0100` is the row of a grid.
    let is_number = integer(word).is_some() && (word == "0" || !word.starts_with('0'));
    let is_constant =
        ["true", "false", "none", "null"].iter().any(|w| word.eq_ignore_ascii_case(w));
    scanner.skip_if(|scanner| scanner.eat(".") && scanner.take() == "0");
    // A quote that opens the next key has a word right behind it.
    scanner.skip_if(|scanner| {
        skip_quote(scanner);
        !scanner.peek().starts_with(char::is_alphanumeric)
    });
    (is_number || is_constant).then_some(word)
}
