//! A race as a picture.

use std::io;

use super::run::{Clock, Run};
use super::sample::{Sample, grouped};
use super::twins::Distinct;

mod chart;
mod scatter;
mod series;

use chart::Chart;
pub(super) use scatter::not_two;

/// Sizes that differ by this factor get a logarithmic axis.
const LOGARITHMIC_FROM: u32 = 30;

/// What a picture of a race shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plot {
    /// The median time against the size of the board.
    Time,
    /// The time of each run that has a verdict, the fastest first.
    Cactus,
    /// The times of two entrants against each other, with a point for each puzzle.
    Scatter,
}

impl Plot {
    /// Each plot with its name.
    pub const NAMED: &[(&str, Self)] =
        &[("time", Self::Time), ("cactus", Self::Cactus), ("scatter", Self::Scatter)];
}

/// Unless one is asked for, that is a cactus where the time plot would put many runs at one size.
pub(super) fn svg(runs: &[Run], plot: Option<Plot>) -> io::Result<String> {
    let time = if runs[0].clock == Clock::Cpu { "CPU time" } else { "wall time" };
    if plot == Some(Plot::Scatter) {
        return scatter::svg(runs, time).map_err(|error| io::Error::other(error.to_string()));
    }
    let mut runs = runs.to_vec();
    // One line must not join a torus to a classic board.
    let rules = grouped(runs.iter().filter(|run| !run.rules.is_empty()), |run| &run.rules).len();
    for run in runs.iter_mut().filter(|run| rules > 1 && !run.rules.is_empty()) {
        run.entrant.settings = format!("{} on {}", run.entrant.settings, run.rules).trim().into();
    }
    let distinct = Distinct::of(&runs);
    let runs = &distinct.runs[..];
    let sizes = runs.iter().map(|run| run.n);
    let (least, most) = (sizes.clone().min().unwrap_or(1), sizes.max().unwrap_or(1));
    let most_runs = Sample::of_each(runs).iter().map(|sample| sample.runs.len()).max().unwrap_or(0);
    let timeout = runs[0].limit.filter(|_| runs.iter().all(|run| run.limit == runs[0].limit));
    let timeout = timeout.map(|limit| limit.as_secs_f64());
    let suited = if least == most && most_runs > 1 { Plot::Cactus } else { Plot::Time };
    let has_repeats = grouped(runs, |run| run.n).len() < most_runs;
    let chart = match plot.unwrap_or(suited) {
        Plot::Time => Chart {
            series: series::all(&distinct, |sample| (medians(sample), String::new())),
            x_title: "board size n".into(),
            x_ends: [least, most].map(f64::from),
            is_x_logarithmic: most / least >= LOGARITHMIC_FROM,
            y_title: if has_repeats { format!("median {time}") } else { time.into() },
            timeout,
        },
        Plot::Cactus | Plot::Scatter => Chart {
            series: series::all(&distinct, |sample| {
                let solved = sample.solved();
                let points = (1..).map(|place: u32| f64::from(place)).zip(solved.iter().copied());
                (points.collect(), format!(" ({}/{})", solved.len(), sample.runs.len()))
            }),
            x_title: format!("runs decided, of {most_runs}"),
            x_ends: [1.0, most_runs as f64],
            is_x_logarithmic: false,
            y_title: format!("{time} of a run"),
            timeout,
        },
    };
    chart.svg().map_err(|error| io::Error::other(error.to_string()))
}

fn medians(sample: &Sample) -> Vec<(f64, f64)> {
    let by_size = grouped(sample.runs.iter().copied(), |run| run.n).into_iter();
    let mut points: Vec<_> =
        by_size.map(|runs| (f64::from(runs[0].n), Sample::new(runs).median())).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points
}
