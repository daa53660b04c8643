//! Sets a puzzle of a grade: a solution is planted, and its clues or regions change until the logic of
//! that grade finds it, and the logic below does not. No engine takes part, so a seed keeps its puzzle.

use nq_sat_board::Puzzle;
use nq_sat_run::{Cause, CountOptions, Error, Result, Settings};
use rand::SeedableRng;

use crate::hint::logic::grid::MAX_SIDE;
use crate::hint::logic::step::Grade;

mod clues;
mod effort;
mod map;
mod plant;
mod regions;
mod sketch;
mod trial;

use effort::Effort;

/// What puzzle to set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request {
    /// The side of the board.
    pub n: u32,
    /// The queens in each row, column and region, or `None` for the classic rules.
    pub stars: Option<u32>,
    /// One of [`Grade::TO_SET`], or `None` for any of them.
    pub grade: Option<Grade>,
}

/// A puzzle with exactly one solution. The same seed gives the same one. The search is bounded, and
/// [`Cause::NotFound`] does not say that there is none.
///
/// # Errors
/// If the request is impossible or too large, the work stops or fails, or the search finds none.
pub(super) fn set_puzzle(request: Request, seed: u64, settings: &Settings) -> Result<Puzzle> {
    let Request { n, stars, grade } = request;
    let empty = empty_board(request)?;
    // One seed would otherwise give two grades the same solution, and nearly the same map.
    let mixed = seed ^ grade.map_or(0, |grade| grade as u64 + 1) << 62;
    let adjective = grade.map_or(String::new(), |grade| format!("{} ", grade.name()));
    let goal = match stars {
        Some(stars @ 2..) => format!("{adjective}{n}x{n} puzzle with {stars} stars"),
        _ => format!("{adjective}{n}x{n} puzzle"),
    };
    let mut effort = Effort::new(rand_pcg::Pcg64::seed_from_u64(mixed), &settings.stop, goal);
    let made = match stars {
        Some(_) => regions::set(&empty, grade, &mut effort)?,
        None => clues::set(&empty, grade, &mut effort)?,
    };
    let puzzle = made.ok_or_else(|| effort.in_vain())?;
    match nq_sat_run::count(&puzzle, &CountOptions::default(), settings)?.exact()? {
        1 => Ok(puzzle),
        count => Err(Error::internal(format!("a new puzzle has {count} solutions"))),
    }
}

/// The board of a request, if that can have a puzzle. Its regions are its rows.
fn empty_board(Request { n, stars, grade }: Request) -> Result<Puzzle> {
    let impossible = |reason: String| Err(Error::refused(reason));
    if n > MAX_SIDE {
        return Err(Error::Refused(
            Cause::NoHints,
            format!("graded puzzles and those with regions have a limit of n = {MAX_SIDE}"),
        ));
    } else if grade.is_some_and(|grade| !Grade::TO_SET.contains(&grade)) {
        return impossible("a new puzzle is easy, medium or hard".into());
    } else if n == 2 || n == 3 {
        return impossible(format!("the {n}x{n} board has no solution; choose 1, or 4 or more"));
    }
    let empty = match stars {
        Some(stars) => sketch::puzzle(n, stars, (0..n * n).map(|square| (square / n) as usize))?,
        None => Puzzle::empty(n)?,
    };
    match stars {
        Some(stars @ 2..) if n / 4 < stars => {
            impossible(format!("{stars} stars need a side of {} or more", 4 * u64::from(stars)))
        }
        _ => Ok(empty),
    }
}
