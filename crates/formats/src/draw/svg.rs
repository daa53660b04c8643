//! A sheet of chessboards. Queens are shapes, so that the picture needs no font, and the squares
//! are stripes, so that its size grows with n and not n².

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Square};

use super::format::{Format, ONE_A_LINE};
use super::text::Text;

pub(super) const FORMAT: Format =
    Format { name: "svg", draws_every_square: true, sheet_size: Some(MAX_BOARDS), ..ONE_A_LINE };

const MAX_BOARDS: usize = 1_000;

/// Each shape fills one square of side 1.
const SHAPES: &str = r##"<g id="queen" stroke-width=".035" stroke-linejoin="round"><path d="M.27 .72L.15 .3L.35 .52L.37 .22L.5 .5L.63 .22L.65 .52L.85 .3L.73 .72Z"/><circle cx=".15" cy=".27" r=".055"/><circle cx=".37" cy=".19" r=".055"/><circle cx=".63" cy=".19" r=".055"/><circle cx=".85" cy=".27" r=".055"/><rect x=".23" y=".74" width=".54" height=".11" rx=".04"/></g>
<g id="given" fill="#1b1b1b" stroke="#1b1b1b"><use xlink:href="#queen"/></g>
<g id="found" fill="#fff" stroke="#1b1b1b"><use xlink:href="#queen"/></g>
<g id="blocked"><rect width="1" height="1" fill="#5b6169"/><path d="M.3 .3L.7 .7M.7 .3L.3 .7" stroke="#c9cdd2" stroke-width=".06" stroke-linecap="round"/></g>"##;

pub(super) fn sheet(puzzle: &Puzzle, boards: &[Vec<Square>], text: &mut Text) -> io::Result<()> {
    let n = puzzle.n() as usize;
    let across = (boards.len() - 1).isqrt() + 1;
    let gap = n.div_ceil(16);
    let extent = |boards: usize| boards * (n + gap) + gap;
    let (width, height) = (extent(across), extent(boards.len().div_ceil(across)));
    let scale = (2_000.0 / width as f64).min(48.0);
    let pixels = |units: usize| (units as f64 * scale).ceil();
    writeln!(
        text.bytes,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}">"#,
        pixels(width),
        pixels(height),
    )?;
    writeln!(text.bytes, "<title>{n} queens: givens black, found queens white</title>")?;
    writeln!(text.bytes, "<defs>\n{SHAPES}")?;
    empty_board(puzzle, text)?;
    writeln!(text.bytes, r##"</defs><rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    for (i, queens) in boards.iter().enumerate() {
        let (x, y) = (extent(i % across), extent(i / across));
        writeln!(text.bytes, r##"<g transform="translate({x} {y})"><use xlink:href="#board"/>"##)?;
        for &queen in queens {
            place(if puzzle.is_given(queen) { "given" } else { "found" }, queen, text)?;
        }
        text.push("</g>\n");
    }
    text.push("</svg>\n");
    Ok(())
}

fn empty_board(puzzle: &Puzzle, text: &mut Text) -> io::Result<()> {
    let n = puzzle.n();
    writeln!(text.bytes, r##"<g id="board"><rect width="{n}" height="{n}" fill="#f0d9b5"/>"##)?;
    // Stripes both ways under the even-odd rule make a chequer, with a1 dark as in chess.
    text.push(r##"<path fill="#b58863" fill-rule="evenodd" d=""##);
    for line in (0..n).step_by(2) {
        write!(text.bytes, "M{line} 0h1v{n}h-1z")?;
    }
    for line in (n % 2..n).step_by(2) {
        write!(text.bytes, "M0 {line}h{n}v1h-{n}z")?;
    }
    text.push("\"/>\n");
    puzzle.blocked().iter().try_for_each(|&square| place("blocked", square, text))?;
    writeln!(
        text.bytes,
        r##"<rect width="{n}" height="{n}" fill="none" stroke="#4a3520" stroke-width=".05"/></g>"##
    )
}

fn place(shape: &str, square: Square, text: &mut Text) -> io::Result<()> {
    let (x, y) = (square.col.0, square.row.0);
    writeln!(text.bytes, r##"<use xlink:href="#{shape}" x="{x}" y="{y}"/>"##)?;
    text.spill()
}
