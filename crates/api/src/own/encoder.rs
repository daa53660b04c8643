//! A program that writes the formula of the empty board, at any size.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use nq_sat_board::Puzzle;
use nq_sat_encode::ClauseList;
use nq_sat_run::{Cause, EncoderCommand, Error, OwnFormula, Result, Settings};

use super::read::{FormulaOptions, formula_of_clauses, read_formula};
use crate::audit::job::{audit, audit_clauses};
use crate::audit::map::check_room;
use crate::audit::options::AuditOptions;
use crate::audit::report::AuditReport;
use crate::decode::Numbered;
use crate::read::input::Input;

/// A program that has hung so often in a row would make every other size wait as long.
const MOST_HANGS: u32 = 2;

const OUTPUT: &str = "the encoder's output";

/// A command, or what a function has given. As text it is `COMMAND` or `NAME=COMMAND`.
#[derive(Clone, Debug)]
pub struct Encoder {
    /// What its encoding is called in a race.
    pub name: String,
    /// How long one call of a command may take.
    pub limit: Duration,
    /// The layout at each size, where it is stated.
    pub maps: BTreeMap<u32, Input>,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    /// With the number of its last calls that have hung.
    Command(EncoderCommand, Arc<AtomicU32>),
    Made(Arc<BTreeMap<u32, Result<Written, String>>>),
}

/// A formula as an [`Encoder`] gives it.
#[derive(Clone, Debug)]
pub enum Written {
    /// DIMACS.
    Text(Input),
    /// Clauses, of which the k-th counts as line k.
    Clauses(ClauseList),
    /// The same, with the numbering of the formula that they are of.
    Numbered(ClauseList, Arc<Numbered>),
}

impl FromStr for Encoder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_-+.".contains(it))
        };
        let (name, command) =
            text.split_once('=').filter(|(name, _)| is_name(name)).unwrap_or((text, text));
        Ok(Self {
            name: name.into(),
            limit: Self::LIMIT,
            maps: BTreeMap::new(),
            source: Source::Command(command.parse()?, Arc::default()),
        })
    }
}

impl Encoder {
    /// The sizes at which an encoder is audited unless others are given. Up to there every solution is tried.
    pub const SIZES: RangeInclusive<u32> = 4..=12;

    /// The usual limit of a call.
    pub const LIMIT: Duration = Duration::from_secs(10);

    /// An encoder that has been called already, with its formula or its error at each size.
    pub fn made(name: String, formulas: BTreeMap<u32, Result<Written, String>>) -> Self {
        Self {
            name,
            limit: Self::LIMIT,
            maps: BTreeMap::new(),
            source: Source::Made(formulas.into()),
        }
    }

    /// For an audit that has this much time in all, so that some is left after the calls that hang.
    pub fn within(self, timeout: Option<Duration>) -> Self {
        Self { limit: timeout.map_or(Self::LIMIT, |all| all / (MOST_HANGS + 1)), ..self }
    }

    /// The words of its command, any of which may name a file that it reads.
    pub fn words(&self) -> Vec<&str> {
        match &self.source {
            Source::Command(command, _) => command.words().collect(),
            Source::Made(_) => Vec::new(),
        }
    }

    /// Audits its formula of the n×n board.
    ///
    /// # Errors
    /// If the encoder fails, and wherever [`audit()`](crate::audit()) does.
    pub fn audit(
        &self,
        n: u32,
        options: &AuditOptions,
        settings: &Settings,
    ) -> Result<AuditReport> {
        let options = options.clone().of_size(n)?;
        let options = &match self.maps.get(&n) {
            Some(map) => options.with_map(map)?,
            None => options,
        };
        match self.write(n, settings)? {
            Written::Text(text) => audit(text, options, settings),
            Written::Clauses(clauses) => audit_clauses(OUTPUT, clauses, None, options, settings),
            Written::Numbered(clauses, numbered) => {
                audit_clauses(OUTPUT, clauses, Some(&numbered), options, settings)
            }
        }
    }

    /// Its formula of an empty board.
    pub(crate) fn formula(&self, empty: &Puzzle, settings: &Settings) -> Result<OwnFormula> {
        let n = empty.shape().height;
        let options = FormulaOptions {
            puzzle: Some(empty.clone()),
            map: self.maps.get(&n).cloned(),
            ..FormulaOptions::default()
        };
        let read = match self.write(n, settings)? {
            Written::Text(text) => read_formula(text, &options, settings)?,
            Written::Clauses(clauses) => {
                formula_of_clauses(OUTPUT, clauses, None, &options, settings)?
            }
            Written::Numbered(clauses, numbered) => {
                formula_of_clauses(OUTPUT, clauses, Some(&numbered), &options, settings)?
            }
        };
        Ok(read.formula)
    }

    fn write(&self, n: u32, settings: &Settings) -> Result<Written> {
        let failed = |message: String| Error::Failed(Cause::Other, message);
        let (command, hangs) = match &self.source {
            Source::Command(command, hangs) => (command, hangs),
            Source::Made(formulas) => {
                let made = formulas
                    .get(&n)
                    .ok_or_else(|| failed(format!("the encoder has no formula for n = {n}")))?;
                return made.clone().map_err(failed);
            }
        };
        check_room(u64::from(n).pow(2))?;
        let before = hangs.swap(0, Ordering::Relaxed);
        let printed =
            if before < MOST_HANGS { command.run(n, self.limit, &settings.stop)? } else { None };
        let Some(bytes) = printed else {
            hangs.store(before + 1, Ordering::Relaxed);
            return Err(failed(if before < MOST_HANGS {
                format!(
                    "the encoder did not end within {} s",
                    (self.limit.as_secs_f64() * 100.0).round() / 100.0
                )
            } else {
                format!("the encoder was not run, since it has hung {MOST_HANGS} times in a row")
            }));
        };
        let text = Input::of_formula(OUTPUT, &bytes[..], Some(bytes.len() as u64));
        Ok(Written::Text(text.map_err(|error| Error::in_input(OUTPUT, error))?))
    }
}
