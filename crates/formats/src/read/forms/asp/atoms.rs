//! What the atoms of a program or of an answer say about the board.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use nq_sat_board::Puzzle;
use nq_sat_board::{Base, Square, ensure_memory};

use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::queens::{End, Queens};
use crate::read::scanner::Scanner;
use crate::read::square::pair;
use crate::read::terms::has_term;
use crate::read::words::integer;

/// The predicates that mean something here.
const QUEEN: &[&str] = &["queen", "queens", "q"];
const BLOCK: &[&str] = &["block", "blocks", "blocked"];
const SIZE: &[&str] = &["board", "size", "n", "dim"];
const LINES: &[&str] = &["num", "row", "col", "column"];

/// What stands around atoms in a program, in DLV's output and in JSON.
const PUNCTUATION: [char; 8] = ['.', ',', ';', '"', '{', '}', '[', ']'];

pub(super) struct Atom<'a> {
    pub(super) name: &'a str,
    /// What stands in its brackets.
    terms: &'a str,
    line: usize,
}

impl<'a> Atom<'a> {
    pub(super) fn take(scanner: &mut Scanner<'a>) -> Option<Self> {
        scanner.skip_any(PUNCTUATION);
        let (line, start, name) = (scanner.line(), scanner.rest(), scanner.peek());
        name.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic()).then_some(())?;
        let (after, mut depth) = (&start[name.len()..], 0);
        let closes = |byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        };
        let length = if after.starts_with('(') { after.bytes().position(closes)? + 1 } else { 0 };
        scanner.skip(name.len() + length);
        scanner.skip_any(PUNCTUATION);
        Some(Self { name, terms: after.get(1..length.saturating_sub(1)).unwrap_or_default(), line })
    }

    fn is(&self, names: &[&str]) -> bool {
        names.iter().any(|name| name.eq_ignore_ascii_case(self.name))
    }

    /// Whether it gives a size or a square by a name of ours.
    pub(super) fn is_known(&self) -> bool {
        [QUEEN, BLOCK, SIZE, LINES].iter().any(|names| self.is(names))
            && self.terms.starts_with(char::is_numeric)
    }

    pub(super) fn is_pair(&self) -> bool {
        self.terms.split(',').map(|term| integer(term.trim()).is_some()).eq([true; 2])
    }

    /// Each tuple of a pool such as `1, 2..n; 3, 4`, if all have so many terms.
    fn tuples<const N: usize>(&self, n: i64) -> Option<Vec<[RangeInclusive<i64>; N]>> {
        let number = |term: &str| if term.trim() == "n" { Some(n) } else { integer(term.trim()) };
        let interval = |term: &str| {
            let (first, last) = term.split_once("..").unwrap_or((term, term));
            Some(number(first)?..=number(last)?)
        };
        let tuple = |terms: &str| {
            terms.split(',').map(interval).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        self.terms.split(';').map(tuple).collect()
    }

    fn unknown(&self) -> ReadError {
        let found = format!("{:.30}({:.30})", self.name, self.terms).replace("()", "");
        ReadError::at(self.line, format!("`{found}` is not a fact of queen, block, board or num"))
    }
}

/// The board of a program or of one answer, or those of answers without headings.
pub(super) fn boards(
    atoms: Vec<Atom>,
    is_output: bool,
    is_one: bool,
    context: &mut Context,
) -> Result<Vec<Puzzle>> {
    let (sizes, atoms): (Vec<_>, Vec<_>) = atoms
        .into_iter()
        .partition(|it| (it.is(SIZE) || it.is(LINES)) && it.tuples::<1>(0).is_some());
    let n = size(&sizes, context)?;
    context.note_fixed_base("ASP facts", Base::One);
    let is_square = |atom: &Atom| {
        (atom.is(QUEEN) || atom.is(BLOCK))
            && atom.terms.split(';').all(|it| it.matches(',').count() == 1)
    };
    let (mut facts, others): (Vec<_>, Vec<_>) = atoms.into_iter().partition(is_square);
    if let Some(first) = others.first() {
        // An answer has every atom of its program. Beside a puzzle, any of them could change it.
        let term = others.iter().find(|it| has_term(it.name));
        let (has_term, unknown) = (term.is_some(), term.unwrap_or(first).unknown());
        if !facts.iter().any(|fact| fact.is(QUEEN)) && !context.is_puzzle {
            facts.extend(only_board(others, n).ok_or(unknown.clone())?);
        }
        let is_whole = facts.iter().filter(|fact| !fact.is(BLOCK)).count() >= n as usize;
        if has_term || !(is_whole || (is_output && !context.is_puzzle)) {
            return Err(unknown);
        }
    }
    let (mut queens, mut blocked, mut count, mut line) = (Queens::default(), Vec::new(), 0u64, 0);
    for fact in facts {
        if std::mem::replace(&mut line, fact.line) != line {
            queens.end(End::Line);
        }
        for [rows, cols] in fact.tuples(n.into()).ok_or_else(|| fact.unknown())? {
            let corner =
                |row, col| pair(row, col, n, Base::One).map_err(|error| error.on_line(line));
            let (first, last) =
                (corner(*rows.start(), *cols.start())?, corner(*rows.end(), *cols.end())?);
            let (rows, cols) = (first.row.0..last.row.0 + 1, first.col.0..last.col.0 + 1);
            count += rows.len() as u64 * cols.len() as u64;
            if rows.len() * cols.len() > 1 {
                ensure_memory(count * 24, "the squares of the facts").map_err(ReadError::memory)?;
            }
            let squares = rows.flat_map(|row| cols.clone().map(move |col| Square::new(row, col)));
            if fact.is(BLOCK) { blocked.extend(squares) } else { queens.squares.extend(squares) }
        }
    }
    if is_one {
        return Ok(vec![context.board(n, queens.squares, blocked)?]);
    }
    queens.boards(n.into(), blocked, &[], context)
}

/// `dim(1) dim(2) dim(3)` numbers the rows, where `dim(4) dim(8)` is a contradiction.
fn size(atoms: &[Atom], context: &mut Context) -> Result<u32> {
    let mut ends = BTreeMap::<&str, Vec<(i64, usize)>>::new();
    for atom in atoms {
        for [range] in
            atom.tuples(i64::MAX).into_iter().flatten().filter(|[it]| *it.end() < i64::MAX)
        {
            let is_one = range.start() == range.end();
            if !is_one && *range.start() != 1 {
                return Err(ReadError::at(atom.line, "rows and columns must start at 1"));
            }
            // `row(8). col(3).` asks for eight rows, and `row(1..8)` for exactly so many.
            let (name, ones) = if is_one && atom.is(LINES) { ("", 1) } else { (atom.name, 0) };
            ends.entry(name)
                .or_default()
                .extend([(1, 0)].repeat(ones).into_iter().chain([(*range.end(), atom.line)]));
        }
    }
    for ends in ends.values() {
        for &(n, line) in
            ends.iter().min().filter(|least| least.0 > 1).into_iter().chain(ends.iter().max())
        {
            context.declare_size(n, line)?;
        }
    }
    context.require_size(1)
}

/// The atoms of the one predicate that can be the queens: the only one of pairs, or the only one whose first
/// n have a row each and a column each.
fn only_board(atoms: Vec<Atom>, n: u32) -> Option<Vec<Atom>> {
    let mut pairs = BTreeMap::<&str, Vec<Atom>>::new();
    for atom in atoms.into_iter().filter(Atom::is_pair) {
        pairs.entry(atom.name).or_default().push(atom);
    }
    let fills = |atoms: &[Atom], at| {
        let lines = atoms.iter().take(n as usize).map(|atom| atom.terms.split(',').nth(at));
        HashSet::<_>::from_iter(lines).len() == n as usize
    };
    if pairs.len() > 1 {
        pairs.retain(|_, atoms| {
            atoms.len().is_multiple_of(n as usize) && fills(atoms, 0) && fills(atoms, 1)
        });
    }
    pairs.pop_first().filter(|_| pairs.is_empty()).map(|(_, atoms)| atoms)
}
