//! CSV for programs and spreadsheets.

use std::io::Write;

use anyhow::Result;
use nq_sat_api::Trial;

use super::cells::{solver_name, verdict};

const COLUMNS: [&str; 8] =
    ["n", "amo", "solver", "variables", "clauses", "encode_seconds", "solve_seconds", "verdict"];

pub(super) fn row(trial: &Trial, is_first: bool, out: impl Write) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    if is_first {
        writer.write_record(COLUMNS)?;
    }
    let mut solver = solver_name(trial);
    // A spreadsheet would run such a cell as a formula.
    if solver.trim_start().starts_with(['=', '+', '-', '@']) {
        solver.insert(0, '\'');
    }
    let timing = &trial.timing;
    let seconds =
        [timing.encoding, timing.solving].map(|time| format!("{:.6}", time.as_secs_f64()));
    writer.serialize((
        trial.n,
        trial.amo.name(),
        solver,
        timing.size.variables,
        timing.size.clauses,
        seconds,
        verdict(trial),
    ))?;
    Ok(writer.flush()?)
}
