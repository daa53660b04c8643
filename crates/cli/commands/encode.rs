use anyhow::Result;
use nq_sat_api::{EncodeOptions, Formula, Projection};

use crate::args::{AmoArg, PuzzleArgs, one_of};
use crate::message;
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
    /// The at-most-one encoding; auto is pairwise up to n = 30, then commander
    #[arg(long, value_name = "KIND", default_value = "auto", value_parser = AmoArg::parser())]
    amo: AmoArg,

    /// Number only the squares that are still open; decode then needs --cnf
    #[arg(long)]
    compact: bool,

    /// Drop some mirror images and rotations, and keep a solution of every class
    #[arg(long)]
    break_symmetry: bool,

    /// Which lines name the squares for model counters: `c ind`, `c p show`, both or none
    /// [default: show; both where --amo gives a board several models]
    #[arg(long, value_name = "LINES", value_parser = one_of(Projection::NAMED.iter().copied()))]
    projection: Option<Projection>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Encode {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let mut options = EncodeOptions::with_amo(self.amo.0);
        (options.compact, options.break_symmetry) = (self.compact, self.break_symmetry);
        options.projection = self.projection;
        let formula = Formula::new(&self.puzzle.load(session)?, options)?;
        if self.projection.is_none() && !formula.has_one_model_a_board() {
            let lines = match formula.projection() {
                Projection::Both => {
                    "both `c ind` and `c p show`, which CryptoMiniSat from 5.12 and Ganak refuse"
                }
                _ => "`c p show`, which CryptoMiniSat up to 5.11 does not read",
            };
            message::note(format_args!(
                "under {} a board has several models, so the formula has {lines}; choose with --projection",
                formula.amo()
            ));
        }
        formula.write_dimacs(session.answer())?;
        Ok(Exit::Yes)
    }
}
