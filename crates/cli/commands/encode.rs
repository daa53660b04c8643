use anyhow::Result;
use nq_sat_api::{EncodeOptions, Formula};

use crate::args::{AmoArg, PuzzleArgs};
use crate::session::{Exit, Session};

/// Write the puzzle as DIMACS CNF
///
/// Square (r, c) is variable (r - 1) * n + c, and helper variables follow. Givens and blocked
/// squares are unit clauses.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat encode 8 -o q8.cnf
  nq-sat encode 100 --amo sequential --break-symmetry
  nq-sat encode puzzle.txt --compact")]
pub(crate) struct Encode {
    /// The at-most-one encoding; auto is pairwise up to n = 30
    #[arg(long, value_name = "KIND", default_value = "auto", value_parser = AmoArg::parser())]
    amo: AmoArg,

    /// Number only the squares that are still open; decode then needs --cnf
    #[arg(long)]
    compact: bool,

    /// Drop some mirror images and rotations, and keep a solution of every class
    #[arg(long)]
    break_symmetry: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Encode {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let mut options = EncodeOptions::with_amo(self.amo.0);
        (options.compact, options.break_symmetry) = (self.compact, self.break_symmetry);
        Formula::new(&self.puzzle.load(session)?, options)?.write_dimacs(session.answer())?;
        Ok(Exit::Yes)
    }
}
