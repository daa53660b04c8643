use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::session::{Exit, Session};

/// Print shell completions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(nq-sat completions bash)
  nq-sat completions fish -o ~/.config/fish/completions/nq-sat.fish")]
pub(crate) struct Completions {
    /// The shell to print completions for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut whole: clap::Command, session: &Session) -> Result<Exit> {
        session.answer().is_valid_as(&[])?;
        // Into memory first, since the generator panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut whole, "nq-sat", &mut script);
        session.answer().write_all(&script)?;
        Ok(Exit::Yes)
    }
}
