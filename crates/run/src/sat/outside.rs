//! An outside solver as a backend: each call writes the clauses so far to a file and runs it anew.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};

use nq_sat_board::{Stop, Stopped, ensure_memory};
use nq_sat_decode::Transcript;
use nq_sat_encode::{ClauseList, ClauseSink, DimacsWriter, Formula, Lit, Size, Var};
use tempfile::TempDir;

use super::backend::Backend;
use super::keeper::Keeper;
use super::{SolverCommand, command, statistics};
use crate::proof::ProofKind;
use crate::{Cause, Error, Monitor, ProofFormat, Result};

/// A solver with a result file prints its figures last.
const STATISTICS_BYTES: u64 = 1 << 16;
const PROOF_START_BYTES: u64 = 1 << 22;
const STDERR_BYTES: u64 = 2_000;
const STDERR_LINES: usize = 10;

pub(super) struct Outside {
    command: SolverCommand,
    stop: Stop,
    monitor: Monitor,
    clauses: DimacsWriter<File>,
    size: Size,
    /// The clauses that no verifier knows: someone's own, and those since the first call. A model that
    /// ignores one would list a board twice, or one that the formula forbids.
    checked: Option<ClauseList>,
    is_own: bool,
    /// A system without a shell has none. It goes first, since Windows removes no file that is in use.
    keeper: Option<Keeper>,
    dir: TempDir,
}

impl Outside {
    pub(super) fn new(
        command: &SolverCommand,
        formula: &Formula,
        stop: &Stop,
        monitor: &Monitor,
    ) -> Result<Self> {
        let dir = tempfile::Builder::new().prefix("nq-sat-").tempdir()?;
        let keeper = Keeper::new(dir.path()).ok();
        let clauses = DimacsWriter::new(File::create(dir.path().join("clauses"))?);
        let (command, stop, monitor) = (command.clone(), stop.clone(), monitor.clone());
        let (size, is_own) = (Size::default(), formula.list().is_some());
        let checked = is_own.then(ClauseList::default);
        Ok(Self { command, stop, monitor, clauses, size, checked, is_own, keeper, dir })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// The `p` line cannot be written ahead and patched: some solvers refuse a padded one.
    fn write_formula(&mut self) -> io::Result<PathBuf> {
        self.clauses.flush()?;
        let path = self.path("formula.cnf");
        let mut formula = File::create(&path)?;
        writeln!(formula, "p cnf {} {}", self.size.variables, self.size.clauses)?;
        let mut clauses = File::open(self.path("clauses"))?;
        while io::copy(&mut (&mut clauses).take(1 << 24), &mut formula)? > 0 {
            self.status()?;
        }
        Ok(path)
    }

    /// Runs the solver, and returns how it ended and what it answered.
    fn run(&mut self) -> Result<(ExitStatus, String)> {
        let formula = self.write_formula()?;
        let mut command = self.command.command(&formula, &self.path("result"), &self.path("proof"));
        command
            .stdin(Stdio::null())
            .stdout(File::create(self.path("stdout"))?)
            .stderr(File::create(self.path("stderr"))?);
        // Emptied first, since MiniSat leaves the old result there when it fails.
        File::create(self.path("result"))?;
        let status = command::run(&mut command, self.keeper.as_ref(), &self.stop, &self.monitor);
        let status = status.map_err(|error| match error.into() {
            Error::Io(error) => {
                let message = format!("solver `{}` could not be run: {error}", self.command);
                Error::Failed(Cause::NoSolver(self.command.to_string()), message)
            }
            stopped => stopped,
        })?;
        self.stop.check()?;
        let length = |name| fs::metadata(self.path(name)).map(|file| file.len());
        let name = if length("result")? > 0 { "result" } else { "stdout" };
        ensure_memory(2 * length(name)?, "the solver's output")?;
        let answer = String::from_utf8_lossy(&fs::read(self.path(name))?).into_owned();
        let log = if name == "stdout" {
            &answer
        } else {
            &command::tail(&self.path("stdout"), STATISTICS_BYTES)?
        };
        statistics::read(log).for_each(|(figure, number)| self.monitor.add(figure, number));
        Ok((status, answer))
    }

    /// Hands on what the solver wrote in its last call. Only its start is looked at, for its format.
    pub(super) fn copy_proof(
        &self,
        wanted: Option<ProofFormat>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (mut start, file) = (Vec::new(), File::open(self.path("proof")));
        let mut file = file.map_err(|_| self.blame("wrote no proof".into()))?;
        (&mut file).take(PROOF_START_BYTES).read_to_end(&mut start)?;
        if start.is_empty() {
            return Err(self.blame("wrote no proof".into()));
        }
        let kind = ProofKind::of(&start).filter(|kind| wanted.is_none_or(|format| kind.is(format)));
        let Some(kind) = kind else {
            let expected = match wanted {
                Some(ProofFormat::Drat) => "DRAT",
                Some(ProofFormat::Lrat) => "LRAT as text",
                None => "DRAT, LRAT or FRAT",
            };
            return Err(self.blame(format!("wrote a proof that is not {expected}")));
        };
        self.monitor.set_outside_proof(kind.file());
        out.write_all(&start)?;
        while io::copy(&mut (&mut file).take(1 << 24), out)? > 0 {
            self.stop.check()?;
        }
        Ok(())
    }

    fn stderr_tail(&self) -> io::Result<String> {
        let text = command::tail(&self.path("stderr"), STDERR_BYTES)?;
        let lines: Vec<_> = text.trim().lines().collect();
        Ok(lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n"))
    }
}

impl ClauseSink for Outside {
    fn new_variable(&mut self) -> Lit {
        self.size.variables += 1;
        self.clauses.new_variable()
    }

    fn clause(&mut self, literals: &[Lit]) {
        self.size.clauses += 1;
        self.clauses.clause(literals);
        if let Some(checked) = &mut self.checked {
            checked.push(literals.iter().copied(), 0);
        }
    }

    fn status(&mut self) -> io::Result<()> {
        self.stop.check().map_err(io::Error::other)?;
        self.clauses.status()
    }
}

impl Backend for Outside {
    fn model(&mut self) -> Result<Option<Vec<Var>>> {
        let (status, output) = self.run()?;
        let advice = || self.command.how_to_ask_for_a_file();
        // The competition's exit codes are 10 for a model and 20 for none; clasp adds them up.
        let model = match (status.code(), Transcript::parse(&output)) {
            (Some(0 | 10 | 20 | 30), Ok(Transcript::Models(mut models))) => models.swap_remove(0),
            (Some(0 | 20), Ok(Transcript::Unsat)) => return Ok(None),
            // On a time-out clasp and Glucose exit 1, CryptoMiniSat exits 15, and CaDiCaL prints only comments.
            (Some(0 | 1 | 15), Ok(Transcript::GaveUp)) => return Err(Stopped::GaveUp.into()),
            (Some(0), Ok(Transcript::Silent)) if output.starts_with("c ") => {
                return Err(Stopped::GaveUp.into());
            }
            (Some(0 | 10 | 20), Ok(Transcript::Silent)) => {
                return Err(self.blame(format!("gave no verdict{}", advice())));
            }
            (Some(0 | 10 | 20 | 30), Err(error)) => {
                return Err(self.blame(format!("gave no usable answer ({error}){}", advice())));
            }
            _ => return Err(self.blame(format!("failed ({status})"))),
        };
        let model = model.true_variables();
        let holds =
            |literal: &Lit| model.binary_search(&literal.var()).is_ok() == literal.is_positive();
        if !self.checked.get_or_insert_default().iter().all(|clause| clause.iter().any(holds)) {
            let clause = if self.is_own { "clause" } else { "blocking clause" };
            return Err(self.blame(format!("gave a model that a {clause} forbids")));
        }
        Ok(Some(model.to_vec()))
    }

    fn blame(&self, cause: String) -> Error {
        match self.stderr_tail().unwrap_or_default().as_str() {
            "" => self.command.blame(cause),
            stderr => {
                self.command.blame(format!("{cause}; the end of its standard error:\n{stderr}"))
            }
        }
    }
}
