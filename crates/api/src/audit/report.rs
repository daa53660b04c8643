//! What the audit of one formula found.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Rules};
use serde::Serialize;
use serde_json::value::RawValue;

use super::cnf::CnfError;
use super::findings::{Findings, Mistake};
use super::grade::Graded;
use super::map::Map;
use super::options::AuditOptions;
use super::{reason, text};
use crate::draw::format::with_queens;
use crate::draw::style::Style;
use crate::json;

const SPARE_MODELS: &str = "some board has several models, which differ only in variables that are not squares. \
    That is not a fault, but a model counter would count such a board more than once";

/// What [`audit()`](crate::audit()) found.
#[derive(Clone, Debug)]
pub struct AuditReport {
    pub(super) name: String,
    pub(super) grade: Graded,
    pub(super) is_size_found: bool,
    pub(super) is_strict: bool,
    pub(super) is_fundamental: bool,
    /// False where a strict audit found no formula to judge.
    pub(crate) is_read: bool,
    pub(super) strict_error: Option<CnfError>,
    pub(super) warnings: Vec<String>,
    /// The variables and the clauses, if the file could be read.
    pub(super) size: Option<[usize; 2]>,
}

#[derive(Default, Serialize)]
pub(crate) struct Json {
    file: String,
    pub(crate) verdict: &'static str,
    sound: Option<bool>,
    complete: Option<bool>,
    pub(crate) n: Option<u32>,
    numbering: Option<String>,
    mistake: Option<String>,
    false_board: Option<Box<RawValue>>,
    lost_solution: Option<Box<RawValue>>,
    missing_rules: Vec<String>,
    implied_only: Option<u64>,
    strict_error: Option<String>,
    pub(crate) reason: Option<String>,
    pub(crate) error: Option<String>,
    pub(crate) layout: Option<&'static str>,
    pub(crate) variables: Option<usize>,
    pub(crate) clauses: Option<usize>,
    models: Option<u128>,
    solutions: Option<u128>,
}

impl Json {
    pub(crate) fn of_error(file: &str, n: Option<u32>, error: &str) -> Self {
        Self {
            file: file.into(),
            verdict: "error",
            n,
            error: Some(error.into()),
            ..Self::default()
        }
    }
}

impl AuditReport {
    pub(super) fn new(name: String, grade: Graded, options: &AuditOptions) -> Self {
        Self {
            name,
            grade,
            is_size_found: options.puzzle.is_none() && options.grid.is_none(),
            is_strict: options.is_strict,
            is_fundamental: options.fundamental,
            is_read: true,
            strict_error: None,
            warnings: Vec::new(),
            size: None,
        }
    }

    /// The verdicts with their witnesses.
    pub fn findings(&self) -> &Findings {
        &self.grade.audit
    }

    /// The size of the board that the formula was held against, or the height of a rectangle.
    pub fn n(&self) -> u32 {
        self.puzzle().shape().height
    }

    /// The puzzle that it was held against.
    pub fn puzzle(&self) -> &Puzzle {
        &self.grade.puzzle
    }

    /// A board that the formula allows and that is no solution, with its queens as givens.
    pub fn false_board(&self) -> Option<Puzzle> {
        let rule = self.findings().broken_rules.first().map(|witness| &witness.board);
        let queens =
            rule.or(self.findings().ignored_clue.as_ref().map(|witness| &witness.board))?;
        Some(with_queens(self.puzzle(), queens))
    }

    /// Each rule that the formula was seen to lack, in whole or in part.
    pub fn missing_rules(&self) -> Vec<String> {
        self.findings().broken_rules.iter().map(ToString::to_string).collect()
    }

    /// Where CaDiCaL or Kissat would refuse the file, and why.
    pub(crate) fn strict_error(&self) -> Option<&CnfError> {
        self.strict_error.as_ref()
    }

    /// The same, if that makes the formula wrong.
    fn strict_fault(&self) -> Option<String> {
        self.strict_error().filter(|_| self.is_strict).map(reason::unparsed)
    }

    /// Whether the formula is right, or `None` if that was not decided.
    pub fn is_right(&self) -> Option<bool> {
        if self.strict_fault().is_some() { Some(false) } else { self.grade.is_right() }
    }

    /// A mistake that is known by name.
    pub fn mistake(&self) -> Option<Mistake> {
        self.grade.mistake
    }

    /// Whether the formula was not judged because no numbering fits it.
    pub fn lacks_numbering(&self) -> bool {
        let is_unjudged = self.grade.map.is_none() && self.mistake().is_none();
        self.is_read && is_unjudged && self.findings().stopped.is_none()
    }

    /// Whether a slip leaves the two verdicts with nothing to say about the author's work.
    pub(crate) fn has_slip(&self) -> bool {
        self.mistake().is_some_and(Mistake::is_slip)
    }

    /// The kind of its layout: `direct`, `negated`, `log`, `order`, `queens' lines` or `map`.
    pub fn layout(&self) -> Option<&'static str> {
        self.grade.map.as_ref().filter(|_| !self.has_slip()).map(Map::kind)
    }

    /// How many variables the formula has, and how many clauses.
    pub fn size(&self) -> Option<[usize; 2]> {
        self.size
    }

    /// Where no layout was found, how many models the formula has and how many solutions there are, if both
    /// were soon counted.
    pub fn counts(&self) -> Option<[u128; 2]> {
        self.grade.counts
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

    /// What a grader should know, though it does not change the verdict.
    pub fn caution(&self) -> Option<String> {
        self.strict_error().filter(|_| !self.is_strict).map(reason::unparsed)
    }

    /// Why the formula is wrong or was not judged, in one line.
    pub fn reason(&self, style: &Style) -> Option<String> {
        let judged = reason::of(&self.grade, style).filter(|_| self.is_read);
        self.strict_fault().into_iter().chain(judged).reduce(|all, next| all + "; " + &next)
    }

    /// The board and the rules, as far as they were found and not given.
    pub(crate) fn terms_found(&self) -> Option<String> {
        let puzzle = self.puzzle();
        let mut terms =
            puzzle.shape().side().map_or(puzzle.shape().to_string(), |n| format!("n = {n}"));
        if puzzle.rules() != Rules::QUEENS {
            terms += &format!(", {} rules", puzzle.rules().name());
        }
        (self.is_size_found && self.is_read).then_some(terms)
    }

    pub(crate) fn json(&self, file: &str, style: &Style) -> Json {
        let found = self.findings();
        let lost = found.lost_board.as_ref().map(|lost| Vec::from_iter(lost.board.queens()));
        let reasons = self.reason(style).into_iter().chain(self.caution());

        Json {
            file: file.into(),
            verdict: match self.is_right() {
                Some(true) => "right",
                Some(false) => "wrong",
                None => "unknown",
            },
            n: self.is_read.then(|| self.n()),
            sound: found.sound,
            complete: found.complete,
            numbering: self.numbering(),
            mistake: self.mistake().map(|mistake| reason::mistake(mistake, self.n(), style)),
            false_board: self.false_board().as_ref().map(json::raw),
            lost_solution: lost.map(|it| json::raw(&with_queens(self.puzzle(), &it))),
            missing_rules: self.missing_rules(),
            implied_only: found.implied_only.filter(|_| self.grade.is_right() == Some(true)),
            strict_error: self.strict_error().map(ToString::to_string),
            reason: reasons.reduce(|all, next| all + "; " + &next),
            error: None,
            layout: self.layout(),
            variables: self.size.map(|[variables, _]| variables),
            clauses: self.size.map(|[_, clauses]| clauses),
            models: self.counts().map(|[models, _]| models),
            solutions: self.counts().map(|[_, solutions]| solutions),
        }
    }

    /// The report for programs, on one line.
    pub fn to_json(&self) -> String {
        json::line(&self.json(&self.name, &Style::default()))
    }

    /// The report for people.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        let (shape, reason) = (self.puzzle().shape(), self.reason(style).unwrap_or_default());
        if self.is_right() == Some(false) {
            writeln!(out, "wrong: {reason}.")?;
            if !self.is_read || self.has_slip() || self.lacks_numbering() {
                return Ok(());
            }
            writeln!(out)?;
        } else if self.lacks_numbering() {
            return writeln!(out, "sound: unknown.\ncomplete: unknown.\n\nNot judged: {reason}.");
        }
        text::soundness(&self.grade, style, out)?;
        text::completeness(&self.grade, self.is_fundamental, style, out)?;
        if self.is_size_found {
            writeln!(out, "size: {shape}, as the CNF shows.")?;
            if self.puzzle().rules() != Rules::QUEENS {
                writeln!(out, "rules: {}.", self.puzzle().rules().name())?;
            }
        }
        let gave_up = (self.findings().gave_up && self.is_right().is_none()).then_some(reason);
        for note in [self.remark().map(String::from), self.caution(), gave_up].into_iter().flatten()
        {
            writeln!(out, "note: {note}.")?;
        }
        match (self.layout(), self.numbering()) {
            (Some(kind @ ("log" | "order" | "queens' lines")), Some(words)) => {
                writeln!(out, "layout: {kind}, with {words}.")
            }
            (_, Some(numbering)) => writeln!(out, "numbering: {numbering}."),
            (_, None) if self.grade.is_right() == Some(false) => {
                let n = shape.width;
                writeln!(out, "\nThis takes square (r,c), from 1, as variable (r - 1) * {n} + c.")
            }
            (_, None) => Ok(()),
        }
    }
}
