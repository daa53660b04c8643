//! Clauses as numbers, for programs that hold a formula in memory.

use std::io::{self, BufWriter, Write};

use nq_sat_board::{Stop, Stopped, ensure_memory};
use nq_sat_encode::{ClauseSink, Formula, Lit, MAX_VARIABLES};

use crate::{Error, Input, Result};

/// Clauses of DIMACS literals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clauses {
    /// A 0 ends each clause.
    literals: Vec<i32>,
    clauses: usize,
}

/// The literal of a DIMACS number, in a list that has this name.
pub(crate) fn literal(number: i64, input: impl FnOnce() -> String) -> Result<Lit> {
    match number.unsigned_abs() {
        1..=MAX_VARIABLES => Ok(Lit::from_dimacs(number as isize)),
        _ => Err(Error::Literal { input: input(), number }),
    }
}

impl Clauses {
    /// Every clause of a formula.
    ///
    /// # Errors
    /// After a stop, or if they do not fit in memory.
    pub fn of(formula: &Formula, stop: &Stop) -> Result<Self> {
        let mut sink = Sink { clauses: Self::default(), variables: 0, stop, room: Ok(()) };
        let emitted = formula.emit(&mut sink);
        sink.room?;
        emitted.map_err(|error| error.downcast::<Stopped>().map_or_else(Error::Io, Error::from))?;
        Ok(sink.clauses)
    }

    /// Adds a clause, which has no closing 0.
    ///
    /// # Errors
    /// If a number is 0 or past the limit, or the memory is full.
    pub fn push(&mut self, clause: &[i64]) -> Result<()> {
        let name = || format!("clause {}", self.clauses + 1);
        let literals = clause.iter().map(|&number| literal(number, name));
        self.push_literals(&literals.collect::<Result<Vec<_>>>()?)
    }

    fn push_literals(&mut self, clause: &[Lit]) -> Result<()> {
        if self.literals.capacity() - self.literals.len() <= clause.len() {
            ensure_memory(8 * (self.literals.len() + clause.len()) as u64, "the formula")?;
        }
        self.literals.extend(clause.iter().map(|literal| literal.to_dimacs() as i32));
        self.literals.push(0);
        self.clauses += 1;
        Ok(())
    }

    /// Each clause.
    pub fn iter(&self) -> impl Iterator<Item = &[i32]> + Clone {
        self.literals.split(|&literal| literal == 0).take(self.clauses)
    }

    /// How many literals all clauses have.
    pub fn literals(&self) -> usize {
        self.literals.len() - self.clauses
    }

    fn variables(&self) -> u32 {
        self.literals.iter().map(|literal| literal.unsigned_abs()).max().unwrap_or(0)
    }

    /// Writes them as DIMACS, under the header of the formula that they began as.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_dimacs(&self, began_as: &Formula, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        began_as.write_comments(&mut out)?;
        let variables = began_as.size().variables.max(self.variables().into());
        writeln!(out, "p cnf {variables} {}", self.clauses)?;
        self.write_lines(&mut out)?;
        out.flush()
    }

    /// The clauses for [`audit`](crate::audit). All else comes last, so that line k is clause k.
    ///
    /// # Errors
    /// If the text does not fit in memory.
    #[deprecated = "use `audit_clauses`"]
    pub fn to_input(&self, name: &str, began_as: Option<&Formula>) -> Result<Input> {
        ensure_memory(22 * self.literals.len() as u64, "the formula")?;
        let mut text = Vec::new();
        self.write_lines(&mut text)?;
        began_as.map(|formula| formula.write_comments(&mut text)).transpose()?;
        writeln!(text, "p cnf {} {}", self.variables(), self.clauses)?;
        Ok(Input::new(name, String::from_utf8(text).map_err(io::Error::other)?))
    }

    fn write_lines(&self, out: &mut impl Write) -> io::Result<()> {
        self.literals.iter().try_for_each(|&literal| {
            out.write_all(itoa::Buffer::new().format(literal).as_bytes())?;
            out.write_all(if literal == 0 { b"\n" } else { b" " })
        })
    }
}

struct Sink<'a> {
    clauses: Clauses,
    variables: usize,
    stop: &'a Stop,
    room: Result<()>,
}

impl ClauseSink for Sink<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::from_index(self.variables - 1, true)
    }

    fn clause(&mut self, literals: &[Lit]) {
        if self.room.is_ok() {
            self.room = self.clauses.push_literals(literals);
        }
    }

    fn status(&mut self) -> io::Result<()> {
        if self.room.is_err() {
            return Err(io::Error::other(Stopped::Memory));
        }
        self.stop.check().map_err(io::Error::other)
    }
}
