//! New puzzles.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;

use nq_sat_board::{Puzzle, Rules, ensure_memory};
use nq_sat_formats::{CannotDraw, Format, Part};
use nq_sat_run::{Cause, Error, Result, Settings};

use super::diagonals::generate_diagonals;
use super::setter::{Request, set_puzzle};
use super::unique::generate_unique;
use crate::draw::format::{keeps, loses};
use crate::draw::style::counted;
use crate::hint::Grade;
use crate::json;

/// The most puzzles of one call.
const MOST_PUZZLES: u64 = 10_000;

/// After so many puzzles in a row that are repeats or unwanted, a kind counts as used up.
const MOST_MISSES: u32 = 1_000;

/// The seeds of one call are this far apart, so that those of the next seed are others.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// What kind of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Givens with exactly one completion, none of them spare.
    Unique,
    /// A hard benchmark with so many random diagonals blocked, ⌊0.9·n⌋ by default. It may have no
    /// solution.
    Diagonals(Option<u32>),
    /// A classic puzzle with one solution and this grade. Where givens alone make none, it has blocked
    /// squares too.
    Graded(Grade),
    /// Connected regions with one solution.
    Regions {
        /// The queens in each row, column and region.
        stars: u32,
        /// The grade, or `None` for easy or medium.
        grade: Option<Grade>,
    },
}

impl Kind {
    /// Checks a format before a puzzle is made.
    ///
    /// # Errors
    /// If the format would lose the regions, or is only for regions.
    pub fn check_format(self, format: Format) -> Result<()> {
        match self {
            Self::Regions { .. } if keeps(format, Part::Regions) => Ok(()),
            Self::Regions { .. } => Err(loses(format, Part::Regions)),
            _ if Format::FOR_REGIONS.contains(&format) => Err(CannotDraw::NoRegions.into()),
            _ => Ok(()),
        }
    }
}

/// A kind of puzzle, as a user asks for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// The rules, or `None` for regions if there are stars.
    pub rules: Option<Rules>,
    /// The queens in each row, column and region.
    pub stars: Option<u32>,
    /// The grade.
    pub grade: Option<Grade>,
    /// Whether it is a board of blocked diagonals, and not a puzzle with one solution.
    pub is_benchmark: bool,
    /// How many diagonals that has.
    pub diagonals: Option<u32>,
}

impl Wanted {
    /// The rules that a new puzzle may have.
    pub const RULES: [Rules; 2] = [Rules::QUEENS, Rules::REGIONS];

    /// Its kind.
    ///
    /// # Errors
    /// If its parts do not go together.
    pub fn kind(self) -> Result<Kind> {
        let Self { rules, stars, grade, is_benchmark, diagonals } = self;
        let has_regions = rules.map_or(stars.is_some(), |rules| rules == Rules::REGIONS);
        if rules.is_some_and(|rules| !Self::RULES.contains(&rules)) {
            Err(Error::refused("new puzzles have the queens rules or the regions rules"))
        } else if stars.is_some() && !has_regions {
            Err(Error::Refused(
                Cause::Needs("stars", "rules", "regions"),
                "stars need the regions rules".into(),
            ))
        } else if is_benchmark && (has_regions || grade.is_some()) {
            let message = "a board of blocked diagonals has no regions, stars or grade";
            Err(Error::Refused(Cause::NotForDiagonals, message.into()))
        } else if is_benchmark {
            Ok(Kind::Diagonals(diagonals))
        } else if diagonals.is_some() {
            let message = "a number of diagonals is for a board of blocked diagonals";
            Err(Error::Refused(Cause::Needs("diagonals", "kind", "diagonals"), message.into()))
        } else if has_regions {
            Ok(Kind::Regions { stars: stars.unwrap_or(1), grade })
        } else {
            Ok(grade.map_or(Kind::Unique, Kind::Graded))
        }
    }
}

/// A seed for a user who gave none, short enough to write down.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Makes a puzzle. The same seed gives the same one.
///
/// # Errors
/// If no such puzzle exists or none was found, and after a stop.
pub fn generate(n: u32, kind: Kind, seed: u64, settings: &Settings) -> Result<Puzzle> {
    let set = |stars, grade| set_puzzle(Request { n, stars, grade }, seed, settings);
    Ok(match kind {
        Kind::Unique => generate_unique(n, seed, settings)?,
        Kind::Diagonals(diagonals) => generate_diagonals(n, diagonals, seed, settings)?,
        Kind::Graded(grade) => set(None, Some(grade))?,
        Kind::Regions { stars, grade } => set(Some(stars), grade)?,
    })
}

/// Makes so many puzzles that are wanted, no two alike.
pub(crate) fn generate_those(
    n: u32,
    kind: Kind,
    count: NonZeroU64,
    mut seed: u64,
    settings: &Settings,
    is_wanted: &dyn Fn(&Puzzle) -> Result<bool>,
) -> Result<Vec<Puzzle>> {
    if count.get() > MOST_PUZZLES {
        return Err(Error::refused(format!("one call has a limit of {MOST_PUZZLES} puzzles")));
    }
    let (mut seen, mut puzzles, mut misses) = (HashSet::new(), Vec::new(), 0);
    while (puzzles.len() as u64) < count.get() {
        let puzzle = generate(n, kind, seed, settings)?;
        seed = seed.wrapping_add(SEED_STRIDE);
        misses += 1;
        let is_wanted = is_wanted(&puzzle)?;
        if is_wanted && count.get() == 1 {
            return Ok(vec![puzzle]);
        }
        let key = json::puzzle(&puzzle);
        if puzzles.is_empty() {
            ensure_memory(3 * key.len() as u64 * count.get(), "so many puzzles")?;
        }
        if is_wanted && seen.insert(key) {
            puzzles.push(puzzle);
            misses = 0;
        } else if misses == MOST_MISSES {
            let found = puzzles.len() as u64;
            return Err(if is_wanted {
                Error::Refused(
                    Cause::TooFewPuzzles,
                    format!("found only {} of this kind and size", counted(found, "puzzle")),
                )
            } else {
                Error::Refused(
                    Cause::RareVerdict,
                    format!(
                        "that verdict is too rare: after {found} boards with that verdict, a thousand in a row had the other"
                    ),
                )
            });
        }
    }
    Ok(puzzles)
}
