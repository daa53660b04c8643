//! The part of a puzzle that is to blame for its having no solution.

use std::cmp::Reverse;

use nq_sat_board::{
    Classic, Constraint, Crowd, Fault, Known, Label, Puzzle, Reduction, Square, Stopped, System,
};
use nq_sat_encode::{EncodeOptions, Formula};
use nq_sat_run::{Effort, Error, Result, Settings, SolveOptions, Varisat, has_model, solve};

use crate::explain::minimise::minimise;

/// Past this the formula of the empty board costs more than its core saves.
const CORE_UP_TO: u32 = 100;

/// A core is only a head start, so a hard puzzle goes on without one.
const CORE_BUDGET: u64 = 1 << 20;

/// A given queen (true) or a blocked square (false).
type Demand = (Square, bool);

fn split(demands: &[Demand]) -> (Vec<Square>, Vec<Square>) {
    let squares = |queen: bool| {
        demands.iter().filter(|demand| demand.1 == queen).map(|demand| demand.0).collect()
    };
    (squares(true), squares(false))
}

/// The reverse of [`split`].
fn join(givens: &[Square], blocked: &[Square]) -> Vec<Demand> {
    let blocked = blocked.iter().map(|&square| (square, false));
    blocked.chain(givens.iter().map(|&square| (square, true))).collect()
}

/// The givens, and the blocked squares that are a way out for a crowd. They have no solution either.
pub(super) fn behind_crowd(puzzle: Classic, crowd: &Crowd) -> Result<Puzzle> {
    let givens = puzzle.edited(|setup| setup.blocked.clear())?;
    let board = givens.classic().map(Reduction::new);
    let is_open = |square| board.as_ref().is_some_and(|board| board.is_open(square));
    let matters = |&square: &Square| crowd.is_way_out(square, puzzle.n()) && is_open(square);
    Ok(puzzle.edited(|setup| setup.blocked.retain(matters))?)
}

/// The puzzle with these givens and blocked squares in place of its own.
fn with_only(puzzle: &Puzzle, demands: &[Demand]) -> Result<Puzzle> {
    let (givens, blocked) = split(demands);
    Ok(puzzle.edited(|setup| (setup.givens, setup.blocked) = (givens, blocked))?)
}

/// Each question goes to a fresh solver, so nothing rests on a core being right.
fn is_hopeless(puzzle: &Puzzle, settings: &Settings) -> Result<bool> {
    if puzzle.queens().is_none() {
        // Any number of queens will do, so the fewest need not be found.
        return Ok(!has_model(puzzle, Constraint::of(puzzle), settings)?);
    }
    Ok(solve(puzzle, SolveOptions::default(), settings)?.is_none())
}

/// Demands that break a rule at sight, none of them spare, if there are any. That takes no search.
fn clash(
    demands: &[Demand],
    with: impl Fn(&[Demand]) -> Result<Puzzle>,
) -> Result<Option<Vec<Demand>>> {
    let clashes = |demands: &[Demand]| Ok(with(demands)?.conflicts().next().is_some());
    if !clashes(demands)? {
        return Ok(None);
    }
    minimise(demands.to_vec(), |rest, _| clashes(rest)).map(Some)
}

/// The culprits of a puzzle that has no solution, and the regions to blame if there are none.
pub(crate) fn culprits(
    puzzle: &Puzzle,
    crowd: Option<&Crowd>,
    settings: &Settings,
) -> Result<(Puzzle, Vec<u32>)> {
    let with = |demands: &[Demand]| with_only(puzzle, demands);
    let mut all = join(puzzle.givens(), puzzle.blocked());
    if let Some(map) = puzzle.regions() {
        all.retain(|&(square, is_given)| is_given || !map.is_hole(square));
    }
    let suspects = match puzzle.classic() {
        None => clash(&all, with)?,
        Some(puzzle) => match core(puzzle, &all, settings)? {
            Some(core) if is_hopeless(&with(&core)?, settings)? => Some(core),
            _ => crowd
                .map(|crowd| behind_crowd(puzzle, crowd))
                .transpose()?
                .map(|it| join(it.givens(), it.blocked())),
        },
    };
    let demands = minimise(suspects.unwrap_or(all), |rest, _| is_hopeless(&with(rest)?, settings))?;
    let culprits = with(&demands)?;
    let regions =
        if demands.is_empty() { regions_to_blame(&culprits, settings)? } else { Vec::new() };
    Ok((culprits, regions))
}

fn regions_to_blame(bare: &Puzzle, settings: &Settings) -> Result<Vec<u32>> {
    let Some(map) = &bare.setup().regions else { return Ok(Vec::new()) };
    if let Some(Known::Impossible(_)) = Known::of(bare) {
        return Ok(Vec::new());
    }
    // Small regions make the plainest reason, so the large ones are tried for spare first.
    let size = |region: u32| map.shape().squares().filter(|&on| map.of(on) == Some(region)).count();
    let crowd = System::of(bare).crowded_regions();
    let mut regions = crowd.unwrap_or_else(|| Vec::from_iter(0..map.shape().height));
    regions.sort_by_cached_key(|&region| Reverse(size(region)));
    regions = minimise(regions, |kept, _| {
        let mut constraints = Constraint::of(bare);
        constraints
            .retain(|each| !matches!(each.label, Label::Region(region) if !kept.contains(&region)));
        Ok(!has_model(bare, constraints, settings)?)
    })?;
    regions.sort_unstable();
    Ok(regions)
}

/// Queens and crosses that a position adds to a puzzle, with which the puzzle breaks a rule, or else has no
/// solution, and of which none is spare for that. The puzzle must have a solution, and the position none.
///
/// # Errors
/// After a stop, and wherever [`solve`] fails.
pub(crate) fn mistake(
    puzzle: &Puzzle,
    position: &Puzzle,
    settings: &Settings,
) -> Result<(Vec<Square>, Vec<Square>)> {
    let mut marks = join(position.givens(), position.blocked());
    marks.retain(|(square, is_queen)| {
        let own = if *is_queen { puzzle.givens() } else { puzzle.blocked() };
        own.binary_search(square).is_err()
    });
    let with = |marks: &[Demand]| {
        let (queens, crosses) = split(marks);
        Ok(puzzle.clone().with(&queens, &crosses)?)
    };
    let blamed = match clash(&marks, with)? {
        Some(plainest) => plainest,
        None => minimise(marks, |rest, _| is_hopeless(&with(rest)?, settings))?,
    };
    Ok(split(&blamed))
}

/// A head start: the first conflict, or else the demands that varisat uses when it assumes them all on
/// the formula of the empty board.
fn core(puzzle: Classic, demands: &[Demand], settings: &Settings) -> Result<Option<Vec<Demand>>> {
    let n = puzzle.n();
    match puzzle.conflicts().next() {
        Some(Fault::Attack(a, b, _)) => return Ok(Some(vec![(a, true), (b, true)])),
        Some(Fault::Blocked(square)) => return Ok(Some(vec![(square, false), (square, true)])),
        _ if n > CORE_UP_TO => return Ok(None),
        _ => {}
    }
    let formula = Formula::of(&Puzzle::empty(n)?, EncodeOptions::default())?;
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
        Ok(true) => Err(Error::internal("two engines disagree on whether there is a solution")),
        Err(Error::Stopped(Stopped::GaveUp)) => Ok(None),
        Err(error) => Err(error),
    }
}
