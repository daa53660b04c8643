//! What the atoms of a program or of an answer say about the board.

use std::collections::{BTreeMap, HashSet};

use nq_sat_board::{Square, ensure_memory};
use nq_sat_rules::Problem;

use super::syntax::{Atom, BLOCK, LINES, QUEEN, SIZE, atom, is_status, skip_separator};
use crate::read::queens::Queens;
use crate::read::scanner::Scanner;
use crate::read::square::pair;
use crate::read::{Base, Context, ReadError, Result};

/// How many predicates a note or an error names.
const MOST_NAMES: usize = 8;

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

#[derive(Default)]
struct Atoms<'a> {
    facts: Vec<Fact>,
    /// The least and the largest number of each predicate that gives the size, with their lines.
    sizes: BTreeMap<&'static str, [(i64, usize); 2]>,
    /// The predicates that mean nothing here, by name and arity, with their atoms of two numbers.
    others: BTreeMap<(&'a str, usize), Vec<Fact>>,
    /// In a file that someone typed, the first of those is a slip.
    first_other: Option<ReadError>,
}

/// The board of one answer.
pub(super) fn board(scanner: Scanner, context: &mut Context) -> Result<Problem> {
    let (n, facts) = facts(scanner, true, context)?;
    let mut queens = Vec::new();
    let blocked = squares(&facts, n, |queen, _| queens.push(queen))?;
    context.board(n, queens, blocked)
}

/// The board of a program, or those of answers without headings.
pub(super) fn boards(
    scanner: Scanner,
    is_output: bool,
    context: &mut Context,
) -> Result<Vec<Problem>> {
    let (n, facts) = facts(scanner, is_output, context)?;
    let (mut queens, mut last_line) = (Queens::default(), 0);
    let blocked = squares(&facts, n, |queen, line| {
        if std::mem::replace(&mut last_line, line) != line {
            queens.end_line();
        }
        queens.push(queen);
    })?;
    queens.boards(n, blocked, &[], context)
}

fn facts(mut scanner: Scanner, is_output: bool, context: &mut Context) -> Result<(u32, Vec<Fact>)> {
    let first_line = scanner.line();
    let mut atoms = Atoms::default();
    while !scanner.is_done() {
        atoms.statement(&mut scanner, is_output, context)?;
    }
    for (name, &[least, largest]) in &atoms.sizes {
        // `dim(1) dim(2) dim(3)` numbers the rows, where `dim(4) dim(8)` is a contradiction.
        if least.0 > 1 && !name.is_empty() {
            context.declare_size(least.0, least.1)?;
        }
        context.declare_size(largest.0, largest.1)?;
    }
    let n = context.require_size(first_line)?;
    context.note_fixed_base("ASP facts", Base::One);
    atoms.settle_others(n, is_output, context)?;
    Ok((n, atoms.facts))
}

impl<'a> Atoms<'a> {
    fn statement(
        &mut self,
        scanner: &mut Scanner<'a>,
        is_output: bool,
        context: &mut Context,
    ) -> Result<()> {
        let (line, name) = (scanner.line(), scanner.peek().to_ascii_lowercase());
        let name = name.as_str();
        let unknown = || {
            let cause =
                format!("expected a fact of queen, block, board or num, found `{name:.30}`");
            ReadError::at(line, cause)
        };
        if scanner.eat("#const") {
            scanner.expect("n")?;
            scanner.expect("=")?;
            context.declare_size(scanner.number()?, line)?;
        } else if name == "#show" || name == "satisfiable" {
            while !scanner.is_done() && scanner.line() == line && scanner.take() != "." {}
        } else if is_output && (name == "answer" || is_status(scanner.rest())) {
            scanner.skip_line();
        } else if skip_separator(scanner) {
            self.first_other.get_or_insert_with(unknown);
        } else if let Err(error) = scanner.try_to(|scanner| self.known(scanner, name, unknown)) {
            let is_square = QUEEN.contains(&name) || BLOCK.contains(&name);
            match atom(scanner) {
                Some(other) if !(is_square && other.arity == 2) => self.add_other(other, line),
                _ => return Err(error),
            }
            if !is_output && scanner.peek() == "." {
                return Err(error);
            }
            self.first_other.get_or_insert(error);
        }
        scanner.eat(".");
        Ok(())
    }

    fn known(
        &mut self,
        scanner: &mut Scanner,
        name: &str,
        unknown: impl Fn() -> ReadError,
    ) -> Result<()> {
        let line = scanner.line();
        scanner.take();
        if let Some(&name) = SIZE.iter().chain(&LINES).find(|known| **known == name) {
            for (first, last) in arguments(scanner, interval)? {
                if first != last && first != Some(1) {
                    return Err(ReadError::at(line, "rows and columns must start at 1"));
                }
                // `row(8). col(3).` asks for eight rows, and `row(1..8)` for exactly so many.
                let name = if first == last && LINES.contains(&name) { "" } else { name };
                if let Some(last) = last {
                    let [least, largest] = self.sizes.entry(name).or_insert([(last, line); 2]);
                    (*least, *largest) = ((last, line).min(*least), (last, line).max(*largest));
                }
            }
        } else if QUEEN.contains(&name) || BLOCK.contains(&name) {
            let is_queen = QUEEN.contains(&name);
            self.facts.extend(arguments(scanner, |scanner| {
                let rows = interval(scanner)?;
                scanner.expect(",")?;
                Ok(Fact { is_queen, rows, cols: interval(scanner)?, line })
            })?);
        } else {
            return Err(unknown());
        }
        Ok(())
    }

    fn add_other(&mut self, Atom { name, arity, pair }: Atom<'a>, line: usize) {
        let only = |number| (Some(number), Some(number));
        let fact = |(row, col)| Fact { is_queen: true, rows: only(row), cols: only(col), line };
        self.others.entry((name, arity)).or_default().extend(pair.map(fact));
    }

    /// Other atoms are ignored in an answer. If it has no queens, one of them must be those.
    fn settle_others(&mut self, n: u32, is_output: bool, context: &mut Context) -> Result<()> {
        let Some(error) = self.first_other.take() else { return Ok(()) };
        let queens = |facts: &[Fact]| facts.iter().filter(|fact| fact.is_queen).count();
        if queens(&self.facts) == 0 && !self.others.is_empty() {
            let mut pairs: Vec<_> = self.others.iter().filter(|(_, of)| !of.is_empty()).collect();
            if pairs.len() > 1 {
                pairs.retain(|(_, facts)| fill_the_lines(facts, n));
            }
            let [(&name, _)] = pairs[..] else {
                let cause = format!("none of {} is clearly queen(ROW,COL)", self.names_of_others());
                return Err(ReadError::at(error.line().unwrap_or(1), cause));
            };
            context.note(&format!("reading the atoms of {:.30}/2 as queens", name.0));
            self.facts.extend(self.others.remove(&name).unwrap_or_default());
        }
        if !is_output && queens(&self.facts) < n as usize {
            return Err(error);
        } else if !self.others.is_empty() {
            let (names, line) = (self.names_of_others(), error.line().unwrap_or(1));
            context.note(&format!("ignoring the atoms of {names}, from line {line} on"));
        }
        Ok(())
    }

    fn names_of_others(&self) -> String {
        let names = self.others.keys().map(|(name, arity)| format!("{name:.30}/{arity}"));
        let more = (self.others.len() > MOST_NAMES).then(|| "more".into());
        names.take(MOST_NAMES).chain(more).collect::<Vec<_>>().join(", ")
    }
}

/// Whether the first n have a row and a column each, and the rest can be further such boards.
fn fill_the_lines(facts: &[Fact], n: u32) -> bool {
    let distinct = |line: fn(&Fact) -> Term| {
        facts.iter().take(n as usize).map(line).collect::<HashSet<_>>().len() == n as usize
    };
    facts.len().is_multiple_of(n as usize)
        && distinct(|fact| fact.rows.0)
        && distinct(|fact| fact.cols.0)
}

/// Reads `(…)`, or a pool `(…; …)`.
fn arguments<T>(
    scanner: &mut Scanner,
    tuple: impl Fn(&mut Scanner) -> Result<T>,
) -> Result<Vec<T>> {
    scanner.expect("(")?;
    let mut tuples = vec![tuple(scanner)?];
    while scanner.eat(";") {
        tuples.push(tuple(scanner)?);
    }
    scanner.expect(")").map(|()| tuples)
}

fn interval(scanner: &mut Scanner) -> Result<Interval> {
    let term = |scanner: &mut Scanner| {
        if scanner.eat("n") { Ok(None) } else { scanner.number().map(Some) }
    };
    let first = term(scanner)?;
    Ok((first, if scanner.eat("..") { term(scanner)? } else { first }))
}

/// Hands over each queen with its line, and returns the blocked squares.
fn squares(facts: &[Fact], n: u32, mut queen: impl FnMut(Square, usize)) -> Result<Vec<Square>> {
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
    let mut blocked = Vec::new();
    for fact in facts {
        let (rows, cols) = corners(fact)?;
        let squares = rows.flat_map(|row| cols.clone().map(move |col| Square::new(row, col)));
        if fact.is_queen {
            squares.for_each(|square| queen(square, fact.line));
        } else {
            blocked.extend(squares);
        }
    }
    Ok(blocked)
}
