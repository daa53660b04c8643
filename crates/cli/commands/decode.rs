use std::path::PathBuf;

use anyhow::{Result, ensure};
use nq_sat_api::options::check_decode;
use nq_sat_api::{Decoded, Numbered, decode};

use crate::args::{FormatArg, size};
use crate::session::{Exit, Session};
use crate::{input, message};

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
  picosat --all mine.cnf | nq-sat decode -n 6 --format list")]
pub(crate) struct Decode {
    /// The solver's output; - is standard input
    #[arg(default_value = "-")]
    model: PathBuf,

    /// The file that encode wrote, in any format, for its puzzle and its numbering
    #[arg(long, value_name = "FILE")]
    cnf: Option<PathBuf>,

    /// The size of the board, with square (r, c) as variable (r - 1) * n + c
    #[arg(short, value_parser = size)]
    n: Option<u32>,

    #[command(flatten)]
    format: FormatArg,
}

impl Decode {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let numbered = self.numbered(session)?;
        let problem = numbered.as_ref().map(Numbered::problem);
        let n = problem.map_or(1, |problem| problem.shape().longer_side());
        self.format.for_size(n).check_size(n)?;
        let answer = input::read(&self.model, session)?;
        match decode(&answer, numbered.as_ref())? {
            Decoded::Boards { problem, solutions } => {
                let printer = self.format.printer(&problem, session)?;
                printer.print_all(&solutions, &mut session.answer())?;
                Ok(Exit::Yes)
            }
            Decoded::Unsat { is_suspect } => {
                let exit = self.format.no_solution(problem, session)?;
                if is_suspect {
                    message::note(format_args!(
                        "the empty {n}x{n} board has solutions, so unless squares were fixed or \
                         blocked, the CNF is wrong; try `nq-sat audit CNF -n {n}`"
                    ));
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
        check_decode(self.cnf.is_some(), self.n.is_some())?;
        let Some(path) = &self.cnf else { return Ok(self.n.map(Numbered::plainly).transpose()?) };
        ensure!(path != "-" || self.model != *"-", "MODEL and --cnf cannot both be standard input");
        Ok(Some(Numbered::by_header(&input::read_header(path, session)?)?))
    }
}
