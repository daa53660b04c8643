//! Flags that ask for a proof.

use nq_sat_api::proof::ProofFormat;

use super::values::one_of;

/// It goes with the command's own `--proof`.
#[derive(clap::Args)]
pub(crate) struct ProofArgs {
    /// The format of the proof; lrat writes proof.lrat, which verified checkers take [default: drat, or what a --solver writes]
    #[arg(long, value_name = "FORMAT", requires = "proof", value_parser = one_of(ProofFormat::NAMED.iter().copied()), hide_short_help = true)]
    pub(crate) proof_format: Option<ProofFormat>,
}
