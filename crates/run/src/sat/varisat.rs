//! varisat, with its traps fenced off.
//!
//! It has no interrupt, but it gives up when its proof cannot be written. So a writer that fails
//! on purpose stops it, and the bytes written are a measure of work that no clock affects.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use nq_sat_board::{Direction, Stop, Stopped, ensure_memory};
use nq_sat_encode::{ClauseSink, Formula, Lit, Size, Var};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::backend::Backend;
use crate::{Error, Result, Settings};

/// Measured at the peak, with room for a vector that doubles.
const BYTES_PER_VARIABLE: u64 = 300;
const BYTES_PER_CLAUSE: u64 = 24;

/// What it costs to load a clause.
const NANOSECONDS_PER_CLAUSE: u64 = 250;

/// What the work costs that a byte of the proof records. It grows as learnt clauses pile up.
fn nanoseconds_per_byte(written: u64) -> u64 {
    (75 + written / 48_000).min(220)
}

/// Smaller formulas are solved at once in any order.
const SHUFFLE_ABOVE_SQUARES: usize = 400;

/// How long varisat goes on once it has started to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Until it has the answer. This is the fastest.
    ToTheEnd,
    /// Until the stop.
    UntilStopped,
    /// Until the stop, or until one call has learnt about so many bytes of clauses. Then the
    /// error is [`Stopped::GaveUp`].
    Budget(u64),
}

impl Effort {
    pub(crate) fn of(settings: &Settings) -> Self {
        if settings.interruptible { Self::UntilStopped } else { Self::ToTheEnd }
    }
}

/// The solver as a [`ClauseSink`]. It is not `Send`: make each one inside its thread.
pub struct Varisat<'a> {
    solver: Solver<'a>,
    variables: usize,
    stop: Stop,
    effort: Effort,
    /// The bytes that the proof may still take.
    allowance: Rc<Cell<u64>>,
    /// After an error varisat panics if it is asked again.
    broken: bool,
    /// varisat keeps assumptions until it is given others.
    has_assumed: bool,
}

struct Watched<'a> {
    out: Box<dyn Write + 'a>,
    stop: Stop,
    allowance: Rc<Cell<u64>>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stop.check().map_err(io::Error::other)?;
        let left = self.allowance.get().checked_sub(bytes.len() as u64);
        self.allowance.set(left.ok_or_else(|| io::Error::other(Stopped::GaveUp))?);
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Takes an amount of work, in nanoseconds at its usual cost.
pub(crate) type Pace<'a> = &'a mut dyn FnMut(u64) -> io::Result<()>;

struct Paced<'a> {
    pace: Pace<'a>,
    is_loaded: Rc<Cell<bool>>,
    written: u64,
}

impl Write for Paced<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_loaded.get() {
            self.written += bytes.len() as u64;
            (self.pace)(nanoseconds_per_byte(self.written) * bytes.len() as u64)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Varisat<'a> {
    /// Checks that a formula is within varisat's limit, past which it aborts, and fits in memory.
    ///
    /// # Errors
    /// If it would not.
    pub fn check_memory(size: Size) -> Result<()> {
        Ok(ensure_memory(Self::bytes(size.checked()?), "the formula in varisat")?)
    }

    pub(crate) fn bytes(Size { variables, clauses }: Size) -> u64 {
        variables * BYTES_PER_VARIABLE + clauses * BYTES_PER_CLAUSE
    }

    /// An empty solver for a formula of about this size.
    ///
    /// # Errors
    /// If the formula would not fit in memory.
    pub fn new(size: Size, stop: &Stop, effort: Effort) -> Result<Self> {
        Self::check_memory(size)?;
        let allowance = Rc::new(Cell::new(u64::MAX));
        let (solver, stop) = (Solver::new(), stop.clone());
        let mut this = Self {
            solver,
            variables: 0,
            stop,
            effort,
            allowance,
            broken: false,
            has_assumed: false,
        };
        if effort != Effort::ToTheEnd {
            this.watch(Box::new(io::sink()), ProofFormat::Varisat);
        }
        Ok(this)
    }

    /// A solver with the formula in it, tuned to find a board. Which one depends on the random
    /// numbers, if it gets any.
    pub(crate) fn tuned(
        formula: &Formula,
        stop: &Stop,
        effort: Effort,
        random: Option<Pcg64Mcg>,
    ) -> Result<Self> {
        Self::new(formula.size(), stop, effort)?.load(formula, random)
    }

    /// A tuned solver, all of whose work goes to `pace` first.
    pub(super) fn paced(formula: &Formula, stop: &Stop, pace: Pace<'a>) -> Result<Self> {
        pace(NANOSECONDS_PER_CLAUSE * formula.size().clauses)?;
        let mut this = Self::new(formula.size(), stop, Effort::ToTheEnd)?;
        let is_loaded = Rc::new(Cell::new(false));
        let paced = Paced { pace, is_loaded: is_loaded.clone(), written: 0 };
        this.watch(Box::new(paced), ProofFormat::Varisat);
        let this = this.load(formula, None)?;
        is_loaded.set(true);
        Ok(this)
    }

    fn load(mut self, formula: &Formula, random: Option<Pcg64Mcg>) -> Result<Self> {
        let (stop, this) = (self.stop.clone(), &mut self);
        let squares = formula.numbering().squares();
        // Until its first conflict varisat decides the variables that it met last. In the formula's
        // own order that packs the queens together, and thousands of conflicts undo it. Meeting the
        // helpers first, and then each row's squares shuffled, it places them nearly without one.
        if squares > SHUFFLE_ABOVE_SQUARES || random.is_some() {
            let mut meet = |literals: &[Lit]| {
                literals.iter().for_each(|&literal| this.clause(&[literal, !literal]));
                stop.check()
            };
            let variables = (0..formula.size().variables as usize).map(Var::from_index);
            let helpers = variables.filter(|&it| formula.numbering().square(it).is_none());
            let helpers: Vec<_> = helpers.map(Var::positive).collect();
            helpers.chunks(1 << 12).try_for_each(&mut meet)?;
            let mut random = random.unwrap_or(Pcg64Mcg::new(1850));
            for mut row in formula.numbering().lines(Direction::Row) {
                row.shuffle(&mut random);
                meet(&row)?;
            }
        }
        formula.emit(this)?;
        Ok(self)
    }

    /// A solver that writes DRAT. It takes one call, with no assumptions.
    pub(crate) fn proving(size: Size, stop: &Stop, drat: &'a mut dyn Write) -> Result<Self> {
        let mut this = Self::new(size, stop, Effort::ToTheEnd)?;
        this.watch(Box::new(drat), ProofFormat::Drat);
        Ok(this)
    }

    fn watch(&mut self, out: Box<dyn Write + 'a>, format: ProofFormat) {
        let (stop, allowance) = (self.stop.clone(), self.allowance.clone());
        self.solver.write_proof(Watched { out, stop, allowance }, format);
    }

    /// Whether the clauses have a model in which the assumptions hold. They are for this call only.
    /// After an error, every further call fails too.
    ///
    /// # Errors
    /// After a stop, or once the effort is spent.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.stop.check()?;
        if self.broken {
            return Err(Stopped::GaveUp.into());
        }
        if let Effort::Budget(bytes) = self.effort {
            self.allowance.set(bytes);
        }
        // With DRAT on, even an empty `assume` panics.
        if !assumptions.is_empty() || self.has_assumed {
            self.solver.assume(assumptions);
        }
        self.has_assumed = !assumptions.is_empty();
        let answer = self.solver.solve();
        self.allowance.set(u64::MAX);
        self.broken = answer.is_err();
        answer.map_err(failure)
    }

    /// The true variables of the model that the last call found. Ask before adding anything.
    pub fn true_variables(&self) -> Vec<Var> {
        let model = self.solver.model().unwrap_or_default();
        model.into_iter().filter(|lit| lit.is_positive()).map(Lit::var).collect()
    }

    /// Assumptions of the last call that have no model together. They are not minimal, and can be
    /// wrong if variables were added after a call, so confirm what matters on a fresh solver.
    pub fn failed_assumptions(&self) -> Vec<Lit> {
        self.solver.failed_core().unwrap_or_default().to_vec()
    }

    pub(crate) fn close_proof(mut self) -> Result<()> {
        self.solver.close_proof().map_err(failure)
    }
}

fn failure(error: SolverError) -> Error {
    match error {
        SolverError::ProofIoError { cause } => cause.into(),
        other => Error::internal(other.to_string()),
    }
}

impl ClauseSink for Varisat<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::from_index(self.variables - 1, true)
    }

    fn clause(&mut self, literals: &[Lit]) {
        self.solver.add_clause(literals);
    }

    fn status(&mut self) -> io::Result<()> {
        self.stop.check().map_err(io::Error::other)
    }
}

impl Backend for Varisat<'_> {
    fn model(&mut self) -> Result<Option<Vec<Var>>> {
        Ok(self.solve(&[])?.then(|| self.true_variables()))
    }

    fn blame(&self, cause: String) -> Error {
        Error::internal(format!("varisat {cause}"))
    }
}
