//! Boards with marks and a few sentences each, one below the other, to stand inside a document.
//!
//! Pictures in one document share their ids, so only the pieces have any: they are the same in all.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_board::{Col, Row, Square};

use super::{SHAPES, board, labels, place};
use crate::draw::picture::Scene;
use crate::draw::text::Text;
use crate::read::Notation;

/// In pixels: the most for a square and for a board, the room around one, and a line of words.
const SQUARE: f64 = 40.0;
const BOARD: f64 = 480.0;
const MARGIN: f64 = 30.0;
const LINE: f64 = 20.0;

/// So many letters fit beside a board, in so many pixels.
const LETTERS: usize = 46;
const WORDS: f64 = 350.0;

/// A smaller square has a dot of at least this radius for a queen, and no other sign.
const SMALLEST_PIECE: f64 = 15.0;
const DOT: f64 = 2.5;

/// The size of a region's name, in hundredths of a square.
const NAME: usize = 28;

/// Coordinates are at least so many pixels apart.
const APART: f64 = 24.0;

/// What stands on a square, or is said of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// A queen that is not given.
    Queen,
    /// A closed square.
    Cross,
    /// A queen that would follow from a supposition.
    PaleQueen,
    /// A square that would close.
    PaleCross,
    /// What the words conclude.
    Ring,
    /// What they rest on.
    Dashes,
    /// What they blame.
    Blame,
}

/// One board of a figure.
#[derive(Clone, Debug)]
pub struct Panel<'a> {
    /// The board, with its givens.
    pub puzzle: &'a Puzzle,
    /// Later ones cover earlier ones.
    pub signs: Vec<(Sign, Square)>,
    /// Paragraphs.
    pub words: Vec<String>,
}

/// Writes the panels as one SVG picture, with coordinates in this notation.
///
/// # Errors
/// If `out` fails.
pub fn print_figure(panels: &[Panel], notation: Notation, out: &mut dyn Write) -> io::Result<()> {
    let mut text = Text { bytes: &mut Vec::new(), out };
    let laid: Vec<_> = panels.iter().map(Laid::out).collect();
    let width = laid.iter().map(Laid::width).fold(0.0, f64::max).ceil();
    let height: f64 = laid.iter().map(Laid::height).sum();
    writeln!(
        text.bytes,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">
<defs>{SHAPES}</defs><rect width="{width}" height="{height}" fill="#fff"/>"##
    )?;
    let mut top = MARGIN;
    for panel in &laid {
        writeln!(text.bytes, r#"<g transform="translate({MARGIN} {top})">"#)?;
        panel.draw(notation, &mut text)?;
        text.push("</g>\n");
        top += panel.height();
    }
    text.push("</svg>\n");
    text.finish()
}

struct Laid<'a> {
    scene: Scene<'a>,
    signs: &'a [(Sign, Square)],
    square: f64,
    lines: Vec<String>,
}

impl<'a> Laid<'a> {
    fn out(panel: &'a Panel) -> Self {
        let scene = Scene::from(panel.puzzle);
        let rules = if panel.words.is_empty() { labels::caption(&scene) } else { None };
        let paragraphs: Vec<_> = panel.words.iter().chain(&rules).map(|it| wrapped(it)).collect();
        let square = (BOARD / f64::from(scene.puzzle.shape().longer_side())).min(SQUARE);
        Self { scene, signs: &panel.signs, square, lines: paragraphs.join(&String::new()) }
    }

    fn pixels(&self, squares: u32) -> f64 {
        f64::from(squares) * self.square
    }

    fn width(&self) -> f64 {
        let words = if self.lines.is_empty() { 0.0 } else { WORDS };
        self.pixels(self.scene.puzzle.shape().width) + 1.5 * MARGIN + words
    }

    fn height(&self) -> f64 {
        let words = LINE * self.lines.len() as f64;
        (self.pixels(self.scene.puzzle.shape().height).max(words) + 1.5 * MARGIN).ceil()
    }

    fn draw(&self, notation: Notation, text: &mut Text) -> io::Result<()> {
        let shape = self.scene.puzzle.shape();
        writeln!(text.bytes, r#"<g transform="scale({:.4})">"#, self.square)?;
        board(&self.scene, text)?;
        labels::regions(&self.scene, NAME, text)?;
        if self.square >= SMALLEST_PIECE {
            self.scene.puzzle.givens().iter().try_for_each(|&given| place("given", given, text))?;
            self.signs.iter().try_for_each(|&(kind, on)| sign(kind, on, text))?;
        } else {
            self.dots(text)?;
        }
        text.push(r##"</g><g font-size="12" fill="#555">"##);
        let every = (APART / self.square).ceil() as usize;
        let middle = |line| self.pixels(line) + self.square / 2.0;
        for col in (0..shape.width).step_by(every) {
            words(&notation.col(Col(col)), [middle(col), -7.0], "middle", text)?;
        }
        for row in (0..shape.height).step_by(every) {
            words(&notation.row(Row(row), shape.height), [-7.0, middle(row) + 4.0], "end", text)?;
        }
        text.push(r##"</g><g font-size="14" fill="#1c2128">"##);
        for (number, line) in (0..).zip(&self.lines) {
            let at = [self.pixels(shape.width) + MARGIN / 2.0, 12.0 + LINE * f64::from(number)];
            words(line, at, "start", text)?;
        }
        writeln!(text.bytes, "</g>")
    }

    /// The queens as dots, on a paler board.
    fn dots(&self, text: &mut Text) -> io::Result<()> {
        let (shape, r) = (self.scene.puzzle.shape(), (DOT / self.square).max(0.5));
        let (x, y) = (shape.width, shape.height);
        writeln!(text.bytes, r##"<path d="M0 0H{x}V{y}H0z" fill="#fff" opacity=".65"/>"##)?;
        let givens = self.scene.puzzle.givens().iter().map(|on| (on, "#1b1b1b"));
        let found = self.signs.iter().filter(|(sign, _)| *sign == Sign::Queen);
        for (on, fill) in givens.chain(found.map(|(_, on)| (on, "#0a58b8"))) {
            let (x, y) = (on.col.0, on.row.0);
            writeln!(text.bytes, r#"<circle cx="{x}.5" cy="{y}.5" r="{r:.2}" fill="{fill}"/>"#)?;
        }
        Ok(())
    }
}

fn wrapped(paragraph: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < LETTERS) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn words(words: &str, [x, y]: [f64; 2], anchor: &str, text: &mut Text) -> io::Result<()> {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    writeln!(text.bytes, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}

fn sign(sign: Sign, on: Square, text: &mut Text) -> io::Result<()> {
    const CROSS: &str = r#"<path d="M.36 .36L.64 .64M.64 .36L.36 .64" stroke-linecap="round""#;
    const RING: &str = r#"<rect x=".12" y=".12" width=".76" height=".76" rx=".1""#;
    const QUEEN: &str = r##"<use xlink:href="#found""##;
    let (shape, style) = match sign {
        Sign::Queen => (QUEEN, ""),
        Sign::PaleQueen => (QUEEN, r#"opacity=".55""#),
        Sign::Cross => (CROSS, r##"stroke="#33241a" stroke-width=".065""##),
        Sign::PaleCross => (CROSS, r##"stroke="#0a58b8" stroke-width=".05" opacity=".55""##),
        Sign::Ring => (RING, r##"fill="none" stroke="#0a58b8" stroke-width=".07""##),
        Sign::Dashes => (
            RING,
            r##"fill="none" stroke="#1b1b1b" stroke-width=".04" stroke-dasharray=".11 .07""##,
        ),
        Sign::Blame => {
            (RING, r##"fill="#c2240a" fill-opacity=".2" stroke="#c2240a" stroke-width=".07""##)
        }
    };
    writeln!(text.bytes, r#"{shape} {style} transform="translate({} {})"/>"#, on.col.0, on.row.0)
}
