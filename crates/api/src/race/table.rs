//! A table for people: all puzzles together, and then each by itself, with the best entrant first.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use super::run::{Clock, Run, RunVerdict};
use super::sample::{Sample, grouped, quantile};
use super::twins::Distinct;
use crate::draw::style::counted;
use crate::front::cells::inert;

type Row = [String; 12];

/// A longer name pushes its own row aside, and no other.
const WIDEST: usize = 80;

/// What stands for the puzzle in the rows that sum up.
const ALL: &str = "(all)";

const UNSOLVED: &str = "unsolved";

/// There must be a run.
pub(super) fn write(runs: &[Run], is_wide: bool, out: &mut dyn Write) -> io::Result<()> {
    let table = Table::new(runs, is_wide);
    let puzzles = grouped(runs.iter().cloned(), |run| run.puzzle_id.clone());
    let mut rows = Vec::new();
    for (runs, ran) in of_the_same_puzzles(runs).into_iter().filter(|(_, ran)| *ran > 1) {
        let all = puzzles.len();
        rows.extend(
            table.block(
                &runs,
                Some(if ran == all { ALL.into() } else { format!("({ran} of {all})") }),
            ),
        );
        rows.push(Row::default());
    }
    rows.extend(puzzles.iter().flat_map(|runs| table.block(runs, None)));

    let heading = table.heading();
    // A column that no row fills is left out.
    let mut widths = [0; 12];
    for row in &rows {
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let width = cell.chars().count().clamp(heading[column].len(), WIDEST);
            widths[column] = widths[column].max(width);
        }
    }
    for row in [&heading].into_iter().chain(&rows) {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            match column {
                _ if width == 0 => {}
                2..10 => line += &format!("{cell:>width$}  "),
                _ => line += &format!("{cell:<width$}  "),
            }
        }
        out.write_all(format!("{}\n", line.trim_end()).as_bytes())?;
    }
    Ok(())
}

/// The runs of entrants that can be summed up against each other, with the number of their puzzles.
fn of_the_same_puzzles(runs: &[Run]) -> Vec<(Vec<Run>, usize)> {
    let mut entrants = grouped(runs, |run| run.entrant.label());
    // Files that may differ in their encodings are a set on which to rank solvers, and no entrant.
    let is_unknown = |runs: &Vec<&Run>| runs[0].entrant.is_of_unknown_encoding();
    if entrants.len() < 2 || !entrants.iter().all(is_unknown) {
        entrants.retain(|runs| !is_unknown(runs));
    }
    let puzzles =
        |runs: &Vec<&Run>| BTreeSet::from_iter(runs.iter().map(|run| run.puzzle_id.clone()));
    let mut groups = Vec::new();
    for group in grouped(entrants, puzzles) {
        let ran = puzzles(&group[0]).len();
        groups.push((group.into_iter().flatten().cloned().collect(), ran));
    }
    groups.sort_by_key(|&(_, ran)| std::cmp::Reverse(ran));
    groups
}

struct Table<'a> {
    clock: Clock,
    is_wide: bool,
    /// The ids of the puzzles that have a name, under some rules.
    ids: HashMap<(&'a str, &'a str), BTreeSet<&'a str>>,
}

impl<'a> Table<'a> {
    fn new(runs: &'a [Run], is_wide: bool) -> Self {
        let mut ids = HashMap::<_, BTreeSet<_>>::new();
        for run in runs {
            ids.entry((&*run.puzzle, other_rules(run))).or_default().insert(&*run.puzzle_id);
        }
        Self { clock: runs[0].clock, is_wide, ids }
    }

    fn heading(&self) -> Row {
        let (median, other) = match self.clock {
            Clock::Cpu => ("median CPU s", "wall s"),
            Clock::Wall => ("median wall s", "CPU s"),
        };
        let names = [
            "puzzle",
            "method",
            "variables",
            "clauses",
            "solved",
            "PAR-2 s",
            median,
            "quartiles s",
            other,
            "peak MB",
            "median steps",
            "verdict",
        ];
        names.map(String::from)
    }

    /// The name of a run's puzzle, with what tells it from another of that name.
    fn puzzle(&self, run: &Run) -> String {
        let rules = other_rules(run);
        let is_shared = self.ids.get(&(&*run.puzzle, rules)).is_some_and(|ids| ids.len() > 1);
        inert(&match (is_shared, rules) {
            (true, _) => format!("{} ({})", run.puzzle, run.puzzle_id),
            (false, "") => run.puzzle.clone(),
            (false, _) => format!("{} ({rules})", run.puzzle),
        })
    }

    /// The rows of one puzzle, or under a title those of several.
    fn block(&self, runs: &[Run], title: Option<String>) -> Vec<Row> {
        let (Distinct { runs, twins }, is_summary) = (Distinct::of(runs), title.is_some());
        let mut rows = Vec::new();
        for sample in Sample::ranked(&runs) {
            let label = sample.entrant().label();
            let (mut puzzle, mut size, mut remarks) =
                (title.clone().unwrap_or_default(), [None; 2], Vec::new());
            if !is_summary {
                let names = grouped(&sample.runs, |run| &run.puzzle);
                puzzle = Vec::from_iter(names.iter().map(|runs| self.puzzle(runs[0]))).join(", ");
                size = sample.runs[0].size;
                remarks.push(verdict(&sample));
            }
            let errors = sample.runs.iter().filter(|run| run.fault.is_some()).count();
            if errors > 0 && (is_summary || errors < sample.runs.len()) {
                remarks.push(counted(errors, "error"));
            }
            if let Some(twins) = twins.get(&label) {
                remarks.push(format!("the same formula as {}", twins.join(", ")));
            }
            let [lower, upper] =
                [0.25, 0.75].map(|fraction| time(quantile(&sample.seconds, fraction)));
            let has_spread = sample.runs.len() > 1 && lower != UNSOLVED;
            let solved = || sample.runs.iter().filter(|run| run.seconds().is_finite());
            let other_clock = if self.clock == Clock::Cpu { Clock::Wall } else { Clock::Cpu };
            let other =
                median(solved().filter_map(|run| Some(run.time(other_clock)?.as_secs_f64())));
            let peak = sample.runs.iter().filter_map(|run| run.peak_bytes).max();
            let (other, peak) = if self.is_wide { (other, peak) } else { (None, None) };
            let steps = median(solved().filter_map(|run| Some(run.work[0]? as f64)));
            let unit = sample.runs.iter().find_map(|run| run.step_unit()).unwrap_or_default();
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
                other.map(time).unwrap_or_default(),
                peak.map(|bytes| format!("{:.0}", bytes as f64 / 1e6)).unwrap_or_default(),
                steps
                    .map(|steps| format!("{steps:.0} {unit}").trim_end().into())
                    .unwrap_or_default(),
                remarks.join("; "),
            ]);
        }
        rows
    }
}

fn other_rules(run: &Run) -> &str {
    if run.rules == "queens" { "" } else { &run.rules }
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
