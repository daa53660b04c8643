//! Whether a puzzle has no solution, one or several, and why.

use nq_sat_board::{Fault, Puzzle, Solution, Square, Stopped};
use nq_sat_encode::{Formula, Options};
use nq_sat_run::{Effort, Error, Settings, Varisat, solve};

use crate::ask::{Result, puzzle_of, solution_with};
use crate::minimise::minimise;

/// Past this the formula of the empty board costs more than its core saves.
const CORE_UP_TO: u32 = 100;

/// A core is only a head start, so a hard puzzle goes on without one.
const CORE_BUDGET: u64 = 1 << 20;

/// What [`explain`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// There is no solution.
    None {
        /// A part of the puzzle that has none either, and gains one when any of its queens or
        /// blocked squares is taken away.
        culprits: Puzzle,
    },
    /// There is exactly this one.
    Unique(Solution),
    /// There are two or more.
    Several {
        /// Two of them, the lesser first.
        solutions: [Solution; 2],
        /// The squares, givens aside, that hold a queen in every solution.
        forced: Vec<Square>,
    },
}

/// Explains a puzzle. A stop is [`Error::Stopped`].
pub fn explain(puzzle: &Puzzle, settings: &Settings) -> Result<Explanation> {
    let Some(first) = solve(puzzle, settings)?.decided()? else {
        return Ok(Explanation::None { culprits: culprits(puzzle, settings)? });
    };
    let mut in_all: Vec<_> = first.queens().filter(|&queen| !puzzle.is_given(queen)).collect();
    let (mut forced, mut second) = (Vec::new(), None);
    // Each solution rules out the candidates that it avoids, so ever more are blocked at once.
    let mut step = 1;
    while !in_all.is_empty() {
        let avoided = &in_all[in_all.len().saturating_sub(step)..];
        let givens = [puzzle.givens(), &forced].concat();
        match solution_with(puzzle.n(), givens, [puzzle.blocked(), avoided].concat(), settings)? {
            None if avoided.len() == 1 => forced.extend(in_all.pop()),
            None => step = avoided.len() / 2,
            Some(other) => {
                in_all.retain(|&queen| other.contains(queen));
                second.get_or_insert(other);
                step *= 2;
            }
        }
    }
    let Some(second) = second else { return Ok(Explanation::Unique(first)) };
    let mut solutions = [first, second];
    solutions.sort_unstable();
    forced.sort_unstable();
    Ok(Explanation::Several { solutions, forced })
}

/// A given queen (true) or a blocked square (false).
type Demand = (Square, bool);

fn split(demands: &[Demand]) -> (Vec<Square>, Vec<Square>) {
    let squares = |queen: bool| {
        demands.iter().filter(|demand| demand.1 == queen).map(|demand| demand.0).collect()
    };
    (squares(true), squares(false))
}

fn culprits(puzzle: &Puzzle, settings: &Settings) -> Result<Puzzle> {
    let n = puzzle.n();
    // Each question goes to a fresh solver, so nothing rests on a core being right.
    let is_hopeless = |demands: &[Demand]| {
        let (givens, blocked) = split(demands);
        Ok(solution_with(n, givens, blocked, settings)?.is_none())
    };
    let blocked = puzzle.blocked().iter().map(|&square| (square, false));
    let all: Vec<_> = blocked.chain(puzzle.givens().iter().map(|&square| (square, true))).collect();
    let core = match puzzle.conflicts().next() {
        Some(Fault::Attack(a, b, _)) => Some(vec![(a, true), (b, true)]),
        Some(Fault::Blocked(square)) => Some(vec![(square, false), (square, true)]),
        _ if n <= CORE_UP_TO => failed_demands(n, &all, settings)?,
        _ => None,
    };
    let suspects = match core {
        Some(core) if is_hopeless(&core)? => core,
        _ => all,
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
