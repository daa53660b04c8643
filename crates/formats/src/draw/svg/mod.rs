//! A sheet of boards. Pieces are shapes, so that only the labels need a font.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Square};

use super::Format;
use super::picture::Scene;
use super::text::Text;
use crate::draw::format::ONE_A_LINE;

mod figure;
mod ground;
mod heat;
mod labels;

pub use figure::{Panel, Sign, print_figure};
pub use heat::print_heat_map;
pub use labels::region_names;

pub(super) const FORMAT: Format =
    Format { name: "svg", draws_every_square: true, sheet_size: Some(MAX_BOARDS), ..ONE_A_LINE };

const MAX_BOARDS: usize = 1_000;

/// A square has so many pixels, unless the sheet would be longer than the second number.
const SQUARE_PIXELS: f64 = 48.0;
const SHEET_PIXELS: f64 = 2_000.0;

pub(super) fn sheet(scene: &Scene, boards: &[Vec<Square>], text: &mut Text) -> io::Result<()> {
    let (across, shape) = ((boards.len() - 1).isqrt() + 1, scene.puzzle.shape());
    // Boards with different numbers of queens are not all of the fewest.
    let is_mixed = boards.iter().any(|board| board.len() != boards[0].len());
    let mixed =
        (is_mixed && !scene.puzzle.is_classic()).then(|| format!("{} rules", scene.puzzle.rules()));
    let (gap, caption) =
        (shape.longer_side().div_ceil(32) as usize, mixed.or(labels::caption(scene)));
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
            place(if scene.puzzle.is_given(queen) { "given" } else { "found" }, queen, text)?;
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
        scenes.iter().map(|scene| scene.puzzle.shape().longer_side().max(8)).max().unwrap_or(0)
            as usize;
    let gap = side.div_ceil(32);
    let cell = (side + 2 * gap, side + 3 * gap);
    let (width, height) = (across * cell.0, scenes.len().div_ceil(across) * cell.1);
    begin(width, height, text)?;
    writeln!(text.bytes, "<title>{} puzzles</title>\n<defs>\n{SHAPES}\n</defs>", scenes.len())?;
    writeln!(text.bytes, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    for (i, scene) in scenes.iter().enumerate() {
        let (x, y) = (i % across * cell.0, i / across * cell.1);
        let scale = side as f64 / f64::from(scene.puzzle.shape().longer_side().max(4));
        writeln!(text.bytes, r#"<g transform="translate({x} {y})">"#)?;
        let rules = labels::caption(scene).map(|rules| format!(" ({rules})")).unwrap_or_default();
        labels::below(&format!("No. {}{rules}", i + 1), cell, gap, text)?;
        writeln!(text.bytes, r#"<g transform="translate({gap} {gap}) scale({scale:.4})">"#)?;
        board(scene, text)?;
        labels::coordinates(scene, scene.puzzle.shape().longer_side().div_ceil(32) as usize, text)?;
        labels::regions(scene, labels::NAME, text)?;
        scene.puzzle.givens().iter().try_for_each(|&given| place("given", given, text))?;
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

/// The pieces of a picture, such as `given` and `found`. Each fills one square of side 1.
pub const SHAPES: &str = r##"<g id="queen" stroke-width=".035" stroke-linejoin="round"><path d="M.27 .72L.15 .3L.35 .52L.37 .22L.5 .5L.63 .22L.65 .52L.85 .3L.73 .72Z"/><circle cx=".15" cy=".27" r=".055"/><circle cx=".37" cy=".19" r=".055"/><circle cx=".63" cy=".19" r=".055"/><circle cx=".85" cy=".27" r=".055"/><rect x=".23" y=".74" width=".54" height=".11" rx=".04"/></g>
<g id="given" fill="#1b1b1b" stroke="#1b1b1b"><use xlink:href="#queen"/></g>
<g id="found" fill="#fff" stroke="#1b1b1b"><use xlink:href="#queen"/></g>
<g id="pawn" fill="#1b1b1b"><circle cx=".5" cy=".31" r=".115"/><rect x=".36" y=".42" width=".28" height=".06" rx=".03"/><path d="M.44 .46Q.44 .66 .33 .76H.67Q.56 .66 .56 .46Z"/><rect x=".28" y=".75" width=".44" height=".1" rx=".04"/></g>
<g id="blocked"><rect width="1" height="1" fill="#5b6169"/><path d="M.3 .3L.7 .7M.7 .3L.3 .7" stroke="#c9cdd2" stroke-width=".06" stroke-linecap="round"/></g>"##;

/// A board with what stands on it, in squares of side 1.
fn board(scene: &Scene, text: &mut Text) -> io::Result<()> {
    ground::squares(scene, text)?;
    furniture(scene, text)
}

fn furniture(scene: &Scene, text: &mut Text) -> io::Result<()> {
    scene.puzzle.blocked().iter().try_for_each(|&square| place("blocked", square, text))?;
    scene.puzzle.pawns().iter().try_for_each(|&square| place("pawn", square, text))?;
    ground::walls(scene, text)
}

/// For a page that has the shapes: the board without queens or text, in squares of side 1.
///
/// # Errors
/// If `out` fails.
pub fn svg_ground(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    let (scene, mut text) = (puzzle.into(), Text { bytes: &mut Vec::new(), out });
    text.push("<g class=\"squares\">");
    ground::squares(&scene, &mut text)?;
    text.push("</g>");
    furniture(&scene, &mut text)?;
    text.finish()
}

fn place(shape: &str, square: Square, text: &mut Text) -> io::Result<()> {
    let (x, y) = (square.col.0, square.row.0);
    writeln!(text.bytes, r##"<use xlink:href="#{shape}" x="{x}" y="{y}"/>"##)?;
    text.spill()
}
