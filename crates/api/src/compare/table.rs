//! A table for people: the entrants of each puzzle, the best first, and then of all puzzles together.

use std::io::{self, Write};

use super::run::{Run, RunVerdict};
use super::sample::{Sample, quantile};
use crate::cells::inert;

const HEADINGS: [&str; 9] = [
    "puzzle",
    "method",
    "variables",
    "clauses",
    "solved",
    "median s",
    "quartiles s",
    "steps",
    "verdict",
];

/// A longer name pushes its own row aside, and no other.
const WIDEST: usize = 80;

/// What stands for the puzzle in the rows that sum up.
const ALL: &str = "(all)";

#[derive(Debug)]
pub(super) struct Table {
    /// The columns of the puzzle and of the method.
    widths: [usize; 2],
    blocks: usize,
}

impl Table {
    pub(super) fn new(widths: [usize; 2]) -> Self {
        Self { widths: widths.map(|width| width.clamp("puzzle".len(), WIDEST)), blocks: 0 }
    }

    fn line(&self, cells: [String; 9], out: &mut dyn Write) -> io::Result<()> {
        let [puzzle, method, variables, clauses, solved, median, quartiles, steps, verdict] = cells;
        let [first, second] = self.widths;
        let line = format!(
            "{puzzle:<first$}  {method:<second$}  {variables:>9}  {clauses:>9}  {solved:>7}  {median:>9}  {quartiles:>19}  {steps:>9}  {verdict}"
        );
        out.write_all(format!("{}\n", line.trim_end()).as_bytes())
    }

    /// The rows of one puzzle.
    pub(super) fn block(&mut self, runs: &[Run], out: &mut dyn Write) -> io::Result<()> {
        let Some(first) = runs.first() else { return Ok(()) };
        if self.blocks == 0 {
            self.line(HEADINGS.map(String::from), out)?;
        }
        self.blocks += 1;
        for sample in Sample::ranked(runs) {
            let mut cells = cells(&sample);
            cells[0] = inert(&first.puzzle);
            [cells[2], cells[3]] =
                sample.runs[0].size.map(|size| size.map_or(String::new(), |it| it.to_string()));
            cells[8] = verdict(&sample);
            self.line(cells, out)?;
        }
        Ok(())
    }

    /// The rows that sum up, if there are several puzzles.
    pub(super) fn end(&self, runs: &[Run], out: &mut dyn Write) -> io::Result<()> {
        if self.blocks > 1 {
            writeln!(out)?;
            Sample::ranked(runs).iter().try_for_each(|sample| self.line(cells(sample), out))?;
        }
        Ok(())
    }
}

fn cells(sample: &Sample) -> [String; 9] {
    let [lower, upper] = [0.25, 0.75].map(|share| time(quantile(&sample.seconds, share)));
    let has_spread = sample.runs.len() > 1 && lower != UNSOLVED;
    let quartiles = if has_spread { format!("{lower}..{upper}") } else { String::new() };
    let solved = sample.runs.iter().filter(|run| run.seconds().is_finite());
    let mut steps: Vec<_> =
        solved.filter_map(|run| run.work[0]).map(|steps| steps as f64).collect();
    steps.sort_by(f64::total_cmp);
    let steps =
        if steps.is_empty() { String::new() } else { format!("{:.0}", quantile(&steps, 0.5)) };
    let share = format!("{}/{}", sample.solved().len(), sample.runs.len());
    let (label, median, none) = (sample.entrant().label(), time(sample.median()), String::new);
    [ALL.into(), label, none(), none(), share, median, quartiles, steps, none()]
}

const UNSOLVED: &str = "unsolved";

/// Three digits, down to microseconds.
fn time(seconds: f64) -> String {
    let decimals = (2.0 - seconds.log10().floor()).clamp(0.0, 6.0) as usize;
    if seconds.is_finite() { format!("{seconds:.decimals$}") } else { UNSOLVED.into() }
}

fn verdict(sample: &Sample) -> String {
    let decided = sample.runs.iter().find(|run| run.seconds().is_finite());
    match decided.unwrap_or(&sample.runs[0]).verdict {
        RunVerdict::Unknown(Some(why)) => format!("unknown ({why})"),
        other => other.name().into(),
    }
}
