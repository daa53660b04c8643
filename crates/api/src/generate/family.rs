//! Families of instances for solvers: with one verdict, and as files that say how they were made.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use nq_sat_board::Puzzle;
use nq_sat_encode::{Amo, EncodeOptions, Formula};
use nq_sat_run::{Cause, Error, Result, Settings, SolveOptions, solve};

use super::diagonals::usual_diagonals;
use super::job::{Kind, generate_those};
use crate::front::Files;

/// What to make. The same gives the same puzzles, and a larger count only adds to a smaller.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// The size of the boards.
    pub n: u32,
    /// Their kind.
    pub kind: Kind,
    /// The seed.
    pub seed: u64,
    /// How many, no two alike.
    pub count: NonZeroU64,
    /// Whether they have a solution, if that matters. It goes with [`Kind::Diagonals`].
    pub is_solvable: Option<bool>,
    /// The encoding of the files, or `None` for that of `encode`.
    pub amo: Option<Amo>,
}

impl Family {
    /// The verdicts, each with its name.
    pub const VERDICTS: [(&str, bool); 2] = [("sat", true), ("unsat", false)];

    /// Makes the puzzles. With a verdict they are those of the family without one that have it.
    ///
    /// # Errors
    /// Above 10,000, if the puzzles begin to repeat, if the verdict is too rare or the kind has no choice of one, and
    /// wherever [`generate()`](crate::generate()) fails.
    pub fn puzzles(&self, settings: &Settings) -> Result<Vec<Puzzle>> {
        if self.is_solvable.is_some() && !matches!(self.kind, Kind::Diagonals(_)) {
            let message = "only a board of blocked diagonals has a choice of verdicts";
            return Err(Error::Refused(
                Cause::Needs("verdict", "kind", "diagonals"),
                message.into(),
            ));
        }
        let is_wanted = |puzzle: &Puzzle| match self.is_solvable {
            Some(wanted) => {
                Ok(solve(puzzle, SolveOptions::default(), settings)?.is_some() == wanted)
            }
            None => Ok(true),
        };
        generate_those(self.n, self.kind, self.count, self.seed, settings, &is_wanted)
    }

    /// Writes a formula for each of the puzzles, and gives the paths. A file that has its formula already stays
    /// as it is, so a family can grow.
    ///
    /// # Errors
    /// After a stop, past a limit, or if a file has other content. None is written then.
    pub fn write_into(
        &self,
        directory: &Path,
        files: &Files,
        puzzles: &[Puzzle],
        settings: &Settings,
    ) -> Result<Vec<PathBuf>> {
        files.create_directory(directory)?;
        let (mut paths, mut new) = (Vec::new(), Vec::new());
        for (number, puzzle) in (1..).zip(puzzles) {
            settings.stop.check()?;
            let path = directory.join(self.file_name(number));
            let formula =
                Formula::of(puzzle, EncodeOptions { amo: self.amo, ..EncodeOptions::default() })?;
            if path.symlink_metadata().is_err() {
                let mut file = files.create(&path)?;
                let written = file.write_all(self.origin(number).as_bytes());
                written.and_then(|()| formula.write_dimacs(file)).map_err(Error::of_file(&path))?;
                new.push((path.clone(), path.clone()));
            } else if has_formula(&path, &formula).unwrap_or(false) {
                files.add_output(&path)?;
            } else {
                return Err(Error::refused(format!(
                    "{} has other content, so nothing is written; move it away, or choose another directory",
                    path.display()
                )));
            }
            paths.push(path);
        }
        files.keep_all(&new, &[])?;
        Ok(paths)
    }

    /// The name of the file of a puzzle, which counts from 1. No two families share one.
    fn file_name(&self, number: usize) -> String {
        let mut name = String::new();
        for (key, value) in self.parameters() {
            match key {
                "n" | "seed" | "stars" | "diagonals" => name += &format!("{}{value}-", &key[..1]),
                _ => name += &format!("{value}-"),
            }
        }
        format!("{name}{number:05}.cnf")
    }

    /// The first lines of a file, which say where it came from.
    fn origin(&self, number: usize) -> String {
        // Not as flags, since CaDiCaL would take those for its own.
        let keys = self.parameters().into_iter().map(|(key, value)| format!(" {key}={value}"));
        format!(
            "c made by nq-sat {}\nc generate{} count={}\nc this is puzzle {number} of those\n",
            env!("CARGO_PKG_VERSION"),
            String::from_iter(keys),
            self.count,
        )
    }

    /// As the options of `generate` are called.
    fn parameters(&self) -> Vec<(&'static str, String)> {
        let mut keys = Vec::new();
        let grade = match self.kind {
            Kind::Diagonals(diagonals) => {
                let diagonals = diagonals.unwrap_or(usual_diagonals(self.n));
                keys.extend([("kind", "diagonals".into()), ("diagonals", diagonals.to_string())]);
                None
            }
            Kind::Regions { stars, grade } => {
                keys.extend([("rules", "regions".into()), ("stars", stars.to_string())]);
                grade
            }
            Kind::Graded(grade) => Some(grade),
            Kind::Unique => None,
        };
        if keys.is_empty() {
            keys.push(("kind", "unique".into()));
        }
        keys.insert(1, ("n", self.n.to_string()));
        keys.extend(grade.map(|grade| ("difficulty", grade.name().into())));
        let verdict = Self::VERDICTS.into_iter().find(|(_, it)| Some(*it) == self.is_solvable);
        keys.extend(verdict.map(|(name, _)| ("verdict", name.into())));
        keys.push(("seed", self.seed.to_string()));
        keys.extend(self.amo.map(|amo| ("amo", amo.name().into())));
        keys
    }
}

/// Whether a file is this formula, below the comments on its origin.
fn has_formula(path: &Path, formula: &Formula) -> io::Result<bool> {
    /// Takes only the bytes that the file has next.
    struct Expected(BufReader<File>);

    impl Write for Expected {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let mut old = vec![0; bytes.len()];
            self.0.read_exact(&mut old)?;
            if old == bytes { Ok(bytes.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    if !path.is_file() {
        return Ok(false);
    }
    let mut old = Expected(BufReader::new(File::open(path)?));
    for start in ["c made by", "c generate", "c this is puzzle"] {
        old.write_all(start.as_bytes())?;
        old.0.skip_until(b'\n')?;
    }
    formula.write_dimacs(&mut old)?;
    Ok(old.0.fill_buf()?.is_empty())
}
