//! The text in a picture: coordinates, the names of regions, and the rules.
//!
//! It is set a hundred times as large and scaled down, since browsers have a least size of font.

use std::io::{self, Write};

use nq_sat_board::{Col, Row, Square};
use nq_sat_board::{Regions, Rules};

use crate::draw::picture::Scene;
use crate::draw::text::Text;
use crate::read::Notation;
use crate::walls::Rooms;

/// The size of the letters, and their width at most, in hundredths of the gap between boards.
const SIZE: usize = 34;
const WIDTH: usize = 19;

/// The size of the names of regions, in hundredths of a square.
pub(super) const NAME: usize = 20;

pub(super) fn start(size: usize, anchor: &str, text: &mut Text) -> io::Result<()> {
    writeln!(
        text.bytes,
        r##"<g transform="scale(.01)" font-family="Helvetica, Arial, sans-serif" font-size="{size}" text-anchor="{anchor}" fill="#333">"##
    )
}

fn label(label: &str, x: i64, y: i64, text: &mut Text) -> io::Result<()> {
    write!(text.bytes, r#"<text x="{x}" y="{y}">{label}</text>"#)
}

fn middle(line: u32) -> i64 {
    100 * i64::from(line) + 50
}

/// A chessboard has files and ranks. Regions have letters of their own, so their board has the
/// numbers of rows and columns. A large board has only every so many.
pub(super) fn coordinates(scene: &Scene, gap: usize, text: &mut Text) -> io::Result<()> {
    let (shape, size) = (scene.puzzle.shape(), (SIZE * gap) as i64);
    let (notation, files_at) = match scene.puzzle.regions() {
        None => (Notation::Algebraic, 100 * i64::from(shape.height) + size * 5 / 4),
        Some(_) => (Notation::default(), -size / 2),
    };
    start(SIZE * gap, "middle", text)?;
    for col in (0..shape.width).step_by(gap) {
        label(&notation.col(Col(col)), middle(col), files_at, text)?;
    }
    text.push("</g>\n");
    start(SIZE * gap, "end", text)?;
    for from_first in (0..shape.height).step_by(gap) {
        let row = if scene.puzzle.regions().is_some() {
            from_first
        } else {
            shape.height - 1 - from_first
        };
        label(&notation.row(Row(row), shape.height), -size / 2, middle(row) + size / 3, text)?;
    }
    writeln!(text.bytes, "</g>")
}

/// In grey, only these names tell which pieces are one region.
pub(super) fn regions(scene: &Scene, size: usize, text: &mut Text) -> io::Result<()> {
    let Some(map) = scene.puzzle.regions() else { return Ok(()) };
    start(size, "start", text)?;
    for (first, name) in region_names(map) {
        let baseline = middle(first.row.0) - 44 + size as i64 * 4 / 5;
        label(&name, middle(first.col.0) - 43, baseline, text)?;
    }
    writeln!(text.bytes, "</g>")
}

/// The first square of each piece of a region, and the region's name in plain letters.
pub fn region_names(map: &Regions) -> Vec<(Square, String)> {
    let name = |first| map.of(first).map(|region| map.ascii_name(region)).unwrap_or_default();
    Rooms::of(map).first_squares.into_iter().map(|first| (first, name(first))).collect()
}

/// The rules, unless they are the classic ones.
pub(super) fn caption(scene: &Scene) -> Option<String> {
    let puzzle = Some(scene.puzzle).filter(|puzzle| !puzzle.is_classic())?;
    let queens = match puzzle.setup().stars.or(puzzle.queens()) {
        None => "the fewest queens".into(),
        Some(1) => "1 queen".into(),
        Some(queens) => format!("{queens} queens"),
    };
    Some(match puzzle.rules() {
        rules if rules == Rules::QUEENS => queens,
        rules if rules.has_stars() => format!("{queens} in each row, column and region"),
        rules => format!("{rules} rules, {queens}"),
    })
}

/// In squares.
pub(super) fn width(caption: &str, gap: usize) -> usize {
    (caption.len() * WIDTH * gap).div_ceil(100)
}

pub(super) fn below(
    caption: &str,
    (width, height): (usize, usize),
    gap: usize,
    text: &mut Text,
) -> io::Result<()> {
    start(SIZE * gap, "middle", text)?;
    label(caption, 50 * width as i64, (100 * height - 80 * gap) as i64, text)?;
    writeln!(text.bytes, "</g>")
}
