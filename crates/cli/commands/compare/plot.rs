//! Solve time against n, on a logarithmic axis, with one line for each encoding and solver.

use std::time::Duration;

use anyhow::Result;
use nq_sat_api::{Outcome, Stopped, Trial};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::cells::solver_name;

const FONT: &str = "Helvetica, Arial, sans-serif";
const CHART: (u32, u32) = (720, 500);
const LEGEND_ROW: i32 = 24;
const LONGEST_LABEL: usize = 48;
const SHORTEST_TIME: f64 = 1e-6;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 0, 0),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(204, 121, 167),
];
const GREY: RGBColor = RGBColor(110, 110, 110);

/// The lengths of a dash and of a gap, where a gap of 0 is a solid line.
const DASHES: [(i32, i32); 5] = [(1, 0), (9, 5), (2, 4), (16, 4), (5, 9)];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Pixel = (i32, i32);

struct Series {
    label: String,
    colour: RGBColor,
    dash: (i32, i32),
    /// n, seconds, and whether the run ended with a verdict.
    points: Vec<(f64, f64, bool)>,
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut seen, item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen
    })
}

fn series(trials: &[Trial], timeout: Option<Duration>) -> Vec<Series> {
    let (amos, solvers) =
        (distinct(trials.iter().map(|t| t.amo)), distinct(trials.iter().map(solver_name)));
    let point = |trial: &Trial| {
        let (time, decided) = match trial.timing.outcome {
            Outcome::Unknown(Stopped::Timeout) => (timeout.unwrap_or(trial.timing.solving), false),
            Outcome::Unknown(_) => (trial.timing.solving, false),
            _ => (trial.timing.solving, true),
        };
        (f64::from(trial.n), time.as_secs_f64().max(SHORTEST_TIME), decided)
    };
    let mut all = Vec::new();
    for (a, amo) in amos.iter().enumerate() {
        for (s, solver) in solvers.iter().enumerate() {
            let own =
                trials.iter().filter(|trial| trial.amo == *amo && solver_name(trial) == *solver);
            let mut points: Vec<_> = own.map(point).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Colour tells encodings apart, or solvers if there is only one encoding.
            let (colour, dash) = if amos.len() == 1 { (s, s / COLOURS.len()) } else { (a, s) };
            let label = format!("{:.LONGEST_LABEL$}", format!("{amo}, {solver}"));
            all.push(Series {
                label,
                colour: COLOURS[colour % COLOURS.len()],
                dash: DASHES[dash % DASHES.len()],
                points,
            });
        }
    }
    all
}

pub(super) fn svg(trials: &[Trial], timeout: Option<Duration>) -> Result<String> {
    let series = series(trials, timeout);
    let longest =
        series.iter().map(|series| series.label.chars().count()).max().unwrap_or(0).max(20);
    let height = CHART.1.max((series.len() as u32 + 5) * LEGEND_ROW as u32);
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (CHART.0 + 60 + 8 * longest as u32, height))
        .into_drawing_area();
    area.fill(&WHITE)?;
    chart(&area, &series, timeout)?;
    legend(&area, &series)?;
    area.present()?;
    drop(area);
    Ok(svg)
}

fn chart(area: &Area, series: &[Series], timeout: Option<Duration>) -> Result<()> {
    let points = || series.iter().flat_map(|series| series.points.iter().copied());
    let span = |of: fn((f64, f64, bool)) -> f64| {
        points().map(of).fold((f64::MAX, 0.0f64), |(lo, hi), x| (lo.min(x), hi.max(x)))
    };
    let ((left, right), (fastest, slowest)) = (span(|point| point.0), span(|point| point.1));
    let margin = ((right - left) * 0.04).max(1.0);
    let decades =
        10f64.powf((fastest * 0.9).log10().floor())..10f64.powf((slowest * 1.2).log10().ceil());
    let mut chart = ChartBuilder::on(&area.clone().shrink((0, 0), CHART))
        .caption("Time to solve the n-queens formula", (FONT, 24))
        .margin(18)
        .x_label_area_size(50)
        .y_label_area_size(80)
        .build_cartesian_2d(left - margin..right + margin, decades.log_scale())?;
    chart
        .configure_mesh()
        .x_desc("board size n")
        .y_desc("solve time (log scale)")
        .x_label_formatter(&|n| if n.fract() == 0.0 { n.to_string() } else { String::new() })
        .y_label_formatter(&|&seconds| duration(seconds))
        .label_style((FONT, 17))
        .axis_desc_style((FONT, 19))
        .bold_line_style(RGBColor(222, 222, 222))
        .light_line_style(TRANSPARENT)
        .draw()?;
    if let Some(limit) = timeout.map(|limit| limit.as_secs_f64()).filter(|&limit| limit <= slowest)
    {
        let ends = [left - margin, right + margin].map(|n| chart.backend_coord(&(n, limit)));
        line(area, ends.to_vec(), GREY.stroke_width(1), DASHES[1])?;
        area.draw(&Text::new(
            format!("time-out, {}", duration(limit)),
            (ends[0].0 + 8, ends[0].1 - 16),
            (FONT, 16).into_font().color(&GREY),
        ))?;
    }
    for series in series {
        let pixels: Vec<_> =
            series.points.iter().map(|&(n, time, _)| chart.backend_coord(&(n, time))).collect();
        line(area, pixels.clone(), series.colour.stroke_width(2), series.dash)?;
        for (pixel, &(.., decided)) in pixels.into_iter().zip(&series.points) {
            marker(area, pixel, series.colour, decided)?;
        }
    }
    Ok(())
}

fn legend(area: &Area, series: &[Series]) -> Result<()> {
    let (x, y) = (CHART.0 as i32, |row: usize| 70 + LEGEND_ROW * row as i32);
    let style = TextStyle::from((FONT, 17)).pos(Pos::new(HPos::Left, VPos::Center));
    for (row, series) in series.iter().enumerate() {
        line(
            area,
            vec![(x, y(row)), (x + 40, y(row))],
            series.colour.stroke_width(2),
            series.dash,
        )?;
        area.draw_text(&series.label, &style, (x + 48, y(row)))?;
    }
    if series.iter().flat_map(|series| &series.points).any(|&(.., decided)| !decided) {
        marker(area, (x + 20, y(series.len())), GREY, false)?;
        area.draw_text("timed out or gave up", &style, (x + 48, y(series.len())))?;
    }
    Ok(())
}

fn line(area: &Area, pixels: Vec<Pixel>, style: ShapeStyle, (dash, gap): (i32, i32)) -> Result<()> {
    Ok(match gap {
        0 => area.draw(&PathElement::new(pixels, style)),
        _ => area.draw(&plotters::element::DashedPathElement::new(pixels, dash, gap, style)),
    }?)
}

fn marker(area: &Area, at: Pixel, colour: RGBColor, decided: bool) -> Result<()> {
    Ok(match decided {
        true => area.draw(&Circle::new(at, 4, colour.filled())),
        false => area.draw(&Cross::new(at, 6, colour.stroke_width(2))),
    }?)
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms")]
        .into_iter()
        .find(|(scale, _)| seconds * scale > 0.999)
        .unwrap_or((1e6, "µs"));
    format!("{} {unit}", (seconds * scale * 100.0).round() / 100.0)
}
