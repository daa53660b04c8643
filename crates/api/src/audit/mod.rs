//! The mistake in someone else's formula.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_run::Settings;
use nq_sat_tools::{Audit, Cnf};
use serde::Serialize;

use crate::{Error, Input, Result, Style, json};

mod text;

const SPARE_MODELS: &str = "models outnumber boards: some board has several models, which differ \
    only in helper variables. To count or list boards, project onto the squares";

/// What [`audit`] found.
#[derive(Clone, Debug)]
pub struct AuditReport {
    empty: Puzzle,
    found: Audit,
    variables: usize,
    warnings: Vec<String>,
}

/// Audits a formula in which square (r, c) of the empty board of size n, from 1, is variable
/// (r − 1)·n + c. After a stop, the report holds what was known by then.
pub fn audit(cnf: Input, n: u32, settings: &Settings) -> Result<AuditReport> {
    settings.check(&[])?;
    let (empty, Input { name, text }) = (Puzzle::empty(n)?, cnf);
    let cnf = Cnf::parse(&text).map_err(|cause| Error::Cnf { input: name.clone(), cause })?;
    drop(text);
    Ok(AuditReport {
        found: nq_sat_tools::audit(&cnf, n, settings)?,
        empty,
        variables: cnf.variables(),
        warnings: cnf.warnings().iter().map(|warning| format!("{name}: {warning}")).collect(),
    })
}

#[derive(Serialize)]
struct Json {
    sound: Option<bool>,
    complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    false_board: Option<json::Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_solution: Option<json::Board>,
}

impl AuditReport {
    /// The verdicts with their witnesses.
    pub fn findings(&self) -> &Audit {
        &self.found
    }

    /// Whether the formula is both sound and complete, or `None` if that was not decided.
    pub fn is_right(&self) -> Option<bool> {
        match (self.found.sound, self.found.complete) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (Some(true), Some(true)) => Some(true),
            _ => None,
        }
    }

    /// What a strict solver would object to, such as wrong counts in the `p` line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What the text says and the JSON does not.
    pub fn remark(&self) -> Option<&'static str> {
        self.found.models_outnumber_boards.then_some(SPARE_MODELS)
    }

    /// The formula's number of variables, if it is wrong and they suit another n better.
    pub fn variables_of_another_size(&self) -> Option<usize> {
        let (n, side) = (self.empty.n() as usize, self.variables.isqrt());
        let suits_another = side < n || (side > n && side * side == self.variables);
        (self.is_right() == Some(false) && suits_another).then_some(self.variables)
    }

    /// The report for programs, on one line.
    pub fn to_json(&self) -> String {
        let found = &self.found;
        json::line(&Json {
            sound: found.sound,
            complete: found.complete,
            false_board: found.false_board.as_ref().map(|witness| (&witness.board).into()),
            lost_solution: found.lost_solution.as_ref().map(|lost| (&lost.solution).into()),
        })
    }

    /// The report for people.
    pub fn write_text(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        text::soundness(&self.found, style, out)?;
        text::completeness(&self.empty, &self.found, style, out)?;
        if let Some(remark) = self.remark() {
            writeln!(out, "note: {remark}.")?;
        }
        // Another numbering, or another n, shows as a missing rule.
        if self.is_right() == Some(false) {
            let n = self.empty.n();
            writeln!(out, "\nThis takes square (r,c), from 1, as variable (r - 1) * {n} + c.")?;
        }
        Ok(())
    }
}
