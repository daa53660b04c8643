//! An instance as the engines see it: what is left to decide, and the symmetries that spare them work.
//!
//! Classic and other rules differ here and in the kernels. The loops around those take a [`Task`].

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use nq_sat_board::{
    Classic, Constraint, Crowd, Group, Plain, Puzzle, Solution, Square, Stop, Symmetry, System,
};

use nq_sat_engines::search::Explorer;

use crate::job::Job;
use crate::{CountOptions, Error, Instance, OwnFormula, Result};

/// The open rows for which a listing is cut into pieces, and finds one board of each class. Below,
/// the textbook loop is fast enough. Above, no listing ever ends, so the first boards must come at
/// once, and deep pieces are hard to complete.
pub(crate) const ROWS_WITH_PIECES: RangeInclusive<u32> = 9..=24;

/// Under other rules, no listing of more queens ends, so it should not wait for the leader of a class.
const CLASSES_UP_TO_QUEENS: u32 = 24;

/// The queens beside the givens, or `None` if there is no solution.
pub(crate) type Completion = Option<Vec<Square>>;

/// A board and its images, the least first. It is empty for a find that another one stands for.
pub(crate) type Class = Vec<Vec<Square>>;

pub(crate) struct Task<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) formula: Option<&'a OwnFormula>,
    /// The symmetries whose images an engine need not find.
    pub(crate) group: Group,
    system: OnceLock<System>,
    /// The search by lines reads the puzzle, so it knows of no other constraints.
    pub(crate) may_go_by_lines: bool,
}

impl<'a> Task<'a> {
    /// With the puzzle's symmetries, if they help the job.
    pub(crate) fn new(instance: &'a dyn Instance, job: Job) -> Self {
        let mut task = Self::without_symmetry(instance);
        let helps = match (task.puzzle.classic(), job) {
            // Someone's own formula need not have them.
            _ if task.formula.is_some() => false,
            (Some(puzzle), Job::List { fundamental })
            | (Some(puzzle), Job::Count(&CountOptions { fundamental, .. })) => {
                fundamental || ROWS_WITH_PIECES.contains(&puzzle.open_rows())
            }
            (Some(_), _) => false,
            (None, Job::List { fundamental: false }) => {
                task.puzzle.queens() <= Some(CLASSES_UP_TO_QUEENS)
            }
            (None, _) => true,
        };
        if helps {
            task.group = Group::of(task.puzzle);
        }
        task
    }

    pub(crate) fn without_symmetry(instance: &'a dyn Instance) -> Self {
        let (puzzle, formula) = (instance.puzzle(), instance.own_formula());
        Self {
            puzzle,
            formula,
            group: Group::trivial(puzzle.shape()),
            system: OnceLock::new(),
            may_go_by_lines: true,
        }
    }

    /// The board of a puzzle that is not classic, under other constraints than its own.
    pub(crate) fn under(puzzle: &'a Puzzle, others: Vec<Constraint>) -> Self {
        Self {
            system: System::under(puzzle, others).into(),
            may_go_by_lines: false,
            ..Self::without_symmetry(puzzle)
        }
    }

    pub(crate) fn instance(&self) -> &'a dyn Instance {
        match self.formula {
            Some(own) => own,
            None => self.puzzle,
        }
    }

    /// For an engine that a plan chooses only under the classic rules.
    pub(crate) fn classic(&self) -> Result<Classic<'a>> {
        self.puzzle.classic().ok_or_else(|| Error::internal("this engine needs a classic puzzle"))
    }

    /// What is left under other rules. It is made on demand, since a theorem may answer for a board
    /// that is too large for it.
    pub(crate) fn system(&self) -> &System {
        self.system.get_or_init(|| System::of(self.puzzle))
    }

    /// Makes the system, unless a stop comes between its steps, which take long on a large board.
    pub(crate) fn prepare(&self, stop: &Stop) -> Result<()> {
        let constraints = Constraint::of(self.puzzle);
        stop.check()?;
        self.system.get_or_init(|| System::under(self.puzzle, constraints));
        Ok(stop.check()?)
    }

    /// The search that suits the system best.
    pub(crate) fn explorer(&self, stop: &Stop) -> Result<Explorer> {
        let explorer = Explorer::new(self.system(), self.group.clone())?;
        if !self.may_go_by_lines {
            return Ok(explorer);
        }
        Ok(explorer.by_lines_if_faster(self.puzzle, self.system(), stop)?)
    }

    /// Whether some lines have too little room for their queens, which no engine would see quickly.
    pub(crate) fn is_hopeless(&self, stop: &Stop) -> bool {
        match self.puzzle.classic() {
            Some(puzzle) => Crowd::find(puzzle, stop).is_some(),
            None => self.system().is_overfull() || self.system().crowded_regions().is_some(),
        }
    }

    /// The images of some queens, themselves among them. Some may be the same.
    pub(crate) fn images(&self, queens: &[Square]) -> Vec<Vec<Square>> {
        let Some(puzzle) = self.puzzle.classic() else { return self.group.class_of(queens) };
        // Sorting them would change the order in which a solver finds its boards.
        let image =
            |member: &Symmetry| queens.iter().map(|&on| member.apply(on, puzzle.n())).collect();
        self.group.members().iter().map(image).collect()
    }

    /// The class of a classic board, for an engine that finds the leader of each class and maybe others.
    pub(crate) fn class_led_by(&self, board: Vec<Square>) -> Class {
        if self.group.is_trivial() {
            return vec![board];
        }
        match self.puzzle.verify(&board) {
            Ok(solution) => self.group.class_led_by(&solution).unwrap_or_default(),
            // The listing makes an error of it.
            Err(_) => vec![board],
        }
    }

    pub(crate) fn with_givens(&self, mut queens: Vec<Square>) -> Vec<Square> {
        queens.extend(self.puzzle.givens());
        queens
    }

    /// Adds the givens to the queens that an engine found, and verifies them.
    pub(crate) fn complete(&self, found: Completion) -> Result<Option<Solution>> {
        found.map(|queens| self.verify(&self.with_givens(queens))).transpose()
    }

    pub(crate) fn verify(&self, board: &[Square]) -> Result<Solution> {
        self.puzzle.verify(board).map_err(|fault| {
            let fault = fault.describe(&Plain(self.puzzle.regions()));
            Error::internal(format!("in a board that was found, {fault}"))
        })
    }
}
