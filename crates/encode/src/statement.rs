//! Constraints over variables, from which every language is written.

use nq_sat_board::Square;
use nq_sat_board::{Constraint, Label, Puzzle, System};

use crate::{Lit, Numbering, Quota, Remark, Subject};

/// So many of these variables are true.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    subject: Subject,
    pub(crate) literals: Vec<Lit>,
    pub(crate) least: usize,
    /// At most the number of literals, where it says nothing.
    pub(crate) most: usize,
}

impl Statement {
    pub(crate) fn label(&self) -> Option<Label> {
        match self.subject {
            Subject::Rule(label) => Some(label),
            _ => None,
        }
    }

    pub(crate) fn remark(&self) -> Remark {
        let quota = match self.least {
            0 => Quota::AtMost(self.most),
            2.. if self.least == self.literals.len() => Quota::Each,
            least if least == self.most => Quota::Exactly(least),
            least => Quota::AtLeast(least),
        };
        Remark::new(self.subject, quota)
    }
}

/// The statements of a puzzle, with the numbering of their variables.
#[derive(Clone, Debug)]
pub(crate) struct Statements {
    pub(crate) numbering: Numbering,
    pub(crate) all: Vec<Statement>,
}

impl Statements {
    pub(crate) fn new(puzzle: &Puzzle, compact: bool) -> Self {
        let setup = puzzle.setup();
        if compact {
            return Self::of_system(&System::of(puzzle));
        }
        let mut this =
            Self::over(Numbering::of_constraints(puzzle, false), &Constraint::of(puzzle));
        this.add(Subject::Givens, &setup.givens, setup.givens.len() as u32, None);
        this.add(Subject::Blocked, &setup.blocked, 0, Some(0));
        this.add(Subject::Pawns, &setup.pawns, 0, Some(0));
        this
    }

    pub(crate) fn of_system(system: &System) -> Self {
        Self::over(Numbering::of_system(system), &system.constraints)
    }

    fn over(numbering: Numbering, constraints: &[Constraint]) -> Self {
        let mut this = Self { numbering, all: Vec::new() };
        for Constraint { label, squares, least, most } in constraints {
            this.add(Subject::Rule(*label), squares, *least, *most);
        }
        this
    }

    fn add(&mut self, subject: Subject, squares: &[Square], least: u32, most: Option<u32>) {
        let literals: Vec<_> =
            squares.iter().filter_map(|&on| self.numbering.queen_on(on)).collect();
        let most = most.map_or(literals.len(), |most| literals.len().min(most as usize));
        if least > 0 || most < literals.len() {
            self.all.push(Statement { subject, literals, least: least as usize, most });
        }
    }
}
