//! Two entrants against each other. A puzzle is a point, and above the diagonal the first entrant is faster.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::chart::{Area, Axis, Drawn, FONT, GREY, duration, line, marker, place_of};

use super::series::{Look, shortened};
use crate::race::run::{Origin, Run, RunVerdict};
use crate::race::sample::{Sample, grouped};

/// With its labels the plane is a square.
const CHART: (u32, u32) = (712, 642);
const LEGEND_ROW: i32 = 24;

const KINDS: [&str; 3] = ["has a solution", "has none", "not decided"];

/// The median times of the two entrants on a puzzle, and its place among the [`KINDS`].
type Point = ([f64; 2], usize);

pub(super) fn svg(runs: &[Run], time: &str) -> Drawn<String> {
    let all: Vec<_> = Sample::of_each(runs).iter().map(Sample::entrant).collect();
    // One of our encodings always runs, also where two of the user's are to be compared.
    let theirs: Vec<_> =
        all.iter().copied().filter(|it| matches!(it.origin, Origin::File(_))).collect();
    let labels: Vec<_> =
        if theirs.len() == 2 { theirs } else { all }.iter().map(|it| it.label()).collect();
    let labels: [String; 2] = labels.try_into().map_err(|all: Vec<_>| not_two(all.len()))?;
    let points = points(runs, &labels);
    if points.is_empty() {
        return Err("a scatter plot needs a puzzle on which both entrants have run".into());
    }
    let labels = labels.map(shortened);
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (CHART.0, CHART.1 + 4 * LEGEND_ROW as u32))
        .into_drawing_area();
    area.fill(&WHITE)?;
    draw(&area, &points, &labels, time, runs[0].limit.map(|it| it.as_secs_f64()))?;
    legend(&area, &points, &labels)?;
    area.present()?;
    drop(area);
    Ok(svg)
}

fn points(runs: &[Run], labels: &[String; 2]) -> Vec<Point> {
    let mut points = Vec::new();
    for runs in grouped(runs, |run| run.puzzle_id.clone()) {
        let of = |label: &String| {
            Vec::from_iter(runs.iter().copied().filter(|run| run.entrant.label() == *label))
        };
        let both = labels.each_ref().map(of);
        let has = |verdict| runs.iter().any(|run| run.verdict == verdict);
        let kind = [RunVerdict::Sat, RunVerdict::Unsat].into_iter().position(has).unwrap_or(2);
        if both.iter().all(|runs| !runs.is_empty()) {
            points.push((both.map(|runs| Sample::new(runs).median()), kind));
        }
    }
    points
}

fn draw(
    area: &Area,
    points: &[Point],
    labels: &[String; 2],
    time: &str,
    timeout: Option<f64>,
) -> Drawn {
    let (axis, band) = Axis::of_times(points.iter().flat_map(|point| point.0), timeout);
    let plane = area.clone().shrink((0, 0), CHART);
    let mut chart = ChartBuilder::on(&plane)
        .margin(18)
        .margin_right(40)
        .x_label_area_size(52)
        .y_label_area_size(100)
        .build_cartesian_2d(axis.clone(), axis.clone())?;
    // Across, the band is too near the last decade for a word.
    let label = |at: f64, unsolved: &str| {
        if Some(at) == band { unsolved.into() } else { duration(10f64.powf(at)) }
    };
    chart
        .configure_mesh()
        .x_desc(format!("{time} of {}", labels[0]))
        .y_desc(format!("{time} of {}", labels[1]))
        .x_label_formatter(&|&at| label(at, "∞"))
        .y_label_formatter(&|&at| label(at, "unsolved"))
        .label_style((FONT, 19))
        .axis_desc_style((FONT, 21))
        .bold_line_style(RGBColor(222, 222, 222))
        .light_line_style(TRANSPARENT)
        .draw()?;
    line(
        area,
        axis.ends.map(|at| chart.backend_coord(&(at, at))).to_vec(),
        GREY.stroke_width(1),
        (9, 5),
    )?;
    for &([x, y], kind) in points {
        marker(
            area,
            chart.backend_coord(&(place_of(x, band), place_of(y, band))),
            &Look::of_point(kind),
        )?;
    }
    Ok(())
}

fn legend(area: &Area, points: &[Point], labels: &[String; 2]) -> Drawn {
    let style = TextStyle::from((FONT, 19)).pos(Pos::new(HPos::Left, VPos::Center));
    let (mut x, y) = (24, CHART.1 as i32 + LEGEND_ROW / 2);
    for (kind, words) in
        KINDS.into_iter().enumerate().filter(|(kind, _)| points.iter().any(|it| it.1 == *kind))
    {
        marker(area, (x, y), &Look::of_point(kind))?;
        area.draw_text(words, &style, (x + 12, y))?;
        x += 160;
    }
    for (own, side) in ["above", "below"].into_iter().enumerate() {
        let wins = points.iter().filter(|(times, _)| times[own] < times[1 - own]).count();
        let words =
            format!("Faster on the {wins} of {} {side} the line: {}", points.len(), labels[own]);
        area.draw_text(&words, &style, (18, y + LEGEND_ROW * (own as i32 + 1)))?;
    }
    Ok(())
}

pub(in crate::race) fn not_two(entrants: usize) -> String {
    format!(
        "a scatter plot needs two entrants, and the race has {entrants}; choose the encodings, engines and solvers so that there are two"
    )
}
