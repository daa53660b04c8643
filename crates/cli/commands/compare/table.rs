//! A table for people, written as its rows come.

use std::io::{self, Write};

use nq_sat_api::{Outcome, Trial};

use super::cells::{solver_name, verdict};

pub(super) fn row(
    trial: &Trial,
    is_first: bool,
    solver_width: usize,
    mut out: impl Write,
) -> io::Result<()> {
    let width = solver_width.max("varisat".len());
    let mut line = |[n, amo, solver, variables, clauses, encode, solve, verdict]: [String; 8]| {
        writeln!(
            out,
            "{n:>5}  {amo:<10}  {solver:<width$}  {variables:>9}  {clauses:>10}  {encode:>9}  {solve:>9}  {verdict}"
        )
    };
    if is_first {
        line(
            ["n", "amo", "solver", "variables", "clauses", "encode s", "solve s", "verdict"]
                .map(String::from),
        )?;
    }
    let timing = &trial.timing;
    line([
        trial.n.to_string(),
        trial.amo.to_string(),
        solver_name(trial),
        timing.size.variables.to_string(),
        timing.size.clauses.to_string(),
        format!("{:.4}", timing.encoding.as_secs_f64()),
        format!("{:.4}", timing.solving.as_secs_f64()),
        match timing.outcome {
            Outcome::Unknown(why) => format!("{} ({why})", verdict(trial)),
            _ => verdict(trial).into(),
        },
    ])
}
