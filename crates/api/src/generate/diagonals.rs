//! Hard benchmarks, with random diagonals blocked.

use nq_sat_board::{Direction, MAX_N_WITH_DIAGONALS, Puzzle, Square};
use nq_sat_run::{Cause, Error, Result, Settings};

use crate::generate::random::Random;

/// As in the benchmarks of Gent, Jefferson and Nightingale: fewer make an instance easy.
const LEAST_SQUARES: u32 = 4;

/// Orders of the diagonals to try before a number of them counts as out of reach.
const SHUFFLES: u32 = 200;

/// How many diagonals a benchmark blocks unless it is told.
pub(super) fn usual_diagonals(n: u32) -> u32 {
    (u64::from(n) * 9 / 10) as u32
}

/// So many random diagonals blocked, with at least four squares left in each row and column. It may have no solution.
pub(super) fn generate_diagonals(
    n: u32,
    diagonals: Option<u32>,
    seed: u64,
    settings: &Settings,
) -> Result<Puzzle> {
    let empty = Puzzle::empty(n)?;
    if n > MAX_N_WITH_DIAGONALS {
        let message = "blocked diagonals have a limit of n = 1,000";
        return Err(Error::Refused(Cause::TooWideForDiagonals, message.into()));
    } else if n < LEAST_SQUARES {
        return Err(Error::refused(format!(
            "a row of {n} cannot keep four squares; choose a larger N"
        )));
    }
    let wanted = diagonals.unwrap_or(usual_diagonals(n));
    let mut random = Random::new(seed);
    let mut most = 0;
    // Large boards vary little from one order to the next.
    for _ in 0..SHUFFLES.min(2_000 / n) {
        settings.stop.check()?;
        match block_diagonals(n, wanted, &mut random) {
            Ok(blocked) => return Ok(empty.with(&[], &blocked)?),
            Err(reached) => most = most.max(reached),
        }
    }
    let message = format!(
        "found no {wanted} diagonals that leave four squares in each row and column, only {most}"
    );
    Err(Error::Refused(Cause::TooManyDiagonals(most), message))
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
