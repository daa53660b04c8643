use std::path::PathBuf;

use anyhow::{Result, ensure};
use nq_sat_api::board::Shape;
use nq_sat_api::decode::{Decoded, Numbered};
use nq_sat_api::{ReadOptions, decode};

use crate::args::{FormatArg, FormulaArgs, RulesArgs, shape};
use crate::session::{Exit, Session};
use crate::{input, message};

const NEEDS_CNF: &str = "other rules, a rectangle, --map and --puzzle need --cnf FILE";

/// Turn any solver's answer back into verified boards
///
/// Reads MiniSat's result file, the competitions' s and v lines and SMT-LIB models, one or many, and
/// prints each distinct board once. Without --cnf or -n, the rules are the classic ones, and a model
/// must list exactly n * n variables.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minisat q8.cnf q8.out; nq-sat decode q8.out
  cadical puzzle.cnf | nq-sat decode --cnf puzzle.cnf
  z3 puzzle.smt2 | nq-sat decode --cnf puzzle.smt2
  picosat --all mine.cnf | nq-sat decode --cnf mine.cnf --format list")]
pub(crate) struct Decode {
    /// The solver's output; - is standard input
    #[arg(default_value = "-")]
    model: PathBuf,

    /// The formula that was solved, which gives the puzzle and the layout: any DIMACS CNF, or any file that encode wrote
    #[arg(long, value_name = "FILE")]
    cnf: Option<PathBuf>,

    /// The size of the board; without --cnf, square (r, c) is variable (r - 1) * n + c
    #[arg(short, value_parser = shape)]
    n: Option<Shape>,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    formula: FormulaArgs,
}

impl Decode {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        self.format.heed_extension(session)?;
        let numbered = self.numbered(session)?;
        let puzzle = numbered.as_ref().map(Numbered::puzzle);
        let n = puzzle.map_or(1, |puzzle| puzzle.shape().longer_side());
        self.format.for_size(n).check_size(n)?;
        let answer = input::read(&self.model, session)?;
        match decode(&answer, numbered.as_ref(), &session.work().settings())? {
            Decoded::Boards { puzzle, solutions, is_answer, note } => {
                note.iter().for_each(message::note);
                let printer = self.format.printer(&puzzle, session)?;
                printer.print_all(&solutions, &mut session.answer())?;
                session.answer().has_finished("boards");
                Ok(if is_answer { Exit::Yes } else { Exit::Unknown })
            }
            Decoded::Unsat { verdict, is_suspect } => {
                let exit = self.format.no_solution(puzzle, verdict, session)?;
                if is_suspect {
                    message::note(
                        "the puzzle has a solution, so unless rules or squares were added, the \
                         formula is wrong; `nq-sat audit` finds the mistake",
                    );
                }
                Ok(exit)
            }
            Decoded::Silent => {
                let name = answer.name();
                message::note(format_args!(
                    "{name}: the log has no verdict; the answer is unknown"
                ));
                Ok(Exit::Unknown)
            }
        }
    }

    fn numbered(&self, session: &Session) -> Result<Option<Numbered>> {
        let Some(path) = &self.cnf else {
            let side = self.n.and_then(Shape::side);
            let is_plain = self.rules.are_unset() && self.formula.are_unset();
            ensure!(is_plain && side.is_some() == self.n.is_some(), NEEDS_CNF);
            return Ok(side.map(Numbered::plainly).transpose()?);
        };
        ensure!(path != "-" || self.model != *"-", "MODEL and --cnf cannot both be standard input");
        let mut terms = self.rules.add_to(ReadOptions::default());
        terms.shape = self.n;
        let options = self.formula.options(terms, self.rules.marks(), session)?;
        let cnf = match options.map {
            Some(_) => input::read(path, session)?,
            None => input::read_header_or_formula(path, session)?,
        };
        let (numbered, warnings) = Numbered::by_text(cnf, &options, &session.work().settings())?;
        warnings.iter().for_each(message::warning);
        Ok(Some(numbered))
    }
}
