//! Flags that ask for a proof.

use std::path::Path;

use nq_sat_api::{Certificate, ProofFormat, Settings};

use super::values::one_of;
use crate::message;

/// It goes with the command's own `--proof`.
#[derive(clap::Args)]
pub(crate) struct ProofArgs {
    /// With lrat the proof is proof.lrat, for verified checkers [default: drat]
    #[arg(long, value_name = "FORMAT", requires = "proof", value_parser = one_of(ProofFormat::NAMED.iter().copied()), hide_short_help = true)]
    proof_format: Option<ProofFormat>,
}

impl ProofArgs {
    /// Gives the names of the solutions, the formula and the proof.
    pub(crate) fn add_to(&self, settings: &mut Settings) -> [&'static str; 3] {
        settings.proof_format = self.proof_format.unwrap_or_default();
        Certificate::files(settings.proof_format)
    }
}

/// Names the files of a proof's directory that this run has not written.
pub(crate) fn note_old_proofs(directory: &Path, new: &[&str]) {
    let all = Certificate::FILES.into_iter().chain([ProofFormat::Lrat.file()]);
    for old in all.filter(|name| !new.contains(name)).map(|name| directory.join(name)) {
        if old.is_file() {
            message::note(format_args!("{} is from an earlier run", old.display()));
        }
    }
}
