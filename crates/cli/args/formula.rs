//! Flags that say what someone's formula is about.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use nq_sat_api::own::FormulaOptions;
use nq_sat_api::read::Marks;
use nq_sat_api::{ReadOptions, read_problem};

use crate::session::Session;
use crate::{input, message};

#[derive(Args, Clone)]
#[command(next_help_heading = "A formula of your own")]
pub(crate) struct FormulaArgs {
    /// Which variables mean a queen on each square: a file of n rows of n cells such as 17 or -1&2&-3, or the word plain for variable (row - 1) * n + column
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) map: Option<PathBuf>,

    /// The givens, blocked squares or regions that the formula encodes, if encode did not write it
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    puzzle: Option<PathBuf>,

    #[arg(skip)]
    pub(crate) names_squares: bool,
}

impl FormulaArgs {
    pub(crate) fn are_unset(&self) -> bool {
        self.map.is_none() && self.puzzle.is_none()
    }

    pub(crate) fn options(
        &self,
        terms: ReadOptions,
        marks: Marks,
        session: &Session,
    ) -> Result<FormulaOptions> {
        let mut puzzle = None;
        if let Some(path) = &self.puzzle {
            let read = read_problem(&input::read_puzzle(path, session)?, &terms)?;
            read.notes.iter().for_each(message::note);
            puzzle = Some(read.value);
        }
        let map = self.map.as_ref().map(|path| input::read_map(path, session)).transpose()?;
        Ok(FormulaOptions { terms, puzzle, map, marks, names_squares: self.names_squares })
    }
}
