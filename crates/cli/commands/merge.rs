use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use nq_sat_api::{Error, Merged, in_ranges, merge};

use crate::message;
use crate::session::{Exit, Session};

/// Add up the shards of a count
///
/// Prints the count only if every piece is there. Otherwise it exits 3, and names the missing
/// shards as sbatch --array takes them. A piece that appears twice counts once.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat merge journals/*.journal")]
pub(crate) struct Merge {
    /// Files that count --journal wrote; - is standard input
    #[arg(required = true, value_name = "JOURNAL")]
    journals: Vec<PathBuf>,
}

impl Merge {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        for journal in &mut self.journals {
            session.answer().protect(journal)?;
            if *journal == *"-" {
                *journal = "/dev/stdin".into();
            }
        }
        match merge(&self.journals).map_err(Error::from)? {
            Merged::Complete(total) => {
                writeln!(session.answer(), "{total}")?;
                return Ok(Exit::Yes);
            }
            Merged::Empty => message::note("every journal is empty; the count is unknown"),
            Merged::Incomplete { at_least, missing, shards } => {
                message::note(format_args!("the count is unknown, and at least {at_least}"));
                let array = in_ranges(&missing);
                message::note(format_args!("missing shards of {shards}: --array={array}"));
                if shards == 1 {
                    message::note("run the same `count` again, and it goes on from its journal");
                }
            }
        }
        Ok(Exit::Unknown)
    }
}
