//! One step after another, each the easiest there is.

use nq_sat_board::{Puzzle, Rules, Solution};
use nq_sat_run::{Cause, Error, Result, Settings, SolveOptions, solve};

use crate::hint::logic::grid::{Grid, MAX_SIDE, Set};
use crate::hint::logic::levels::search::Solutions;
use crate::hint::logic::levels::{confine, search, starve, suppose, tight};
use crate::hint::logic::position::Position;
use crate::hint::logic::step::{Grade, Step};

/// The steps from a position that has a solution. Its givens are the queens so far, and its blocked
/// squares the crosses.
#[derive(Debug)]
pub(crate) struct Hints {
    grid: Grid,
    queens: Set,
    closed: Set,
    solution: Solution,
    solutions: Solutions,
    highest_level: u8,
}

/// Refuses a board that is too large for hints.
pub(crate) fn check_side(side: u32) -> Result<()> {
    if side > MAX_SIDE {
        return Err(Error::Refused(
            Cause::NoHints,
            format!("hints, grades and pages to play on have a limit of n = {MAX_SIDE}"),
        ));
    }
    Ok(())
}

impl Hints {
    /// The hints from a position, or `None` if it has no solution.
    ///
    /// # Errors
    /// If the rules are not classic or `regions`, the side is above [`MAX_SIDE`], or solving stops or fails.
    pub(crate) fn new(position: &Puzzle, settings: &Settings) -> Result<Option<Self>> {
        if !position.is_classic() && position.rules() != Rules::REGIONS {
            let message =
                "hints, grades and pages to play on are for the classic rules and for regions";
            return Err(Error::Refused(Cause::NoHints, message.into()));
        }
        check_side(position.shape().height)?;
        let Some(solution) = solve(position, SolveOptions::default(), settings)? else {
            return Ok(None);
        };
        let grid = Grid::new(position);
        let queens = grid.set(position.givens().iter().copied());
        let closed = grid.set(position.blocked().iter().copied());
        let first = grid.set(solution.queens());
        let solutions = Solutions::new(position.clone(), first, settings.clone());
        Ok(Some(Self { grid, queens, closed, solution, solutions, highest_level: 1 }))
    }

    /// Takes the next step. There is none once the puzzle is solved, or nothing more is forced.
    ///
    /// # Errors
    /// If the work is stopped, or the engine behind the last level fails.
    pub(crate) fn step(&mut self) -> Result<Option<Step>> {
        let Some(step) = self.easiest()? else { return Ok(None) };
        let [queens, closed] =
            [&step.queens, &step.closed].map(|it| self.grid.set(it.iter().copied()));
        let solution = self.solutions.first;
        if !(queens - solution).is_empty() || !(closed & self.solutions.in_some).is_empty() {
            return Err(Error::internal("a hint contradicts a solution"));
        }
        (self.queens, self.closed) = (self.queens | queens, self.closed | closed);
        self.highest_level = self.highest_level.max(step.level());
        Ok(Some(step))
    }

    fn easiest(&mut self) -> Result<Option<Step>> {
        let stop = &self.solutions.settings.stop;
        stop.check()?;
        let position = &Position::new(&self.grid, self.queens, self.closed);
        if position.is_solved() {
            return Ok(None);
        }
        let plain = tight::step(position)
            .or_else(|| starve::step(position))
            .or_else(|| confine::step(position, self.solutions.first));
        if plain.is_some() {
            return Ok(plain);
        }
        match suppose::step(position, position.open - self.solutions.in_some, stop)? {
            None => search::step(position, &mut self.solutions),
            supposed => Ok(supposed),
        }
    }

    /// Whether all the queens stand.
    pub(crate) fn is_solved(&self) -> bool {
        self.queens == self.solutions.first
    }

    /// The grade, once there are no more steps.
    pub(crate) fn grade(&self) -> Grade {
        if self.is_solved() { Grade::of_level(self.highest_level) } else { Grade::Ambiguous }
    }

    /// A solution, which an engine found.
    pub(crate) fn solution(&self) -> &Solution {
        &self.solution
    }
}
