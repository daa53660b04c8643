//! Families of instances for solvers: with one verdict, and as files that say how they were made.

use std::io::{self, Write};
use std::num::NonZeroU64;

use nq_sat_encode::{Amo, Formula, Options};
use nq_sat_rules::Problem;
use nq_sat_run::Settings;
use nq_sat_tools::usual_diagonals;

use crate::generate::generate_those;
use crate::{Kind, NoSuchKind, Result, SolveOptions, solve};

/// What to make. The same gives the same puzzles, and a larger count only adds to a smaller.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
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

    /// One puzzle, with any verdict.
    pub fn new(n: u32, kind: Kind, seed: u64) -> Self {
        Self { n, kind, seed, count: NonZeroU64::MIN, is_solvable: None, amo: None }
    }

    /// Makes the puzzles. With a verdict they are those of the family without one that have it.
    ///
    /// # Errors
    /// If the verdict is too rare or the kind has no choice of one, and wherever [`generate_many`](crate::generate_many) fails.
    pub fn puzzles(&self, settings: &Settings) -> Result<Vec<Problem>> {
        if self.is_solvable.is_some() && !matches!(self.kind, Kind::Diagonals(_)) {
            return Err(NoSuchKind::Verdict.into());
        }
        let is_wanted = |puzzle: &Problem| match self.is_solvable {
            Some(wanted) => {
                Ok(solve(puzzle, SolveOptions::default(), settings)?.is_some() == wanted)
            }
            None => Ok(true),
        };
        generate_those(self.n, self.kind, self.count, self.seed, settings, &is_wanted)
    }

    /// The name of the file of a puzzle, which counts from 1. No two families share one.
    pub fn file_name(&self, number: usize) -> String {
        let mut name = String::new();
        for (key, value) in self.parameters() {
            match key {
                "n" | "seed" | "stars" | "diagonals" => name += &format!("{}{value}-", &key[..1]),
                _ => name += &format!("{value}-"),
            }
        }
        format!("{name}{number:05}.cnf")
    }

    /// The formula of one of the puzzles, ready to be written with where it came from.
    ///
    /// # Errors
    /// If the formula is past a limit.
    pub fn file(
        &self,
        number: usize,
        puzzle: &Problem,
    ) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()> + use<>> {
        let formula = Formula::of(puzzle, Options::with_amo(self.amo))?;
        // Not as flags, since CaDiCaL would take those for its own.
        let keys = self.parameters().into_iter().map(|(key, value)| format!(" {key}={value}"));
        let comments = format!(
            "c made by nq-sat {}\nc generate{} count={}\nc this is puzzle {number} of those\n",
            env!("CARGO_PKG_VERSION"),
            String::from_iter(keys),
            self.count,
        );
        Ok(move |out: &mut dyn Write| {
            out.write_all(comments.as_bytes())?;
            formula.write_dimacs(out)
        })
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
