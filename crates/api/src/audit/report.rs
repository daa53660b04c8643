//! What the audit of one formula found.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_tools::{Audit, Grade, Mistake};
use serde::Serialize;

use super::{reason, text};
use crate::{Style, json};

const SPARE_MODELS: &str = "models outnumber boards: some board has several models, which differ \
    only in helper variables. To count or list boards, project onto the squares";

/// What [`audit`](crate::audit) found.
#[derive(Clone, Debug)]
pub struct AuditReport {
    pub(super) grade: Grade,
    pub(super) is_size_found: bool,
    pub(super) warnings: Vec<String>,
}

#[derive(Default, Serialize)]
pub(super) struct Json {
    sound: Option<bool>,
    complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbering: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    false_board: Option<json::Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_solution: Option<json::Board>,
}

impl AuditReport {
    /// The verdicts with their witnesses.
    pub fn findings(&self) -> &Audit {
        &self.grade.audit
    }

    /// The size of the board that the formula was held against.
    pub fn n(&self) -> u32 {
        self.grade.puzzle.n()
    }

    /// The puzzle that it was held against.
    pub fn puzzle(&self) -> &Puzzle {
        &self.grade.puzzle
    }

    /// A board that the formula allows and that is no solution, with its queens as givens.
    pub fn false_board(&self) -> Option<&Puzzle> {
        let rule = self.findings().false_board.as_ref().map(|witness| &witness.board);
        rule.or(self.findings().ignored_clue.as_ref().map(|witness| &witness.board))
    }

    /// Whether the formula is right, or `None` if that was not decided.
    pub fn is_right(&self) -> Option<bool> {
        self.grade.is_right()
    }

    /// A slip of notation that makes the formula wrong whatever it says.
    pub fn mistake(&self) -> Option<Mistake> {
        self.grade.mistake
    }

    /// Whether the formula was not judged because no numbering fits it.
    pub fn lacks_numbering(&self) -> bool {
        self.grade.map.is_none() && self.mistake().is_none() && self.findings().stopped.is_none()
    }

    /// The numbering in words, unless it is the plain one.
    pub fn numbering(&self) -> Option<String> {
        self.grade.map.as_ref().filter(|map| !map.is_plain()).map(ToString::to_string)
    }

    /// What a strict solver would object to, such as wrong counts in the `p` line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What the text says and the JSON does not.
    pub fn remark(&self) -> Option<&'static str> {
        (self.findings().models_outnumber_boards && self.mistake().is_none())
            .then_some(SPARE_MODELS)
    }

    /// Why the formula is wrong or was not judged, in one line.
    pub fn reason(&self, style: &Style) -> Option<String> {
        reason::of(&self.grade, style)
    }

    pub(super) fn json(&self) -> Json {
        let found = self.findings();
        Json {
            sound: found.sound,
            complete: found.complete,
            numbering: self.numbering(),
            mistake: self.mistake().map(|mistake| reason::mistake(mistake, self.n())),
            false_board: self.false_board().map(Into::into),
            lost_solution: found.lost_solution.as_ref().map(|lost| (&lost.solution).into()),
        }
    }

    /// The report for programs, on one line.
    pub fn to_json(&self) -> String {
        json::line(&self.json())
    }

    /// The report for people.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        if let Some(mistake) = self.mistake() {
            return writeln!(out, "wrong: {}.", reason::mistake(mistake, self.n()));
        } else if self.lacks_numbering() {
            let why = reason::no_numbering(self.n());
            return writeln!(out, "sound: unknown.\ncomplete: unknown.\n\nNot judged: {why}.");
        }
        text::soundness(&self.grade, style, out)?;
        text::completeness(&self.grade, style, out)?;
        if self.is_size_found {
            writeln!(out, "size: {0}x{0}, as the CNF shows.", self.n())?;
        }
        if let Some(remark) = self.remark() {
            writeln!(out, "note: {remark}.")?;
        }
        match self.numbering() {
            Some(numbering) => writeln!(out, "numbering: {numbering}."),
            None if self.is_right() == Some(false) => {
                let n = self.n();
                writeln!(out, "\nThis takes square (r,c), from 1, as variable (r - 1) * {n} + c.")
            }
            None => Ok(()),
        }
    }
}
