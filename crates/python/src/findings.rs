//! What the audit of one formula found.

use nq_sat_api::Style;
use nq_sat_api::audit::AuditReport;
use nq_sat_api::encode::Lit;
use pyo3::prelude::*;

use crate::board::Board;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::text;
use crate::values::given;

/// What audit found. It is true only if the formula is shown to be both sound and complete.
///
/// Printing it gives the report in words. Where clauses were lists, "line k" is the k-th of them.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Audit(pub(crate) AuditReport);

#[pymethods]
impl Audit {
    /// Whether every model is a solution, or None if that was not decided.
    #[getter]
    fn sound(&self) -> Option<bool> {
        self.0.findings().sound
    }

    /// Whether every solution is a model, or None if that was not decided.
    #[getter]
    fn complete(&self) -> Option<bool> {
        self.0.findings().complete
    }

    /// Whether the formula is right, or None if that was not decided.
    #[getter]
    fn right(&self) -> Option<bool> {
        self.0.is_right()
    }

    /// The size of the board that it was held against.
    #[getter]
    fn n(&self) -> u32 {
        self.0.n()
    }

    /// Why it is wrong or was not judged, in one line.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.0.reason(&Style::default())
    }

    /// The numbering that was found, in words, unless it is the plain one.
    #[getter]
    fn numbering(&self) -> Option<String> {
        self.0.numbering()
    }

    /// The kind of its layout: "direct", "negated", "log", "order", "queens' lines" or "map".
    #[getter]
    fn layout(&self) -> Option<&'static str> {
        self.0.layout()
    }

    /// How many variables the formula has.
    #[getter]
    fn variables(&self) -> Option<usize> {
        self.0.size().map(|[variables, _]| variables)
    }

    /// How many clauses it has.
    #[getter]
    fn clauses(&self) -> Option<usize> {
        self.0.size().map(|[_, clauses]| clauses)
    }

    /// A board that the formula allows and that is no solution, as a puzzle with those queens given.
    #[getter]
    fn false_board(&self) -> Option<Puzzle> {
        self.0.false_board().map(|board| Puzzle::of(board, Style::default()))
    }

    /// A solution that the formula forbids.
    #[getter]
    fn lost_solution(&self, py: Python) -> Result<Option<Board>> {
        given(self.0.findings().lost_board.as_ref(), |lost| {
            let puzzle = Puzzle::of(self.0.puzzle().clone(), Style::default());
            Ok(Board::of(&Bound::new(py, puzzle)?, lost.board.clone()))
        })
    }

    /// The clauses that lose that solution.
    #[getter]
    fn blamed(&self) -> Vec<Vec<isize>> {
        let clauses = self.0.findings().lost_board.iter().flat_map(|lost| &lost.clauses);
        clauses
            .map(|clause| clause.literals.iter().copied().map(Lit::to_dimacs).collect())
            .collect()
    }

    /// What a strict solver would object to, such as wrong counts in the `p` line.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// Each rule that the formula was seen to lack, in whole or in part.
    #[getter]
    fn missing_rules(&self) -> Vec<String> {
        self.0.missing_rules()
    }

    /// What a grader should know, though it does not change the verdict.
    #[getter]
    fn notes(&self) -> Vec<String> {
        Vec::from_iter(self.0.caution())
    }

    /// The report as the command line gives it to programs.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn __bool__(&self) -> bool {
        self.right() == Some(true)
    }

    fn __str__(&self) -> Result<String> {
        text::printed(|out| self.0.write_text(&Style::default(), out))
    }

    fn __repr__(&self) -> String {
        let verdict = self.reason().unwrap_or("sound and complete".into());
        format!("<Audit for n = {}: {verdict}>", self.n())
    }
}
