//! The formula that a solver was given, as far as it is known.

use std::sync::Arc;

use nq_sat_board::Puzzle;
use nq_sat_decode::{Decoder, Model};
use nq_sat_encode::{Formula, Numbering, read_header};
use nq_sat_rules::{Board, Problem};
use nq_sat_run::{OwnFormula, Settings};

use crate::clauses::literal;
use crate::{Error, FormulaOptions, Input, Result, SizeFrom, read_formula};

/// Which variable is which square, and what puzzle the boards must solve.
#[derive(Clone, Debug)]
pub struct Numbered {
    pub(crate) decoder: Decoder<Problem>,
    pub(super) size: SizeFrom,
    pub(super) solved: Solved,
}

impl Numbered {
    /// The numbering that a formula's header states. The text must reach to the end of the header.
    ///
    /// # Errors
    /// If the header is missing or damaged.
    pub fn by_header(cnf: &Input) -> Result<Self> {
        let (problem, numbering) = read_header(&cnf.text)
            .map_err(|cause| Error::Header { input: cnf.name.clone(), cause })?;
        Ok(Self {
            decoder: Decoder::of(problem, numbering),
            size: SizeFrom::Header,
            solved: Solved::Unknown,
        })
    }

    /// The numbering of anyone's formula, with warnings about it. Ours may be in any language, and need
    /// reach only to the end of the header.
    ///
    /// # Errors
    /// If the header is damaged, and wherever [`read_formula`] fails.
    pub fn by_text(
        cnf: Input,
        options: &FormulaOptions,
        settings: &Settings,
    ) -> Result<(Self, Vec<String>)> {
        match Self::by_header(&cnf) {
            Ok(ours) if options.map.is_none() => {
                options.problem(&cnf.name, Some(ours.problem()))?;
                let solved = if cnf.is_whole { Solved::Text(cnf.into()) } else { Solved::Unknown };
                return Ok((Self { solved, ..ours }, Vec::new()));
            }
            Err(Error::Header { cause, input }) if !cause.is_missing() => {
                return Err(Error::Header { cause, input });
            }
            _ => {}
        }
        let read = read_formula(cnf, options, settings)?;
        Ok((Self::by_own(&read.formula), read.warnings))
    }

    /// The numbering of someone's own formula.
    pub fn by_own(own: &OwnFormula) -> Self {
        let numbered = Self::by_formula(own.problem().clone(), own.formula());
        Self { size: SizeFrom::Formula, solved: Solved::Own(own.clone()), ..numbered }
    }

    pub(crate) fn header(&self) -> (Problem, Numbering) {
        (self.problem().clone(), self.decoder.numbering().clone())
    }

    /// The numbering of this formula of the problem.
    pub fn by_formula(problem: Problem, formula: &Formula) -> Self {
        Self {
            decoder: Decoder::of(problem, formula.numbering().clone()),
            size: SizeFrom::Header,
            solved: Solved::Ours,
        }
    }

    /// The empty board of size n, with square (r, c), from 1, as variable (r − 1)·n + c.
    ///
    /// # Errors
    /// If n is no size, or has too many squares to number.
    pub fn plainly(n: u32) -> Result<Self> {
        let puzzle = Puzzle::empty(n)?;
        let numbering = Numbering::new(&puzzle, false)?;
        Ok(Self {
            decoder: Decoder::of(puzzle.into(), numbering),
            size: SizeFrom::Caller(n),
            solved: Solved::Unknown,
        })
    }

    /// The puzzle.
    pub fn problem(&self) -> &Problem {
        self.decoder.problem()
    }

    /// The verified board of a model in DIMACS literals. A variable that it leaves out is false.
    ///
    /// # Errors
    /// If the literals are no model, or the board is no solution.
    pub fn board(&self, model: &[i64]) -> Result<Board<'static>> {
        let model = model.strip_suffix(&[0]).unwrap_or(model).iter();
        let literals = model.map(|&number| literal(number, || "the model".into()));
        Model::of(literals.collect::<Result<_>>()?)
            .and_then(|model| self.decoder.read(&model))
            .map_err(Error::Literals)
    }

    pub(super) fn by_model(model: &Model, answer: &Input) -> Result<Self> {
        let n =
            model.board_size().ok_or_else(|| Error::UnknownSize { input: answer.name.clone() })?;
        Ok(Self { size: SizeFrom::Model(n), ..Self::plainly(n)? })
    }
}

/// What the solver has solved.
#[derive(Clone, Debug)]
pub(super) enum Solved {
    /// Anything in this numbering.
    Unknown,
    /// Our own formula of the puzzle.
    Ours,
    /// A text with our header, to which someone may have added.
    Text(Arc<Input>),
    /// Someone's own clauses.
    Own(OwnFormula),
}
