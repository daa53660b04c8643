//! A problem as the engines see it: what is left to decide, and the symmetries that spare them work.
//!
//! Classic and other rules differ here and in the kernels. The loops around those take a [`Task`].

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use nq_sat_board::{Crowd, Group, Placement, Puzzle, Square, Stop, verify};
use nq_sat_rules::{Board, Breach, Constraint, Images, Plain, Problem, System, Variant};

use crate::plan::Job;
use crate::{CountOptions, Error, Result, Settings};

/// The open rows for which a listing is cut into cubes, and finds one board of each class. Below,
/// the textbook loop is fast enough. Above, no listing ever ends, so the first boards must come at
/// once, and deep cubes are hard to complete.
pub(crate) const ROWS_WITH_CUBES: RangeInclusive<u32> = 9..=24;

/// Under other rules, no listing of more queens ends, so it should not wait for the leader of a class.
const CLASSES_UP_TO_QUEENS: u32 = 24;

/// The queens beside the givens, or `None` if there is no solution.
pub(crate) type Completion = Option<Vec<Square>>;

/// A board and its images, the least first. It is empty for a find that another one stands for.
pub(crate) type Class = Vec<Placement>;

pub(crate) struct Task<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) rest: Rest<'a>,
}

/// What the givens leave to decide, with the symmetries whose images an engine need not find.
pub(crate) enum Rest<'a> {
    Squares(&'a Puzzle, Group),
    Constraints(Constraints<'a>),
}

pub(crate) struct Constraints<'a> {
    pub(crate) variant: &'a Variant,
    pub(crate) images: Images,
    system: OnceLock<System>,
}

impl<'a> Constraints<'a> {
    /// With all its symmetries.
    pub(crate) fn of(variant: &'a Variant) -> Self {
        Self { variant, images: Images::of(variant), system: OnceLock::new() }
    }

    /// It is made on demand, since a theorem may answer for a board that is too large for it.
    pub(crate) fn system(&self) -> &System {
        self.system.get_or_init(|| System::of(self.variant))
    }

    /// Makes the system, unless a stop comes between its steps, which take long on a large board.
    pub(crate) fn prepare(&self, stop: &Stop) -> Result<()> {
        let constraints = self.variant.constraints();
        stop.check()?;
        self.system.get_or_init(|| System::under(self.variant, constraints));
        Ok(stop.check()?)
    }
}

impl<'a> Task<'a> {
    /// With the problem's symmetries, if they help the job.
    pub(crate) fn new(problem: &'a Problem, job: Job, settings: &Settings) -> Self {
        let mut task = Self::without_symmetry(problem);
        match (&mut task.rest, job) {
            // Someone's own formula need not have them.
            _ if settings.formula.is_some() => {}
            (Rest::Squares(puzzle, group), Job::List { fundamental })
            | (Rest::Squares(puzzle, group), Job::Count(&CountOptions { fundamental, .. }))
                if fundamental || ROWS_WITH_CUBES.contains(&puzzle.open_rows()) =>
            {
                *group = Group::of(puzzle);
            }
            (Rest::Squares(..), _) => {}
            (_, Job::List { fundamental: false })
                if problem.queens() > Some(CLASSES_UP_TO_QUEENS) => {}
            (Rest::Constraints(rest), _) => rest.images = Images::of(rest.variant),
        }
        task
    }

    pub(crate) fn without_symmetry(problem: &'a Problem) -> Self {
        let rest = match problem {
            Problem::Classic(puzzle) => Rest::Squares(puzzle, Group::trivial(puzzle.n())),
            Problem::Variant(variant) => {
                let images = Images::trivial(variant.shape());
                Rest::Constraints(Constraints { variant, images, system: OnceLock::new() })
            }
        };
        Self { problem, rest }
    }

    /// The board of a variant under other constraints than its own.
    pub(crate) fn under(
        problem: &'a Problem,
        variant: &'a Variant,
        others: Vec<Constraint>,
    ) -> Self {
        let (images, system) =
            (Images::trivial(variant.shape()), System::under(variant, others).into());
        Self { problem, rest: Rest::Constraints(Constraints { variant, images, system }) }
    }

    /// Whether some lines have too little room for their queens, which no engine would see quickly.
    pub(crate) fn is_hopeless(&self, stop: &Stop) -> bool {
        match &self.rest {
            Rest::Squares(puzzle, _) => Crowd::find(puzzle, stop).is_some(),
            Rest::Constraints(rest) => rest.system().is_overfull(),
        }
    }

    /// The images of some queens, themselves among them. Some may be the same.
    pub(crate) fn images(&self, queens: &[Square]) -> Vec<Vec<Square>> {
        match &self.rest {
            Rest::Squares(puzzle, group) => (group.members().iter())
                .map(|member| queens.iter().map(|&queen| member.apply(queen, puzzle.n())).collect())
                .collect(),
            Rest::Constraints(rest) => rest.images.class_of(queens),
        }
    }

    /// The class of a board, each member sorted.
    pub(crate) fn class_of(&self, queens: &[Square]) -> Class {
        let mut images = self.images(queens);
        images.iter_mut().for_each(|image| image.sort_unstable());
        images.sort_unstable();
        images.dedup();
        images.into_iter().map(Placement::new).collect()
    }

    pub(crate) fn with_givens(&self, mut queens: Vec<Square>) -> Placement {
        queens.extend(self.problem.givens());
        Placement::new(queens)
    }

    /// Adds the givens to the queens that an engine found, and verifies them.
    pub(crate) fn complete(&self, found: Completion) -> Result<Option<Board<'static>>> {
        found.map(|queens| self.verify(&self.with_givens(queens))).transpose()
    }

    pub(crate) fn verify(&self, board: &Placement) -> Result<Board<'static>> {
        let verified = match self.problem {
            Problem::Classic(puzzle) => {
                verify(puzzle, board).map(Board::from).map_err(Breach::from)
            }
            Problem::Variant(variant) => variant.verify(board.queens().to_vec()),
        };
        verified.map_err(|breach| {
            let breach = breach.describe(&Plain(self.problem.regions()));
            Error::Internal(format!("in a board that was found, {breach}"))
        })
    }
}

/// The class of a classic board, for an engine that finds the leader of each class and maybe others.
pub(crate) fn class_led_by(board: Placement, puzzle: &Puzzle, group: &Group) -> Class {
    if group.is_trivial() {
        return vec![board];
    }
    match verify(puzzle, &board) {
        Ok(solution) => group.class_led_by(&solution).unwrap_or_default(),
        // The listing makes an error of it.
        Err(_) => vec![board],
    }
}
