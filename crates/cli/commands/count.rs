use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use nq_sat_api::options::check_count;
use nq_sat_api::{Certificate, CountOptions, Device, Need, Pieces, Shard, certify_count, count};

use crate::args::{
    EngineArgs, FormulaArgs, Loaded, ProofArgs, PuzzleArgs, for_job, note_old_proofs,
};
use crate::session::{Exit, Partial, Session};
use crate::{batch, message};

/// Print the number of solutions
///
/// Exit 0 means that the number is exact, even if it is 0. A run that is stopped prints a lower
/// bound on standard error only, and exits 3. A FILE of several puzzles gets a line for each.
#[derive(clap::Args)]
#[command(
    mut_args(for_job(Need::Count)),
    after_help = "\
Examples:
  nq-sat count 16
  nq-sat encode 8 | cat - my-clauses | nq-sat count -
  nq-sat count 8 --fundamental
  nq-sat count 13 --rules torus
  nq-sat count 8 --proof certificate
  nq-sat count 23 --shard 3/64 --journal 3.journal
  nq-sat count 24 --device gpu"
)]
pub(crate) struct Count {
    /// Count classes under the symmetries that the puzzle has
    #[arg(long)]
    fundamental: bool,

    /// Write solutions.txt, formula.cnf and proof.drat to DIR; implies --engine sat
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    proof_format: ProofArgs,

    /// Count part I of K; the K shares add up to the count
    #[arg(long, value_name = "I/K", help_heading = "Long counts")]
    shard: Option<Shard>,

    /// Record finished work in FILE, and go on from what it holds
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    journal: Option<PathBuf>,

    /// What counts: cpu, gpu, or gpu:K for card K from 0; a GPU needs a build with --features gpu
    #[arg(long, default_value = "cpu", help_heading = "Long counts")]
    device: Device,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    formula: FormulaArgs,
}

impl Count {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let mut options = CountOptions::default();
        (options.fundamental, options.shard, options.journal, options.device) =
            (self.fundamental, self.shard, self.journal, self.device);
        check_count(&options, self.proof.is_some())?;
        let mut settings = self.engine.settings(session)?;
        let mut puzzles = self.puzzle.load_batch(Some(&self.formula), &settings, session)?;
        if puzzles.len() > 1 {
            let has_files = options.journal.is_some() || self.proof.is_some();
            ensure!(
                !has_files,
                "--journal and --proof are for one puzzle, and FILE has {}",
                puzzles.len()
            );
            let settings = session.work().interruptible(settings);
            let counted = |puzzle: &Loaded| {
                writeln!(
                    session.answer(),
                    "{}",
                    count(&puzzle.problem, &options, &settings)?.exact()?
                )?;
                Ok(Exit::Yes)
            };
            return batch::answer_each(&puzzles, session, counted, |word, _| word.into());
        }
        let Loaded { problem: puzzle, formula, .. } = puzzles.remove(0);
        settings.formula = formula;
        session.work().will_show(Partial::LowerBound);
        if let Some(journal) = &options.journal {
            ensure!(journal != "-", "a journal must be a file");
            session.answer().protect(journal)?;
        }
        let total = match &self.proof {
            Some(directory) => {
                let names = self.proof_format.add_to(&mut settings);
                let [solutions, cnf, drat] = &mut session.files_in(directory, names)?;
                let total =
                    certify_count(&puzzle, &settings, Certificate { solutions, cnf, drat })?;
                session.keep_files()?;
                note_old_proofs(directory, &names);
                total
            }
            None => count(&puzzle, &options, &settings)?.exact()?,
        };
        if let Some((shard, Pieces { own: 0, all, .. })) = self.shard.zip(settings.monitor.pieces())
        {
            message::note(format_args!(
                "shard {shard} has no pieces, so its share is 0; the whole count has only {all}"
            ));
        }
        writeln!(session.answer(), "{total}")?;
        Ok(Exit::Yes)
    }
}
