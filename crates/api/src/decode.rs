//! From a solver's answer to verified boards.

use std::collections::HashSet;

use nq_sat_board::{Puzzle, Stopped};
use nq_sat_decode::{Answer, Decoder, Model, Transcript};
use nq_sat_encode::{Formula, Numbering, read_header};
use nq_sat_rules::{Board, Problem};
use nq_sat_run::{OwnFormula, Settings};

use crate::clauses::literal;
use crate::{Error, FormulaOptions, Input, Result, SizeFrom, counted, read_formula};

/// Which variable is which square, and what puzzle the boards must solve.
#[derive(Clone, Debug)]
pub struct Numbered {
    pub(crate) decoder: Decoder<Problem>,
    size: SizeFrom,
}

impl Numbered {
    /// The numbering that a formula's header states. The text must reach to the end of the header.
    ///
    /// # Errors
    /// If the header is missing or damaged.
    pub fn by_header(cnf: &Input) -> Result<Self> {
        let (problem, numbering) = read_header(&cnf.text)
            .map_err(|cause| Error::Header { input: cnf.name.clone(), cause })?;
        Ok(Self { decoder: Decoder::of(problem, numbering), size: SizeFrom::Header })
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
                return Ok((ours, Vec::new()));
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
        Self { size: SizeFrom::Formula, ..Self::by_formula(own.problem().clone(), own.formula()) }
    }

    /// Whether it was found in someone's own formula, which may have no model though the puzzle has.
    pub fn is_of_own_formula(&self) -> bool {
        self.size == SizeFrom::Formula
    }

    pub(crate) fn header(&self) -> (Problem, Numbering) {
        (self.problem().clone(), self.decoder.numbering().clone())
    }

    /// The numbering of this formula of the problem.
    pub fn by_formula(problem: Problem, formula: &Formula) -> Self {
        Self { decoder: Decoder::of(problem, formula.numbering().clone()), size: SizeFrom::Header }
    }

    /// The empty board of size n, with square (r, c), from 1, as variable (r − 1)·n + c.
    ///
    /// # Errors
    /// If n is no size, or has too many squares to number.
    pub fn plainly(n: u32) -> Result<Self> {
        let puzzle = Puzzle::empty(n)?;
        let numbering = Numbering::new(&puzzle, false)?;
        Ok(Self { decoder: Decoder::of(puzzle.into(), numbering), size: SizeFrom::Caller(n) })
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

    fn by_model(model: &Model, answer: &Input) -> Result<Self> {
        let n =
            model.board_size().ok_or_else(|| Error::UnknownSize { input: answer.name.clone() })?;
        Ok(Self { size: SizeFrom::Model(n), ..Self::plainly(n)? })
    }
}

/// What a solver's answer comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoded {
    /// It has models.
    Boards {
        /// The puzzle that they solve.
        problem: Problem,
        /// The distinct boards, in the order of the models.
        solutions: Vec<Board<'static>>,
    },
    /// It says that there is no model.
    Unsat {
        /// Whether it is about an empty board that has solutions. The formula is then wrong, unless
        /// its author fixed or blocked squares.
        is_suspect: bool,
    },
    /// It is a log without a verdict.
    Silent,
}

/// Decodes and verifies every model. Without `numbered`, a model must list exactly n² variables.
///
/// # Errors
/// If the text is no answer, the size unknown, or a model no solution. A solver that gave up is
/// [`Stopped::GaveUp`], unless its models are solutions.
pub fn decode(answer: &Input, numbered: Option<&Numbered>) -> Result<Decoded> {
    Ok(decode_with_note(answer, numbered)?.0)
}

/// The same, with a note if the solver has cut its listing off, or was to find the fewest queens.
///
/// # Errors
/// As [`decode`].
pub fn decode_with_note(
    answer: &Input,
    numbered: Option<&Numbered>,
) -> Result<(Decoded, Option<String>)> {
    let name = &answer.name;
    let said = Answer::parse(&answer.text)
        .map_err(|cause| Error::Answer { input: name.clone(), cause })?;
    match decoded(said.transcript, answer, numbered) {
        Err(Error::Model { .. } | Error::UnknownSize { .. }) if said.gave_up => {
            Err(Stopped::GaveUp.into())
        }
        Ok(Decoded::Boards { problem, solutions }) if problem.queens().is_none() => {
            let sizes = solutions.iter().map(|board| board.queens().count() as u32);
            let (least, most) = (sizes.clone().min(), sizes.max());
            let fewest = counted(least.unwrap_or(0), "queen");
            let note = if said.is_optimal {
                format!("{name}: the solver says that it takes {fewest} and no fewer")
            } else {
                format!("{name}: the solver does not say that {fewest} cannot be beaten")
            };
            // A puzzle without a number of queens is drawn as one of the fewest.
            let problem = match problem.variant().filter(|_| least == most) {
                Some(variant) => variant.edited(|setup| setup.queens = least)?.into(),
                None => problem,
            };
            Ok((Decoded::Boards { problem, solutions }, Some(note)))
        }
        other => {
            let note = format!(
                "{name}: the solver ended its listing early, so there may be more solutions"
            );
            Ok((other?, said.is_cut_off.then_some(note)))
        }
    }
}

fn decoded(transcript: Transcript, answer: &Input, numbered: Option<&Numbered>) -> Result<Decoded> {
    let input = || answer.name.clone();
    let models = match transcript {
        Transcript::Models(models) => models,
        Transcript::Unsat => {
            let foreign = numbered.filter(|numbered| numbered.size != SizeFrom::Header);
            let is_suspect = foreign.and_then(|it| it.problem().classic()).is_some_and(|puzzle| {
                puzzle.n() >= 4 && puzzle.givens().is_empty() && puzzle.blocked().is_empty()
            });
            return Ok(Decoded::Unsat { is_suspect });
        }
        Transcript::GaveUp => return Err(Stopped::GaveUp.into()),
        Transcript::Silent => return Ok(Decoded::Silent),
    };
    let Numbered { decoder, size } = match numbered {
        Some(numbered) => numbered,
        None => &Numbered::by_model(&models[0], answer)?,
    };
    let board = |model: &Model| {
        decoder.read(model).map_err(|cause| Error::Model { input: input(), cause, size: *size })
    };
    let mut solutions = models.iter().map(board).collect::<Result<Vec<_>>>()?;
    let mut seen = HashSet::new();
    solutions.retain(|solution| seen.insert(solution.clone()));
    Ok(Decoded::Boards { problem: decoder.problem().clone(), solutions })
}
