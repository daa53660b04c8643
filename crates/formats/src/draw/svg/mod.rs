//! A sheet of boards. Pieces are shapes, so that only the labels need a font.

use std::io::{self, Write};

use nq_sat_board::Square;

use super::picture::Scene;
use super::text::Text;
use super::{Format, ONE_A_LINE};

mod figure;
mod ground;
mod labels;
mod pieces;

pub use figure::{Panel, Sign, print_figure};
pub use pieces::{SHAPES, svg_ground};
use pieces::{board, place};

pub(super) const FORMAT: Format =
    Format { name: "svg", draws_every_square: true, sheet_size: Some(MAX_BOARDS), ..ONE_A_LINE };

const MAX_BOARDS: usize = 1_000;

/// A square has so many pixels, unless the sheet would be longer than the second number.
const SQUARE_PIXELS: f64 = 48.0;
const SHEET_PIXELS: f64 = 2_000.0;

pub(super) fn sheet(scene: &Scene, boards: &[Vec<Square>], text: &mut Text) -> io::Result<()> {
    let (across, shape) = ((boards.len() - 1).isqrt() + 1, scene.shape);
    let (gap, caption) = (shape.longer_side().div_ceil(32) as usize, labels::caption(scene));
    let below = gap * usize::from(caption.is_some());
    let x = |boards: usize| boards * (shape.width as usize + gap) + gap;
    let y = |boards: usize| boards * (shape.height as usize + gap) + gap;
    let room = caption.as_ref().map_or(0, |caption| labels::width(caption, gap) + 2 * gap);
    let (width, height) = (x(across).max(room), y(boards.len().div_ceil(across)) + below);
    begin(width, height, text)?;
    let title = caption.clone().unwrap_or_else(|| format!("{} queens", shape.height));
    writeln!(text.bytes, "<title>{title}: givens black, found queens white</title>")?;
    writeln!(text.bytes, "<defs>\n{SHAPES}\n<g id=\"board\">")?;
    board(scene, text)?;
    labels::coordinates(scene, gap, text)?;
    labels::regions(scene, labels::NAME, text)?;
    writeln!(text.bytes, r##"</g></defs><rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    let margin = (width - x(across)) as f64 / 2.0;
    for (i, queens) in boards.iter().enumerate() {
        let (x, y) = (margin + x(i % across) as f64, y(i / across));
        writeln!(text.bytes, r##"<g transform="translate({x} {y})"><use xlink:href="#board"/>"##)?;
        for &queen in queens {
            place(if scene.is_given(queen) { "given" } else { "found" }, queen, text)?;
        }
        text.push("</g>\n");
    }
    if let Some(caption) = caption {
        labels::below(&caption, (width, height), gap, text)?;
    }
    text.push("</svg>\n");
    Ok(())
}

/// Different puzzles, each with its number, and all as wide as the widest.
pub(super) fn puzzles(scenes: &[Scene], text: &mut Text) -> io::Result<()> {
    let across = scenes.len().saturating_sub(1).isqrt() + 1;
    let side =
        scenes.iter().map(|scene| scene.shape.longer_side().max(8)).max().unwrap_or(0) as usize;
    let gap = side.div_ceil(32);
    let cell = (side + 2 * gap, side + 3 * gap);
    let (width, height) = (across * cell.0, scenes.len().div_ceil(across) * cell.1);
    begin(width, height, text)?;
    writeln!(text.bytes, "<title>{} puzzles</title>\n<defs>\n{SHAPES}\n</defs>", scenes.len())?;
    writeln!(text.bytes, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    for (i, scene) in scenes.iter().enumerate() {
        let (x, y) = (i % across * cell.0, i / across * cell.1);
        let scale = side as f64 / f64::from(scene.shape.longer_side().max(4));
        writeln!(text.bytes, r#"<g transform="translate({x} {y})">"#)?;
        let rules = labels::caption(scene).map(|rules| format!(" ({rules})")).unwrap_or_default();
        labels::below(&format!("No. {}{rules}", i + 1), cell, gap, text)?;
        writeln!(text.bytes, r#"<g transform="translate({gap} {gap}) scale({scale:.4})">"#)?;
        board(scene, text)?;
        labels::coordinates(scene, scene.shape.longer_side().div_ceil(32) as usize, text)?;
        labels::regions(scene, labels::NAME, text)?;
        scene.givens.iter().try_for_each(|&given| place("given", given, text))?;
        text.push("</g></g>\n");
    }
    writeln!(text.bytes, "</svg>")
}

/// The sides are in squares.
fn begin(width: usize, height: usize, text: &mut Text) -> io::Result<()> {
    let scale = (SHEET_PIXELS / width.max(height) as f64).min(SQUARE_PIXELS);
    let pixels = |units: usize| (units as f64 * scale).ceil();
    writeln!(
        text.bytes,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}">"#,
        pixels(width),
        pixels(height),
    )
}
