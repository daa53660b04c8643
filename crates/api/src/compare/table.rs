//! A table for people: all puzzles together, and then each by itself, with the best entrant first.

use std::io::{self, Write};

use super::run::{Run, RunVerdict};
use super::sample::{Sample, grouped, quantile};
use super::twins::Distinct;
use crate::cells::inert;

const HEADINGS: Row<&str> = [
    "puzzle",
    "method",
    "variables",
    "clauses",
    "solved",
    "PAR-2 s",
    "median s",
    "quartiles s",
    "CPU s",
    "peak MB",
    "steps",
    "verdict",
];

type Row<T = String> = [T; 12];

/// A longer name pushes its own row aside, and no other.
const WIDEST: usize = 80;

/// What stands for the puzzle in the rows that sum up.
const ALL: &str = "(all)";

const UNSOLVED: &str = "unsolved";

pub(super) fn write(runs: &[Run], out: &mut dyn Write) -> io::Result<()> {
    let puzzles = grouped(runs.iter().cloned(), Run::instance);
    let mut rows = Vec::new();
    if puzzles.len() > 1 {
        rows.extend(block(runs, true));
        rows.push(Row::default());
    }
    rows.extend(puzzles.iter().flat_map(|runs| block(runs, false)));

    // A column that no row fills is left out.
    let mut widths = [0; 12];
    for row in &rows {
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let width = cell.chars().count().clamp(HEADINGS[column].len(), WIDEST);
            widths[column] = widths[column].max(width);
        }
    }
    let heading = HEADINGS.map(String::from);
    for row in rows.first().map(|_| &heading).into_iter().chain(&rows) {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            match column {
                _ if width == 0 => {}
                2..11 => line += &format!("{cell:>width$}  "),
                _ => line += &format!("{cell:<width$}  "),
            }
        }
        out.write_all(format!("{}\n", line.trim_end()).as_bytes())?;
    }
    Ok(())
}

fn block(runs: &[Run], is_summary: bool) -> Vec<Row> {
    let Distinct { runs, twins } = Distinct::of(runs);
    let mut rows = Vec::new();
    for sample in Sample::ranked(&runs) {
        let (first, label) = (sample.runs[0], sample.entrant().label());
        let (mut puzzle, mut size, mut remarks) = (ALL.into(), [None; 2], Vec::new());
        if !is_summary {
            (puzzle, size) = (inert(&first.instance()), first.size);
            remarks.push(verdict(&sample));
        }
        let errors = sample.runs.iter().filter(|run| run.fault.is_some()).count();
        if errors > 0 && (is_summary || errors < sample.runs.len()) {
            remarks.push(crate::counted(errors, "error"));
        }
        if let Some(twins) = twins.get(&label) {
            remarks.push(format!("the same formula as {}", twins.join(", ")));
        }
        let [lower, upper] = [0.25, 0.75].map(|share| time(quantile(&sample.seconds, share)));
        let has_spread = sample.runs.len() > 1 && lower != UNSOLVED;
        let solved = || sample.runs.iter().filter(|run| run.seconds().is_finite());
        let cpu = median(solved().filter_map(|run| Some(run.cpu?.as_secs_f64())));
        let peak = sample.runs.iter().filter_map(|run| run.peak_bytes).max();
        let steps = median(solved().filter_map(|run| Some(run.work[0]? as f64)));
        let [variables, clauses] =
            size.map(|size| size.map(|it| it.to_string()).unwrap_or_default());
        rows.push([
            puzzle,
            label,
            variables,
            clauses,
            format!("{}/{}", sample.solved().len(), sample.runs.len()),
            sample.par2().map(time).unwrap_or_default(),
            time(sample.median()),
            if has_spread { format!("{lower}..{upper}") } else { String::new() },
            cpu.map(time).unwrap_or_default(),
            peak.map(|bytes| format!("{:.0}", bytes as f64 / 1e6)).unwrap_or_default(),
            steps.map(|steps| format!("{steps:.0}")).unwrap_or_default(),
            remarks.join("; "),
        ]);
    }
    rows
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    (!values.is_empty()).then(|| quantile(&values, 0.5))
}

/// Three digits, down to microseconds.
fn time(seconds: f64) -> String {
    let decimals = (2.0 - seconds.log10().floor()).clamp(0.0, 6.0) as usize;
    if seconds.is_finite() { format!("{seconds:.decimals$}") } else { UNSOLVED.into() }
}

fn verdict(sample: &Sample) -> String {
    let decided = sample.runs.iter().find(|run| run.seconds().is_finite());
    let run =
        decided.or(sample.runs.iter().find(|run| run.fault.is_none())).unwrap_or(&sample.runs[0]);
    match run.verdict {
        RunVerdict::Unknown(Some(why)) => format!("unknown ({why})"),
        _ => run.verdict_name().into(),
    }
}
