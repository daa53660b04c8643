//! Facts of answer set programming, `queen(5,2). block(1,2).`, and clingo's answers.

use nq_sat_board::Puzzle;

use crate::read::context::Context;
use crate::read::error::Result;
use crate::read::scanner::Scanner;
use crate::read::source::Source;
use crate::read::words::{line_of, offset_of};

mod atoms;

use atoms::Atom;

/// Lines that clingo prints around its answers.
const STATUS: [&str; 11] = [
    "Answer:",
    "ANSWER",
    "SATISFIABLE",
    "UNKNOWN",
    "OPTIMUM",
    "COST ",
    "Optimization",
    "Models ",
    "Calls ",
    "Time ",
    "CPU Time ",
];

fn is_status(rest: &str) -> bool {
    let rest = rest.trim_start();
    rest.starts_with(char::is_uppercase) && STATUS.iter().any(|status| rest.starts_with(status))
}

/// Whether the first line is a fact of ours, or nothing but atoms of which so many have two numbers.
fn starts_atoms(rest: &str, pairs: usize) -> bool {
    let line = rest.split('\n').next().unwrap_or_default();
    if !line.trim_start_matches([' ', '{', '[', '-']).starts_with(|c: char| c.is_ascii_alphabetic())
    {
        return line.starts_with("#const");
    }
    let mut scanner = Scanner::new(line, line);
    let atoms = Vec::from_iter(std::iter::from_fn(|| Atom::take(&mut scanner)).take(1 << 16));
    let is_fact =
        |atom: &Atom| atom.is_known() || (line.trim_end().ends_with(").") && atom.is_pair());
    atoms.first().is_some_and(is_fact)
        || (scanner.is_done() && atoms.iter().filter(|it| it.is_pair()).count() >= pairs)
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let text = source.text;
    let is_json = source.data(|rest| rest.starts_with("\"Witnesses\"")).is_some();
    // If a solver wrote the text, its verdict is near the end, and one pair of any name is a sign.
    let end = &text[text.floor_char_boundary(text.len().saturating_sub(4_096))..];
    let is_output = is_json || end.lines().any(is_status) || source.data(is_status).is_some();
    let start = source.data(|rest| starts_atoms(rest, if is_output { 1 } else { 4 }));
    let Some(start) = start.or((is_json || context.is_named).then_some(text)) else {
        return Ok(Vec::new());
    };
    // clingo writes its atoms without full stops. Above facts, `Answer:` is a title.
    let are_facts = start.lines().next().is_some_and(|line| line.trim_end().ends_with('.'));
    let has_headings = text.matches("Answer:").count() > usize::from(are_facts);
    let answers = if is_json {
        context.take(text);
        let values = text.split("\"Value\"").skip(1).filter_map(|value| value.split_once('['));
        values.filter_map(|(_, atoms)| atoms.split(']').next()).collect()
    } else if has_headings {
        below_headings(text)
    } else {
        vec![start]
    };
    let (mut boards, mut line, mut rest) = (Vec::new(), 1, text);
    for answer in answers {
        line += line_of(rest, answer) - 1;
        rest = &rest[offset_of(rest, answer)..];
        context.take(answer);
        let atoms = statements(Scanner::from_line(answer, line), context)?;
        boards.extend(atoms::boards(atoms, is_output, is_json || has_headings, context)?);
    }
    Ok(boards)
}

/// What stands between each heading and the next line of clingo's own.
fn below_headings(mut text: &str) -> Vec<&str> {
    let mut answers = Vec::new();
    while let Some((line, below)) = text.split_once('\n') {
        text = below;
        if line.trim_start().starts_with("Answer:") && !below.is_empty() {
            let atoms = below.split_inclusive('\n').take_while(|line| !is_status(line));
            answers.push(&below[..atoms.map(str::len).sum()]);
        }
    }
    answers
}

fn statements<'a>(mut scanner: Scanner<'a>, context: &mut Context) -> Result<Vec<Atom<'a>>> {
    let mut atoms = Vec::new();
    while !scanner.is_done() {
        let line = scanner.line();
        if scanner.eat("#const") {
            scanner.expect("n")?;
            scanner.expect("=")?;
            context.declare_size(scanner.number()?, line)?;
            scanner.eat(".");
        } else if scanner.eat("#show") {
            while !scanner.is_done() && scanner.line() == line && scanner.take() != "." {}
        } else if is_status(scanner.rest()) {
            while !scanner.is_done() && scanner.line() == line && !scanner.take().is_empty() {}
        } else {
            let atom = Atom::take(&mut scanner);
            atoms.push(atom.ok_or_else(|| scanner.unexpected("a fact"))?);
        }
    }
    Ok(atoms)
}
