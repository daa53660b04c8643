//! A race as CSV, one row a run: for programs and spreadsheets, and to be read back.

use std::io::{self, Write};

use super::run::{Entrant, Run};
use crate::front::cells::csv_row;

/// A new one goes at the end.
pub(super) const COLUMNS: [&str; 23] = [
    "n",
    "amo",
    "solver",
    "variables",
    "clauses",
    "encode_seconds",
    "solve_seconds",
    "verdict",
    "puzzle",
    "engine",
    "seed",
    "steps",
    "decisions",
    "conflicts",
    "rules",
    "card",
    "settings",
    "limit_seconds",
    "cpu_seconds",
    "peak_mb",
    "puzzle_id",
    "formula",
    "step_unit",
];

pub(super) fn heading(out: &mut dyn Write) -> io::Result<()> {
    csv_row(&COLUMNS, out)
}

pub(super) fn row(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let number = |number: Option<u64>| number.map_or(String::new(), |it| it.to_string());
    let ([variables, clauses], [steps, decisions, conflicts]) =
        (run.size.map(number), run.work.map(number));
    let [encoding, solving] =
        [run.encoding, run.solving].map(|it| format!("{:.6}", it.as_secs_f64()));
    let Entrant { engine, amo, solver, card, settings, .. } = run.entrant.clone();
    let (n, verdict, puzzle) = (run.n.to_string(), run.verdict_name().into(), run.puzzle.clone());
    let cells = [
        n,
        amo,
        solver,
        variables,
        clauses,
        encoding,
        solving,
        verdict,
        puzzle,
        engine,
        number(run.seed),
        steps,
        decisions,
        conflicts,
        run.rules.clone(),
        card,
        settings,
        run.limit.map(|it| it.as_secs_f64().to_string()).unwrap_or_default(),
        run.cpu.map(|it| format!("{:.6}", it.as_secs_f64())).unwrap_or_default(),
        run.peak_bytes.map(|it| format!("{:.1}", it as f64 / 1e6)).unwrap_or_default(),
        run.puzzle_id.clone(),
        run.entrant.formula(),
        run.step_unit().unwrap_or_default().into(),
    ];
    csv_row(&cells, out)
}
