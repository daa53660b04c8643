//! The rules of a puzzle as a file or its user names them.

use std::fmt::Display;

use nq_sat_rules::{Problem, ProblemError, Rules, Setup};

use super::{ReadError, ReadErrorKind, Result};

#[derive(Clone, Copy, Default)]
pub(super) struct Terms {
    pub(super) rules: Option<Rules>,
    pub(super) queens: Option<u32>,
    pub(super) stars: Option<u32>,
}

impl Terms {
    /// The problem of a file, which may name its rules and numbers too. Both must agree.
    pub(super) fn problem(self, rules: Option<Rules>, mut setup: Setup) -> Result<Problem> {
        let rules = if setup.regions.is_some() { rules.or(Some(Rules::REGIONS)) } else { rules };
        let rules = agreed("the rules", rules, self.rules)?;
        setup.queens = agreed("the number of queens", setup.queens, self.queens)?;
        setup.stars = agreed("the number of stars", setup.stars, self.stars)?;
        Problem::new(rules.unwrap_or(Rules::QUEENS), setup).map_err(|error| match error {
            ProblemError::NoMap => ReadError::new(error).of_kind(ReadErrorKind::MapNeeded),
            _ => ReadError::new(error),
        })
    }
}

fn agreed<T: PartialEq + Display>(
    what: &str,
    in_file: Option<T>,
    asked: Option<T>,
) -> Result<Option<T>> {
    match (in_file, asked) {
        (Some(own), Some(asked)) if own != asked => {
            Err(ReadError::new(format!("the file gives {what} as {own}, not {asked}")))
        }
        (own, asked) => Ok(own.or(asked)),
    }
}
