//! A board with what stands on it, in squares of side 1.

use std::io::{self, Write};

use nq_sat_board::Square;
use nq_sat_rules::Problem;

use super::{ground, labels};
use crate::draw::picture::Scene;
use crate::draw::text::Text;

/// The pieces of a picture, such as `given` and `found`. Each fills one square of side 1.
pub const SHAPES: &str = r##"<g id="queen" stroke-width=".035" stroke-linejoin="round"><path d="M.27 .72L.15 .3L.35 .52L.37 .22L.5 .5L.63 .22L.65 .52L.85 .3L.73 .72Z"/><circle cx=".15" cy=".27" r=".055"/><circle cx=".37" cy=".19" r=".055"/><circle cx=".63" cy=".19" r=".055"/><circle cx=".85" cy=".27" r=".055"/><rect x=".23" y=".74" width=".54" height=".11" rx=".04"/></g>
<g id="given" fill="#1b1b1b" stroke="#1b1b1b"><use xlink:href="#queen"/></g>
<g id="found" fill="#fff" stroke="#1b1b1b"><use xlink:href="#queen"/></g>
<g id="pawn" fill="#1b1b1b"><circle cx=".5" cy=".31" r=".115"/><rect x=".36" y=".42" width=".28" height=".06" rx=".03"/><path d="M.44 .46Q.44 .66 .33 .76H.67Q.56 .66 .56 .46Z"/><rect x=".28" y=".75" width=".44" height=".1" rx=".04"/></g>
<g id="blocked"><rect width="1" height="1" fill="#5b6169"/><path d="M.3 .3L.7 .7M.7 .3L.3 .7" stroke="#c9cdd2" stroke-width=".06" stroke-linecap="round"/></g>"##;

pub(super) fn board(scene: &Scene, text: &mut Text) -> io::Result<()> {
    ground::squares(scene, text)?;
    scene.blocked.iter().try_for_each(|&square| place("blocked", square, text))?;
    scene.pawns.iter().try_for_each(|&square| place("pawn", square, text))?;
    ground::walls(scene, text)
}

/// For a page that has the shapes: the board without queens or coordinates, in squares of side 1.
#[doc(hidden)]
pub fn svg_ground(problem: &Problem, out: &mut dyn Write) -> io::Result<()> {
    let (scene, mut text) = (problem.into(), Text { bytes: &mut Vec::new(), out });
    board(&scene, &mut text)?;
    labels::regions(&scene, labels::NAME, &mut text)?;
    text.finish()
}

pub(super) fn place(shape: &str, square: Square, text: &mut Text) -> io::Result<()> {
    let (x, y) = (square.col.0, square.row.0);
    writeln!(text.bytes, r##"<use xlink:href="#{shape}" x="{x}" y="{y}"/>"##)?;
    text.spill()
}
