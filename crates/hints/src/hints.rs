//! One step after another, each the easiest there is.

use nq_sat_board::Stop;
use nq_sat_rules::{Board, Problem, Rules};
use nq_sat_run::problem::solve;
use nq_sat_run::{Error, Settings};

use crate::error::{HintError, Result};
use crate::grid::Grid;
use crate::levels::search::{self, Solutions};
use crate::levels::{confine, starve, suppose, tight};
use crate::position::Position;
use crate::set::{MAX_SIDE, Set};
use crate::step::{Grade, Step};

/// The steps from a position that has a solution. Its givens are the queens so far, and its blocked
/// squares the crosses.
#[derive(Debug)]
pub struct Hints {
    grid: Grid,
    queens: Set,
    closed: Set,
    solution: Board<'static>,
    solutions: Solutions,
    highest_level: u8,
    stop: Stop,
}

impl Hints {
    /// `None` if the position has no solution.
    pub fn new(position: &Problem, settings: &Settings) -> Result<Option<Self>> {
        if position.classic().is_none() && position.rules() != Rules::REGIONS {
            return Err(HintError::OtherRules);
        } else if position.shape().height > MAX_SIDE {
            return Err(HintError::TooLarge("hints, grades and pages to play on", MAX_SIDE));
        }
        let Some(solution) = solve(position, settings)? else { return Ok(None) };
        let grid = Grid::new(&position.as_variant()?);
        Ok(Some(Self {
            queens: grid.set(position.givens().iter().copied()),
            closed: grid.set(position.blocked().iter().copied()),
            solutions: Solutions::new(
                position.clone(),
                grid.set(solution.queens()),
                settings.clone(),
            ),
            grid,
            solution,
            highest_level: 1,
            stop: settings.stop.clone(),
        }))
    }

    /// Takes the next step. There is none once the puzzle is solved, or nothing more is forced.
    pub fn step(&mut self) -> Result<Option<Step>> {
        let Some(step) = self.easiest()? else { return Ok(None) };
        let [queens, closed] =
            [&step.queens, &step.closed].map(|it| self.grid.set(it.iter().copied()));
        let solution = self.solutions.first;
        if !(queens - solution).is_empty() || !(closed & self.solutions.in_some).is_empty() {
            return Err(Error::Internal("a hint contradicts a solution".into()).into());
        }
        (self.queens, self.closed) = (self.queens | queens, self.closed | closed);
        self.highest_level = self.highest_level.max(step.level());
        Ok(Some(step))
    }

    fn easiest(&mut self) -> Result<Option<Step>> {
        self.stop.check()?;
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
        match suppose::step(position, position.open - self.solutions.in_some, &self.stop)? {
            None => search::step(position, &mut self.solutions),
            supposed => Ok(supposed),
        }
    }

    /// Whether all the queens stand.
    pub fn is_solved(&self) -> bool {
        self.queens == self.solutions.first
    }

    /// The grade, once there are no more steps.
    pub fn grade(&self) -> Grade {
        if self.is_solved() { Grade::of_level(self.highest_level) } else { Grade::Ambiguous }
    }

    /// A solution, which an engine found.
    pub fn solution(&self) -> &Board<'static> {
        &self.solution
    }
}
