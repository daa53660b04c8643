use std::path::PathBuf;

use anyhow::Result;
use clap::Arg;
use nq_sat_api::front::check_solve;
use nq_sat_api::proof::solve_with_proof_in;
use nq_sat_api::{SolveOptions, solve};

use crate::args::{ChanceArgs, EngineArgs, FormatArg, FormulaArgs, ProofArgs, PuzzleArgs, Takes};
use crate::session::{Exit, Session};

/// Print one solution
///
/// Exit 1 means that there is no solution.
#[derive(clap::Args)]
#[command(
    mut_args(for_beginners),
    after_help = "\
Examples:
  nq-sat solve 8
  nq-sat solve 8 --fix b4 --fix d5
  nq-sat solve puzzle.txt --format svg -o solved.svg
  nq-sat solve 8 --rules dominate",
    after_long_help = "\
Examples:
  nq-sat solve 8
  nq-sat solve puzzle.txt --format svg -o solved.svg
  nq-sat solve mine.cnf
  nq-sat solve 8 --rules dominate
  nq-sat solve map.txt --stars 2
  nq-sat solve 100 --engine anneal --seed 7 --stats
  nq-sat solve 1000000 -o million.txt
  nq-sat solve 8 --fix a8 --fix c7 --proof why"
)]
pub(crate) struct Solve {
    /// The lexicographically first solution; implies --engine search
    #[arg(long, hide_short_help = true)]
    first: bool,

    /// If there is no solution, write formula.cnf and proof.drat to DIR
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    proof_format: ProofArgs,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    chance: ChanceArgs,

    #[command(flatten)]
    formula: FormulaArgs,
}

/// This is the first help that anyone reads.
fn for_beginners(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "proof" | "stars" | "engine" | "solver" | "amo" | "stats" | "seed" => {
            arg.hide_short_help(true)
        }
        _ => arg,
    }
}

impl Solve {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        self.format.heed_extension(session)?;
        let mut settings = self.chance.add_to(self.engine.settings(session)?);
        let options = SolveOptions { first: self.first };
        check_solve(options, self.proof.is_some(), &settings)?;
        settings.start = self.puzzle.read_start(&self.chance, session)?;
        let instance = &*self
            .puzzle
            .load(Takes::One, Some((&self.formula, &settings)), session)?
            .remove(0)
            .instance;
        self.puzzle.note_base();
        let printer = self.format.printer(instance.puzzle(), session)?;
        let solution = match &self.proof {
            None => solve(instance, options, &settings)?,
            Some(directory) => {
                settings.proof_format = self.proof_format.proof_format;
                solve_with_proof_in(directory, session.files(), instance, options, &settings)?
            }
        };
        let Some(solution) = solution else {
            return self.format.found_none(instance, session);
        };
        session.answer().ends_with_its_reader();
        printer.print_all(&[solution], &mut session.answer())?;
        Ok(Exit::Yes)
    }
}
