//! Makes puzzles. The same seed gives the same puzzle.

use nq_sat_board::{Direction, MAX_N_WITH_DIAGONALS, Puzzle, PuzzleError, Square, ensure_memory};
use nq_sat_run::{Error, Settings};

use crate::ask::solution_with;
use crate::minimise::minimise;
use crate::random::Random;

/// As in the benchmarks of Gent, Jefferson and Nightingale: fewer make an instance easy.
const LEAST_SQUARES: u32 = 4;

/// Orders of the diagonals to try before a number of them counts as out of reach.
const SHUFFLES: u32 = 200;

/// Why no puzzle was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No such puzzle exists, or it is past a limit.
    #[error("{0}")]
    Impossible(String),
    /// The size is outside the limit.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The work was stopped or failed.
    #[error(transparent)]
    Run(#[from] Error),
}

/// Why so many diagonals cannot be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoDiagonals {
    /// The board is past [`MAX_N_WITH_DIAGONALS`].
    #[error("blocked diagonals have a limit of n = 1,000")]
    TooLarge,
    /// The board of this size has too few squares in a row.
    #[error("a row of {0} cannot keep four squares; choose a larger N")]
    TooSmall(u32),
    /// Fewer diagonals would go.
    #[error(
        "found no {wanted} diagonals that leave four squares in each row and column, only {most}"
    )]
    TooMany {
        /// How many were asked for.
        wanted: u32,
        /// The most that were blocked in any attempt.
        most: u32,
    },
}

/// Givens with exactly one completion, none of them spare.
///
/// # Errors
/// If the board has no solution or is too large, and after a stop.
pub fn generate_unique(n: u32, seed: u64, settings: &Settings) -> Result<Puzzle, GenerateError> {
    let empty = Puzzle::empty(n)?;
    if n == 2 || n == 3 {
        return Err(GenerateError::Impossible(format!(
            "the {n}x{n} board has no solution; choose 1, or 4 or more"
        )));
    }
    ensure_memory(64 * u64::from(n), "a puzzle of this size").map_err(Error::from)?;
    let mut random = Random::new(seed);
    let solution = random.solution(&empty, settings)?;
    // The givens before were enough, so another solution would have to miss one just taken out.
    let givens = minimise(random.shuffled(solution.queens()), |kept, taken| {
        for (i, &missed) in taken.iter().enumerate() {
            if solution_with(n, [kept, &taken[..i]].concat(), vec![missed], settings)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    })?;
    Ok(empty.with(&givens, &[])?)
}

/// How many diagonals a benchmark blocks unless it is told.
#[doc(hidden)]
pub fn usual_diagonals(n: u32) -> u32 {
    (u64::from(n) * 9 / 10) as u32
}

/// A hard benchmark: so many random diagonals blocked, ⌊0.9·n⌋ by default, with at least four
/// squares left in each row and column. It may have no solution.
///
/// # Errors
/// If so many diagonals cannot be blocked on a board of this size, and after a stop.
pub fn generate_diagonals(
    n: u32,
    diagonals: Option<u32>,
    seed: u64,
    settings: &Settings,
) -> Result<Puzzle, GenerateError> {
    let made = try_diagonals(n, diagonals, seed, settings)?;
    made.map_err(|cause| GenerateError::Impossible(cause.to_string()))
}

/// [`generate_diagonals`], with the cause of a failure as a value.
#[doc(hidden)]
pub fn try_diagonals(
    n: u32,
    diagonals: Option<u32>,
    seed: u64,
    settings: &Settings,
) -> Result<Result<Puzzle, NoDiagonals>, GenerateError> {
    let empty = Puzzle::empty(n)?;
    if n > MAX_N_WITH_DIAGONALS {
        return Ok(Err(NoDiagonals::TooLarge));
    } else if n < LEAST_SQUARES {
        return Ok(Err(NoDiagonals::TooSmall(n)));
    }
    let wanted = diagonals.unwrap_or(usual_diagonals(n));
    let mut random = Random::new(seed);
    let mut most = 0;
    // Large boards vary little from one order to the next.
    for _ in 0..SHUFFLES.min(2_000 / n) {
        settings.stop.check().map_err(Error::from)?;
        match block_diagonals(n, wanted, &mut random) {
            Ok(blocked) => return Ok(Ok(empty.with(&[], &blocked)?)),
            Err(reached) => most = most.max(reached),
        }
    }
    Ok(Err(NoDiagonals::TooMany { wanted, most }))
}

/// The blocked squares, or how many diagonals would go.
fn block_diagonals(n: u32, wanted: u32, random: &mut Random) -> Result<Vec<Square>, u32> {
    let ways = [Direction::Falling, Direction::Rising];
    let mut is_blocked = ways.map(|_| vec![false; 2 * n as usize]);
    let mut left = [vec![n; n as usize], vec![n; n as usize]];
    let (mut squares, mut count) = (Vec::new(), 0);
    for (way, line) in random.shuffled((0..2 * n - 1).flat_map(|line| [(0, line), (1, line)])) {
        if count == wanted {
            break;
        }
        let col = |row: u32| {
            if way == 0 { (row + n - 1).checked_sub(line) } else { line.checked_sub(row) }
        };
        let on_line =
            (0..n).filter_map(|row| Some(Square::new(row, col(row).filter(|&col| col < n)?)));
        let new: Vec<_> =
            on_line.filter(|square| !is_blocked[1 - way][square.line(ways[1 - way], n)]).collect();
        let lines = || {
            new.iter().flat_map(|square| [(0, square.row.0 as usize), (1, square.col.0 as usize)])
        };
        if lines().all(|(axis, line)| left[axis][line] > LEAST_SQUARES) {
            lines().for_each(|(axis, line)| left[axis][line] -= 1);
            is_blocked[way][line as usize] = true;
            squares.extend(&new);
            count += 1;
        }
    }
    if count == wanted { Ok(squares) } else { Err(count) }
}
