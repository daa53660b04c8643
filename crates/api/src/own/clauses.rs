//! Clauses from a program that holds a formula in memory. The k-th counts as line k.

use std::io;

use nq_sat_board::{OutOfMemory, Stop, Stopped, ensure_memory};
use nq_sat_encode::{ClauseList, ClauseSink, Formula, Lit, MAX_VARIABLES};
use nq_sat_run::{Error, Result};

/// The literal of a DIMACS number, in a list that has this name.
pub(crate) fn literal(number: i64, name: impl FnOnce() -> String) -> Result<Lit> {
    let why = match number.unsigned_abs() {
        0 => "variables start at 1, and a list needs no closing 0",
        1..=MAX_VARIABLES => return Ok(Lit::from_dimacs(number as isize)),
        _ => "the limit is 2^28 variables",
    };
    Err(Error::in_input(&name(), format!("{number} is not a literal; {why}")))
}

/// Adds a clause of DIMACS literals, which has no closing 0.
///
/// # Errors
/// If a number is 0 or past the limit, or the memory is full.
pub fn add_clause(list: &mut ClauseList, clause: &[i64]) -> Result<()> {
    let name = || format!("clause {}", list.len() + 1);
    let literals =
        clause.iter().map(|&number| literal(number, name)).collect::<Result<Vec<_>>>()?;
    Ok(push(list, &literals)?)
}

/// Every clause of a formula.
///
/// # Errors
/// After a stop, or if they do not fit in memory.
pub fn clauses_of(formula: &Formula, stop: &Stop) -> Result<ClauseList> {
    let mut sink = Sink { list: ClauseList::default(), variables: 0, stop, room: Ok(()) };
    let emitted = formula.emit(&mut sink);
    sink.room?;
    emitted?;
    Ok(sink.list)
}

fn push(list: &mut ClauseList, clause: &[Lit]) -> Result<(), OutOfMemory> {
    if let Some(bytes) = list.bytes_to_grow(clause.len()) {
        ensure_memory(bytes, "the formula")?;
    }
    list.push(clause.iter().copied(), list.len() + 1);
    Ok(())
}

struct Sink<'a> {
    list: ClauseList,
    variables: usize,
    stop: &'a Stop,
    room: Result<(), OutOfMemory>,
}

impl ClauseSink for Sink<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::from_index(self.variables - 1, true)
    }

    fn clause(&mut self, literals: &[Lit]) {
        if self.room.is_ok() {
            self.room = push(&mut self.list, literals);
        }
    }

    fn status(&mut self) -> io::Result<()> {
        if self.room.is_err() {
            return Err(io::Error::other(Stopped::Memory));
        }
        self.stop.check().map_err(io::Error::other)
    }
}
