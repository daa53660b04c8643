//! What atoms look like, whatever they mean.

use crate::read::scanner::Scanner;

/// The predicates that mean something here.
pub(super) const QUEEN: [&str; 3] = ["queen", "queens", "q"];
pub(super) const BLOCK: [&str; 2] = ["block", "blocked"];
pub(super) const SIZE: [&str; 4] = ["board", "size", "n", "dim"];
pub(super) const LINES: [&str; 4] = ["num", "row", "col", "column"];

/// Lines that clingo prints after an answer.
const STATUS: [&str; 10] = [
    "SATISFIABLE",
    "UNSATISFIABLE",
    "UNKNOWN",
    "OPTIMUM",
    "COST ",
    "Optimization",
    "Models ",
    "Calls ",
    "Time ",
    "CPU Time ",
];

pub(super) fn is_status(rest: &str) -> bool {
    STATUS.iter().any(|status| rest.starts_with(status))
}

pub(super) fn starts_facts(text: &str) -> bool {
    let line = text.split('\n').next().unwrap_or_default();
    if !line.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#') || line.starts_with("# ") {
        return false;
    }
    let mut scanner = Scanner::new(line, line);
    let name = scanner.take().to_ascii_lowercase();
    let known =
        [&QUEEN[..], &BLOCK, &SIZE, &LINES].iter().any(|names| names.contains(&name.as_str()));
    let ends_as_fact = line[name.len()..].starts_with('(') && line.trim_end().ends_with(").");
    name == "#const" || ((known || ends_as_fact) && scanner.eat("(") && scanner.number().is_ok())
}

/// An atom of any predicate.
pub(super) struct Atom<'a> {
    pub(super) name: &'a str,
    pub(super) arity: usize,
    /// Its arguments, if they are two numbers.
    pub(super) pair: Option<(i64, i64)>,
}

pub(super) fn atom<'a>(scanner: &mut Scanner<'a>) -> Option<Atom<'a>> {
    let name = scanner.take();
    if !name.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let pair = scanner.attempt(|scanner| {
        let mut number_after = |sign| if scanner.eat(sign) { scanner.number().ok() } else { None };
        let (row, col) = (number_after("(")?, number_after(",")?);
        scanner.eat(")").then_some((row, col))
    });
    if pair.is_some() || !scanner.eat("(") {
        return Some(Atom { name, arity: if pair.is_some() { 2 } else { 0 }, pair });
    }
    let (mut depth, mut arity, mut in_pool) = (1, 1, false);
    while depth > 0 {
        match scanner.take() {
            "" => return None,
            "(" => depth += 1,
            ")" => depth -= 1,
            ";" => in_pool |= depth == 1,
            "," => arity += usize::from(depth == 1 && !in_pool),
            _ => {}
        }
    }
    Some(Atom { name, arity, pair })
}

/// Between the atoms of an answer, in DLV's output and some of clingo's.
pub(super) fn skip_separator(scanner: &mut Scanner) -> bool {
    [",", ";", "\"", "{", "}"].iter().any(|separator| scanner.eat(separator))
}

/// If the first line of the text is nothing but atoms, how many of them have two numbers.
pub(super) fn pairs_among_atoms(text: &str) -> Option<usize> {
    let name = text.trim_start_matches([' ', '\t', '{', '-']);
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        return None;
    }
    let line = text.split('\n').next().unwrap_or_default();
    let (mut scanner, mut pairs) = (Scanner::new(line, line), 0);
    while !scanner.is_done() {
        if !skip_separator(&mut scanner) {
            // `at (1,2)` is a sentence, and `b4 (1,2)` two squares.
            let is_close = scanner.rest()[scanner.peek().len()..].starts_with('(');
            pairs += usize::from(atom(&mut scanner)?.pair.is_some() && is_close);
            scanner.eat(".");
        }
    }
    Some(pairs)
}
