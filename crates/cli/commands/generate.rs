use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use nq_sat_api::{format_to_store, generate};

use crate::args::{FormatArg, WorkArgs, print_puzzle, size};
use crate::message;
use crate::session::{Exit, Session};

/// Make a puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat generate 8 -o puzzle.txt
  nq-sat generate 12 --seed 7 --format svg -o puzzle.svg
  nq-sat generate 21 --kind diagonals --diagonals 19")]
pub(crate) struct Generate {
    /// The size of the board
    #[arg(value_name = "N", value_parser = size, required_unless_present = "n")]
    size: Option<u32>,

    /// N, as `audit` and `decode` take it
    #[arg(short, value_parser = size, conflicts_with = "size", hide_short_help = true)]
    n: Option<u32>,

    /// What kind of puzzle
    #[arg(long, value_enum, default_value = "unique")]
    kind: Kind,

    /// How many diagonals --kind diagonals blocks [default: 0.9 * N]
    #[arg(long, value_name = "M")]
    diagonals: Option<u32>,

    /// The same seed gives the same puzzle [default: a new one, named on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Givens with exactly one completion, none of them spare
    Unique,
    /// A hard benchmark with random diagonals blocked; it may have no solution
    Diagonals,
}

impl Generate {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let settings = self.work.settings(session)?;
        let n = self.size.or(self.n).context("give a board size N")?;
        self.format.for_size(n).check_size(n)?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        ensure!(
            self.kind == Kind::Diagonals || self.diagonals.is_none(),
            "--diagonals needs --kind diagonals"
        );
        if self.seed.is_none() {
            message::note(format_args!("seed {seed}"));
        }
        let kind = match self.kind {
            Kind::Unique => nq_sat_api::Kind::Unique,
            Kind::Diagonals => nq_sat_api::Kind::Diagonals(self.diagonals),
        };
        let puzzle = generate(n, kind, seed, &settings)?;
        print_puzzle(&puzzle, format_to_store(&puzzle, self.format.format)?, session)?;
        Ok(Exit::Yes)
    }
}
