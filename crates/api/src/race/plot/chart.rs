//! Lines over a logarithmic axis of time, with a legend beside them. Points without a verdict lie in a
//! band above every time, so none of them can look fast.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::series::{Look, Series};

pub(super) const FONT: &str = "Helvetica, Arial, sans-serif";
const CHART: (u32, u32) = (720, 500);
const LEGEND_ROW: i32 = 24;
const SHORTEST_TIME: f64 = 1e-6;
pub(super) const GREY: RGBColor = RGBColor(110, 110, 110);

/// A line with more points marks only some.
const MOST_MARKERS: usize = 25;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Pixel = (i32, i32);
pub(super) type Drawn<T = ()> = Result<T, Box<dyn Error>>;

pub(super) struct Chart {
    pub(super) series: Vec<Series>,
    pub(super) x_title: String,
    pub(super) x_ends: [f64; 2],
    pub(super) is_x_logarithmic: bool,
    pub(super) y_title: String,
    pub(super) timeout: Option<f64>,
}

/// The range of an axis and its ticks, after any logarithm is taken.
#[derive(Clone)]
pub(super) struct Axis {
    pub(super) ends: [f64; 2],
    ticks: Vec<f64>,
}

impl Axis {
    /// Whole decades, and the place of the band for points without a verdict, if there are any.
    pub(super) fn of_times(
        times: impl Iterator<Item = f64> + Clone,
        timeout: Option<f64>,
    ) -> (Self, Option<f64>) {
        let has_unsolved = times.clone().any(f64::is_infinite);
        let limit = if has_unsolved { timeout } else { None };
        let times = times.filter(|time| time.is_finite()).chain(limit);
        let decades = times.map(|time| time.max(SHORTEST_TIME).log10());
        let bottom = decades.clone().reduce(f64::min).unwrap_or(0.0).floor();
        let top = decades.reduce(f64::max).unwrap_or(0.0).ceil().max(bottom + 1.0);
        let band = has_unsolved.then_some(top + (top - bottom) * 0.08);
        let ticks = (bottom as i32..=top as i32).map(f64::from).chain(band).collect();
        (Self { ends: [bottom, band.unwrap_or(top) + (top - bottom) * 0.03], ticks }, band)
    }
}

/// Where a time lies on such an axis.
pub(super) fn place_of(time: f64, band: Option<f64>) -> f64 {
    match band {
        Some(band) if time.is_infinite() => band,
        _ => time.max(SHORTEST_TIME).log10(),
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.ends[0]..self.ends[1]
    }
}

impl Chart {
    pub(super) fn svg(&self) -> Drawn<String> {
        let longest =
            self.series.iter().map(|series| series.label.chars().count()).max().unwrap_or(0);
        let height = CHART.1.max((self.series.len() as u32 + 2) * LEGEND_ROW as u32);
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (CHART.0 + 70 + 8 * longest as u32, height))
            .into_drawing_area();
        area.fill(&WHITE)?;
        self.draw(&area)?;
        self.legend(&area)?;
        area.present()?;
        drop(area);
        Ok(svg)
    }

    fn x(&self, x: f64) -> f64 {
        if self.is_x_logarithmic { x.log10() } else { x }
    }

    fn x_axis(&self) -> Axis {
        let [left, right] = self.x_ends.map(|end| self.x(end));
        let margin = ((right - left) * 0.04).max(if self.is_x_logarithmic { 0.0 } else { 0.5 });
        let mut steps =
            (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.find(|step| (right - left) / step <= 10.0).unwrap_or(1.0);
        let ends = [left - margin, right + margin];
        let ticks = ((ends[0] / step).ceil() as i64..=(ends[1] / step).floor() as i64)
            .map(|i| i as f64 * step);
        Axis { ends, ticks: ticks.collect() }
    }

    fn draw(&self, area: &Area) -> Drawn {
        let times = self.series.iter().flat_map(|series| &series.points).map(|point| point.1);
        let (across, (up, band)) = (self.x_axis(), Axis::of_times(times, self.timeout));
        let plane = area.clone().shrink((0, 0), CHART);
        let mut chart = ChartBuilder::on(&plane)
            .margin(18)
            .x_label_area_size(52)
            .y_label_area_size(100)
            .build_cartesian_2d(across.clone(), up.clone())?;
        let x_label = |&x: &f64| match x {
            _ if !self.is_x_logarithmic => x.to_string(),
            ..=4.0 => 10u64.pow(x as u32).to_string(),
            _ => format!("10{}", "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(x as usize).unwrap_or('?')),
        };
        let y_label =
            |&y: &f64| if Some(y) == band { "unsolved".into() } else { duration(10f64.powf(y)) };
        chart
            .configure_mesh()
            .x_desc(&self.x_title)
            .y_desc(format!("{}, encoding included", self.y_title))
            .x_label_formatter(&x_label)
            .y_label_formatter(&y_label)
            .label_style((FONT, 19))
            .axis_desc_style((FONT, 21))
            .bold_line_style(RGBColor(222, 222, 222))
            .light_line_style(TRANSPARENT)
            .draw()?;
        let is_in_view = |limit: &f64| (up.ends[0]..=up.ends[1]).contains(&limit.log10());
        if let Some(limit) = self.timeout.filter(is_in_view) {
            let ends = across.ends.map(|x| chart.backend_coord(&(x, limit.log10())));
            line(area, ends.to_vec(), GREY.stroke_width(1), (9, 5))?;
            let words = format!("time-out, {}", duration(limit));
            let font = (FONT, 17).into_font().color(&GREY);
            area.draw(&Text::new(words, (ends[0].0 + 8, ends[0].1 + 4), font))?;
        }
        for (rank, Series { look, points, .. }) in self.series.iter().enumerate().rev() {
            let pixel =
                |&(x, time): &(f64, f64)| chart.backend_coord(&(self.x(x), place_of(time, band)));
            let (faint, bold) =
                (look.colour.mix(0.45).stroke_width(1), look.colour.stroke_width(2));
            for pair in points.windows(2) {
                if pair.iter().any(|point| point.1.is_infinite()) {
                    line(area, pair.iter().map(pixel).collect(), faint, (2, 3))?;
                }
            }
            for solved in points.split(|point| point.1.is_infinite()) {
                line(area, solved.iter().map(pixel).collect(), bold, look.dash)?;
            }
            let stride = points.len().div_ceil(MOST_MARKERS).max(1);
            // The last point always has one. Others take turns, where lines run close together.
            for (i, point) in points.iter().enumerate() {
                if (i + rank).is_multiple_of(stride) || i + 1 == points.len() {
                    marker(area, pixel(point), look)?;
                }
            }
        }
        Ok(())
    }

    fn legend(&self, area: &Area) -> Drawn {
        let style = TextStyle::from((FONT, 19)).pos(Pos::new(HPos::Left, VPos::Center));
        for (row, Series { label, look, .. }) in (1..).zip(&self.series) {
            let (x, y) = (CHART.0 as i32, 4 + LEGEND_ROW * row);
            line(area, vec![(x, y), (x + 52, y)], look.colour.stroke_width(2), look.dash)?;
            marker(area, (x + 26, y), look)?;
            area.draw_text(label, &style, (x + 60, y))?;
        }
        Ok(())
    }
}

pub(super) fn line(
    area: &Area,
    pixels: Vec<Pixel>,
    style: ShapeStyle,
    (dash, gap): (i32, i32),
) -> Drawn {
    Ok(match gap {
        _ if pixels.len() < 2 => Ok(()),
        0 => area.draw(&PathElement::new(pixels, style)),
        _ => area.draw(&DashedPathElement::new(pixels, dash, gap, style)),
    }?)
}

pub(super) fn marker(area: &Area, at: Pixel, look: &Look) -> Drawn {
    let inside = if look.is_filled { look.colour } else { WHITE }.filled();
    let edge = look.colour.stroke_width(1);
    if look.marker.is_empty() {
        area.draw(&Circle::new(at, 4, inside))?;
        return Ok(area.draw(&Circle::new(at, 4, edge))?);
    }
    let corners: Vec<_> =
        look.marker.iter().chain(&look.marker[..1]).map(|(x, y)| (at.0 + x, at.1 + y)).collect();
    area.draw(&Polygon::new(corners.clone(), inside))?;
    Ok(area.draw(&PathElement::new(corners, edge))?)
}

pub(super) fn duration(seconds: f64) -> String {
    let mut units = [(1.0, "s"), (1e3, "ms")].into_iter();
    let (scale, unit) = units.find(|(scale, _)| seconds * scale > 0.999).unwrap_or((1e6, "µs"));
    format!("{} {unit}", (seconds * scale * 100.0).round() / 100.0)
}
