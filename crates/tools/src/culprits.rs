//! The part of a puzzle that is to blame for its having no solution.

use nq_sat_board::{Crowd, Fault, Puzzle, Reduction, Square, Stopped};
use nq_sat_encode::{Formula, Options};
use nq_sat_run::{Effort, Error, Settings, Varisat};

use crate::ask::{Result, puzzle_of, solution_with};
use crate::minimise::minimise;

/// Past this the formula of the empty board costs more than its core saves.
const CORE_UP_TO: u32 = 100;

/// A core is only a head start, so a hard puzzle goes on without one.
const CORE_BUDGET: u64 = 1 << 20;

/// A given queen (true) or a blocked square (false).
pub(crate) type Demand = (Square, bool);

pub(crate) fn split(demands: &[Demand]) -> (Vec<Square>, Vec<Square>) {
    let squares = |queen: bool| {
        demands.iter().filter(|demand| demand.1 == queen).map(|demand| demand.0).collect()
    };
    (squares(true), squares(false))
}

/// The reverse of [`split`].
pub(crate) fn join(givens: &[Square], blocked: &[Square]) -> Vec<Demand> {
    let blocked = blocked.iter().map(|&square| (square, false));
    blocked.chain(givens.iter().map(|&square| (square, true))).collect()
}

fn demands(puzzle: &Puzzle) -> Vec<Demand> {
    join(puzzle.givens(), puzzle.blocked())
}

/// The givens, and the blocked squares that are a way out for a crowd. They have no solution either.
pub fn behind_crowd(puzzle: &Puzzle, crowd: &Crowd) -> Puzzle {
    let (n, givens) = (puzzle.n(), puzzle_of(puzzle.n(), puzzle.givens().to_vec(), Vec::new()));
    let board = Reduction::new(&givens);
    let matters = |square: &Square| crowd.is_way_out(*square, n) && board.is_open(*square);
    puzzle_of(
        n,
        puzzle.givens().to_vec(),
        puzzle.blocked().iter().copied().filter(matters).collect(),
    )
}

pub(crate) fn culprits(puzzle: &Puzzle, settings: &Settings) -> Result<Puzzle> {
    let n = puzzle.n();
    // Each question goes to a fresh solver, so nothing rests on a core being right.
    let is_hopeless = |demands: &[Demand]| {
        let (givens, blocked) = split(demands);
        Ok(solution_with(n, givens, blocked, settings)?.is_none())
    };
    let core = match puzzle.conflicts().next() {
        Some(Fault::Attack(a, b, _)) => Some(vec![(a, true), (b, true)]),
        Some(Fault::Blocked(square)) => Some(vec![(square, false), (square, true)]),
        _ if n <= CORE_UP_TO => failed_demands(n, &demands(puzzle), settings)?,
        _ => None,
    };
    let suspects = match core {
        Some(core) if is_hopeless(&core)? => core,
        _ => match Crowd::find(puzzle, &settings.stop) {
            Some(crowd) => demands(&behind_crowd(puzzle, &crowd)),
            None => demands(puzzle),
        },
    };
    let (givens, blocked) = split(&minimise(suspects, |rest, _| is_hopeless(rest))?);
    Ok(puzzle_of(n, givens, blocked))
}

/// Assumes the demands on the formula of the empty board, and returns those that varisat used.
fn failed_demands(n: u32, demands: &[Demand], settings: &Settings) -> Result<Option<Vec<Demand>>> {
    let formula = Formula::new(&puzzle_of(n, Vec::new(), Vec::new()), Options::default())?;
    let numbering = formula.numbering();
    let mut solver = Varisat::new(formula.size(), &settings.stop, Effort::Budget(CORE_BUDGET))?;
    formula.emit(&mut solver)?;
    let literal = |&(square, queen): &Demand| Some(numbering.queen_on(square)? ^ !queen);
    match solver.solve(&demands.iter().filter_map(literal).collect::<Vec<_>>()) {
        Ok(false) => {
            let failed = solver.failed_assumptions();
            let has_failed =
                |demand: &Demand| literal(demand).is_some_and(|literal| failed.contains(&literal));
            Ok(Some(demands.iter().copied().filter(has_failed).collect()))
        }
        Ok(true) => {
            Err(Error::Internal("two engines disagree on whether there is a solution".into()))
        }
        Err(Error::Stopped(Stopped::GaveUp)) => Ok(None),
        Err(error) => Err(error),
    }
}
