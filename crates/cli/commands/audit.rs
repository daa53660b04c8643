use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use nq_sat_api::audit;

use crate::args::{Report, WorkArgs, size};
use crate::session::{Exit, Session};
use crate::{input, message};

/// Find the mistake in someone else's n-queens CNF
///
/// Square (r, c) must be variable (r - 1) * n + c; higher variables are helpers. A CNF is sound if
/// every model is a solution, and complete if every solution is a model. Exit 1 means that it is
/// not both, and exit 3 that this could not be decided.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat audit homework.cnf -n 8
  python3 encoder.py 12 | nq-sat audit - -n 12 --format json")]
pub(crate) struct Audit {
    /// The formula, in DIMACS; - is standard input
    cnf: PathBuf,

    /// The size of the board
    #[arg(short, value_parser = size)]
    n: u32,

    /// For people or for programs
    #[arg(long, value_enum, default_value = "text")]
    format: Report,

    #[command(flatten)]
    work: WorkArgs,
}

impl Audit {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        // What was found before a stop is still reported.
        let settings = session.work().wait_for(self.work.settings(session)?);
        let report = audit(input::read(&self.cnf, session)?, self.n, &settings)?;
        report
            .warnings()
            .iter()
            .for_each(|warning| message::note(format_args!("warning: {warning}")));
        let mut out = session.answer();
        match self.format {
            Report::Text => {
                report.write_text(&out.style(), &mut out)?;
                if let Some(variables) = report.variables_of_another_size() {
                    let (n, squares) = (self.n, u64::from(self.n).pow(2));
                    writeln!(
                        out,
                        "The CNF has {variables} variables, and the board {squares} squares: is -n {n} right?"
                    )?;
                }
            }
            Report::Json => {
                writeln!(out, "{}", report.to_json())?;
                report.remark().into_iter().for_each(message::note);
            }
        }
        if let Some(why) = report.findings().stopped {
            message::note(format_args!("{why}; the audit is not finished"));
        }
        Ok(report.is_right().into())
    }
}
