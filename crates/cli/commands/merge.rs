use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use nq_sat_api::count::{Merged, merge_from};
use nq_sat_api::front::in_ranges;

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
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        session.answer().is_valid_as(&["json", "csv"])?;
        for journal in &self.journals {
            session.add_input(journal)?;
        }
        let open = |path: &Path| -> io::Result<Box<dyn Read>> {
            if path == "-" { Ok(Box::new(io::stdin())) } else { Ok(Box::new(File::open(path)?)) }
        };
        match merge_from(&self.journals, open)? {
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
