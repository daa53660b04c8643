//! A puzzle with all that a page shows of it.

use nq_sat_board::{Puzzle, Square};
use nq_sat_run::Result;

use crate::draw::style::counted;
use crate::hint::logic::hints::Hints;
use crate::hint::{Grade, Step};

pub(super) struct Worked<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) steps: Vec<Step>,
    pub(super) grade: Grade,
    pub(super) solution: Vec<Square>,
}

impl<'a> Worked<'a> {
    pub(super) fn out(puzzle: &'a Puzzle, mut hints: Hints) -> Result<Self> {
        let mut steps = Vec::new();
        while let Some(step) = hints.step()? {
            steps.push(step);
        }
        let solution = hints.solution().queens().collect();
        Ok(Self { puzzle, steps, grade: hints.grade(), solution })
    }

    /// Such as `8×8, easy`.
    pub(super) fn caption(&self) -> String {
        let grade =
            if self.grade == Grade::Ambiguous { "several solutions" } else { self.grade.name() };
        format!("{0}×{0}, {grade}", self.puzzle.shape().height)
    }

    pub(super) fn rules(&self) -> String {
        match self.puzzle.setup().stars {
            Some(stars) => format!(
                "Place {} in each row, column and region. No two may touch, even at a corner.",
                counted(stars, "queen")
            ),
            None => "Place 1 queen in each row and column. No two may share a diagonal.".into(),
        }
    }
}
