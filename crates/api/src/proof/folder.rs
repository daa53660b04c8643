//! A proof as files in a directory. It takes the place of an earlier proof, and of nothing else.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use nq_sat_board::Solution;
use nq_sat_formats::{ReadOptions, read_problem};
use nq_sat_run::{Error, Instance, PROOF_NAMES, Result, Settings, SolveOptions, solve_with_proof};

use super::certificate::{Certificate, certify_count};
use crate::front::Files;

const FORMULA: &str = "formula.cnf";
const SOLUTIONS: &str = "solutions.txt";

/// A solution, if there is one. If there is none, `directory` gets `formula.cnf` and a proof that it has no model.
///
/// # Errors
/// Before any work, if that would replace anything but an earlier proof, and wherever [`solve_with_proof`] fails.
pub fn solve_with_proof_in(
    directory: &Path,
    files: &Files,
    instance: &dyn Instance,
    options: SolveOptions,
    settings: &Settings,
) -> Result<Option<Solution>> {
    let mut folder = Folder::open(directory, files, settings, false)?;
    let solution =
        solve_with_proof(instance, options, settings, &mut folder.cnf, &mut folder.proof)?;
    if solution.is_none() {
        folder.keep(settings)?;
    } else if earlier_proof(directory)?.is_empty() {
        settings.monitor.warn("there is a solution, so no proof was written");
    } else {
        settings.monitor.warn(format!(
            "there is a solution, so no proof was written; the one in {} is of an earlier run",
            directory.display()
        ));
    }
    Ok(solution)
}

/// Counts the solutions. `directory` gets them as `solutions.txt`, with `formula.cnf` and a proof that there is no other.
///
/// # Errors
/// Before any work, if that would replace anything but an earlier proof, and wherever [`certify_count`] fails.
pub fn certify_count_in(
    directory: &Path,
    files: &Files,
    instance: &dyn Instance,
    settings: &Settings,
) -> Result<u128> {
    let mut folder = Folder::open(directory, files, settings, true)?;
    let solutions = &mut files.create(&directory.join(SOLUTIONS))?;
    let certificate = Certificate { solutions, cnf: &mut folder.cnf, drat: &mut folder.proof };
    let total = certify_count(instance, settings, certificate)?;
    folder.keep(settings)?;
    Ok(total)
}

struct Folder<'a> {
    directory: &'a Path,
    files: &'a Files,
    cnf: File,
    proof: File,
    proof_name: &'static str,
}

impl<'a> Folder<'a> {
    fn open(
        directory: &'a Path,
        files: &'a Files,
        settings: &Settings,
        has_solutions: bool,
    ) -> Result<Self> {
        files.create_directory(directory)?;
        let proof_name = settings.proof_format.unwrap_or_default().file();
        // The parts that this proof lacks are removed, so they must be no inputs either.
        let others = PROOF_NAMES.into_iter().filter(|&name| name != proof_name);
        for name in others.chain((!has_solutions).then_some(SOLUTIONS)) {
            files.add_output(&directory.join(name))?;
        }
        earlier_proof(directory)?;
        let cnf = files.create(&directory.join(FORMULA))?;
        let proof = files.create(&directory.join(proof_name))?;
        Ok(Self { directory, files, cnf, proof, proof_name })
    }

    fn keep(self, settings: &Settings) -> Result<()> {
        let Self { directory, files, proof_name, .. } = self;
        // Only now is it known in which format an outside solver writes.
        let true_name = settings.monitor.outside_proof().unwrap_or(proof_name);
        if true_name != proof_name {
            let path = directory.join(true_name);
            settings.monitor.warn(format!(
                "the solver's proof is not DRAT, so it is saved as {}",
                path.display()
            ));
        }
        let names = [(FORMULA, FORMULA), (proof_name, true_name), (SOLUTIONS, SOLUTIONS)];
        let new = names.map(|(staged, kept)| (directory.join(staged), directory.join(kept)));
        files.keep_all(&new, &earlier_proof(directory)?)
    }
}

/// All the files of the proof that a directory has, which is a formula beside a proof of it.
fn earlier_proof(directory: &Path) -> Result<Vec<PathBuf>> {
    let has = |name: &str| fs::symlink_metadata(directory.join(name)).is_ok();
    let is_a_proof = has(FORMULA) && PROOF_NAMES.into_iter().any(has);
    let mut parts = Vec::new();
    for name in PROOF_NAMES.into_iter().chain([SOLUTIONS, FORMULA]).filter(|name| has(name)) {
        let path = directory.join(name);
        let is_plain_file = path.is_file() && !path.is_symlink();
        if !is_a_proof || !is_plain_file || (name == SOLUTIONS && !is_of_formula(&path, directory))
        {
            return Err(Error::refused(format!(
                "{} is not part of an earlier proof, so a proof does not replace it; move it away, or choose another directory",
                path.display()
            )));
        }
        parts.push(path);
    }
    Ok(parts)
}

/// Whether the formula ends in a clause that blocks a board such as the last of this listing. Many a
/// file has that name, and only the proof of a count has one.
fn is_of_formula(listing: &Path, directory: &Path) -> bool {
    let last_line = |path: &Path| BufReader::new(File::open(path).ok()?).lines().last()?.ok();
    let Some(board) = last_line(listing) else {
        return fs::metadata(listing).is_ok_and(|file| file.len() == 0);
    };
    let board = read_problem(&board, &ReadOptions::default()).ok();
    let clause = last_line(&directory.join(FORMULA)).unwrap_or_default();
    board.is_some_and(|board| board.value.givens().len() == clause.matches('-').count())
}
