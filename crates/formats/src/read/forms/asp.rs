//! Facts of answer set programming, `queen(5,2). block(1,2).`, and clingo's answers.

use nq_sat_board::{Puzzle, Square, ensure_memory};

use crate::read::scanner::Scanner;
use crate::read::square::pair;
use crate::read::{Base, Context, Form, ReadError, Reader, Result, Source};

pub(super) const FORM: Form = Form { name: "asp", reader: Reader::OfText { detect, read } };

const QUEEN: [&str; 3] = ["queen", "queens", "q"];
const BLOCK: [&str; 2] = ["block", "blocked"];
const SIZE: [&str; 4] = ["board", "size", "n", "dim"];
const LINES: [&str; 4] = ["num", "row", "col", "column"];

/// A number, or the constant n, which may be defined further down.
type Term = Option<i64>;

/// `4`, or `1..8`.
type Interval = (Term, Term);

struct Fact {
    is_queen: bool,
    rows: Interval,
    cols: Interval,
    line: usize,
}

fn starts_facts(text: &str) -> bool {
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

fn detect(source: &Source) -> bool {
    source.data(starts_facts).is_some()
}

fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let text = source.text;
    let is_heading = |line: &&str| line.starts_with("Answer:");
    let lines = text.lines();
    let answers = lines.clone().zip(lines.skip(1)).zip(2..);
    let answers: Vec<_> = answers.filter(|((above, _), _)| is_heading(above)).collect();
    // clingo writes an answer on one line, and its atoms without full stops.
    let has_facts =
        || text.lines().any(|line| starts_facts(line) && line.trim_end().ends_with('.'));
    if answers.is_empty() || has_facts() {
        let start = source.data(|rest| starts_facts(rest) || rest.starts_with("%*"));
        let board = start.map(|start| {
            context.skip_title(text, start).and_then(|()| board(Scanner::new(text, start), context))
        });
        return board.into_iter().collect();
    }
    let answer = |((_, atoms), line)| {
        let moved = |error: ReadError| error.on_line(line);
        board(Scanner::new(atoms, atoms), context).map_err(moved)
    };
    answers.into_iter().map(answer).collect()
}

fn board(mut scanner: Scanner, context: &mut Context) -> Result<Puzzle> {
    let first_line = scanner.line();
    let mut facts = Vec::new();
    // With `num(1). num(2).`, the size is the largest.
    let mut largest = None;
    while !scanner.is_done() {
        let (line, name) = (scanner.line(), scanner.take().to_ascii_lowercase());
        let name = name.as_str();
        if name == "#const" {
            scanner.expect("n")?;
            scanner.expect("=")?;
            context.declare_size(scanner.number()?, line)?;
        } else if name == "#show" || name == "satisfiable" {
            while !scanner.is_done() && scanner.line() == line && scanner.take() != "." {}
        } else if SIZE.contains(&name) || LINES.contains(&name) {
            arguments(&mut scanner, |scanner| {
                match interval(scanner)? {
                    (first, last) if first != last && first != Some(1) => {
                        return Err(ReadError::at(line, "rows and columns must start at 1"));
                    }
                    (first, Some(last)) if first == Some(last) && LINES.contains(&name) => {
                        largest = largest.max(Some((last, line)))
                    }
                    (_, Some(size)) => context.declare_size(size, line)?,
                    (_, None) => {}
                }
                Ok(())
            })?;
        } else if QUEEN.contains(&name) || BLOCK.contains(&name) {
            arguments(&mut scanner, |scanner| {
                let rows = interval(scanner)?;
                scanner.expect(",")?;
                facts.push(Fact {
                    is_queen: QUEEN.contains(&name),
                    rows,
                    cols: interval(scanner)?,
                    line,
                });
                Ok(())
            })?;
        } else {
            let cause =
                format!("expected a fact of queen, block, board or num, found `{name:.30}`");
            return Err(ReadError::at(line, cause));
        }
        scanner.eat(".");
    }
    if let Some((size, line)) = largest {
        context.declare_size(size, line)?;
    }
    let n = context.require_size(first_line)?;
    context.note_fixed_base("ASP facts", Base::One);
    let (queens, blocked) = squares(&facts, n)?;
    context.board(n, queens, blocked)
}

/// Reads `(…)`, or a pool `(…; …)`.
fn arguments(
    scanner: &mut Scanner,
    mut tuple: impl FnMut(&mut Scanner) -> Result<()>,
) -> Result<()> {
    scanner.expect("(")?;
    tuple(scanner)?;
    while scanner.eat(";") {
        tuple(scanner)?;
    }
    scanner.expect(")")
}

fn interval(scanner: &mut Scanner) -> Result<Interval> {
    let term = |scanner: &mut Scanner| {
        if scanner.eat("n") { Ok(None) } else { scanner.number().map(Some) }
    };
    let first = term(scanner)?;
    Ok((first, if scanner.eat("..") { term(scanner)? } else { first }))
}

fn squares(facts: &[Fact], n: u32) -> Result<(Vec<Square>, Vec<Square>)> {
    let corners = |fact: &Fact| {
        let square = |row: Term, col: Term| {
            let (row, col) = (row.unwrap_or(n.into()), col.unwrap_or(n.into()));
            pair(row, col, n, Base::One).map_err(|error| error.on_line(fact.line))
        };
        let (first, last) = (square(fact.rows.0, fact.cols.0)?, square(fact.rows.1, fact.cols.1)?);
        Ok((first.row.0..last.row.0 + 1, first.col.0..last.col.0 + 1))
    };
    let mut count = 0u64;
    for fact in facts {
        let (rows, cols) = corners(fact)?;
        count = count.saturating_add(rows.len() as u64 * cols.len() as u64);
    }
    let bytes = count.saturating_mul(3 * size_of::<Square>() as u64);
    ensure_memory(bytes, "the squares of the facts").map_err(ReadError::memory)?;
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    for fact in facts {
        let (rows, cols) = corners(fact)?;
        let squares = rows.flat_map(|row| cols.clone().map(move |col| Square::new(row, col)));
        if fact.is_queen { &mut queens } else { &mut blocked }.extend(squares);
    }
    Ok((queens, blocked))
}
