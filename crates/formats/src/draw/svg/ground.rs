//! What is under the pieces: a chessboard, or regions with their walls.

use std::io::{self, Write};

use nq_sat_board::Shape;

use crate::draw::palette;
use crate::draw::picture::Scene;
use crate::draw::text::Text;
use crate::walls::neighbours;

pub(super) fn squares(scene: &Scene, text: &mut Text) -> io::Result<()> {
    let Shape { height, width } = scene.puzzle.shape();
    let Some(map) = scene.puzzle.regions() else {
        writeln!(text.bytes, r##"<rect width="{width}" height="{height}" fill="#f0d9b5"/>"##)?;
        // Stripes both ways under the even-odd rule make a chequer whose text grows with n and not
        // n², with a1 dark as in chess.
        text.push(r##"<path fill="#b58863" fill-rule="evenodd" d=""##);
        for col in (0..width).step_by(2) {
            write!(text.bytes, "M{col} 0h1v{height}h-1z")?;
        }
        for row in (height % 2..height).step_by(2) {
            write!(text.bytes, "M0 {row}h{width}v1h-{width}z")?;
        }
        return writeln!(text.bytes, "\"/>");
    };
    for (region, [red, green, blue]) in (0..).zip(palette::colours(map)) {
        write!(text.bytes, r##"<path fill="#{red:02x}{green:02x}{blue:02x}" d=""##)?;
        for square in
            scene.puzzle.shape().squares().filter(|&square| map.of(square) == Some(region))
        {
            write!(text.bytes, "M{} {}h1v1h-1z", square.col.0, square.row.0)?;
        }
        text.push("\"/>\n");
    }
    text.push(r##"<path stroke="#000" stroke-opacity=".3" stroke-width=".02" d=""##);
    (1..height).try_for_each(|line| write!(text.bytes, "M{line} 0v{height}M0 {line}h{width}"))?;
    writeln!(text.bytes, "\"/>")
}

pub(super) fn walls(scene: &Scene, text: &mut Text) -> io::Result<()> {
    let Shape { height, width } = scene.puzzle.shape();
    let frame = format!("M0 0h{width}v{height}h-{width}z");
    let Some(map) = scene.puzzle.regions() else {
        return writeln!(
            text.bytes,
            r##"<path fill="none" stroke="#4a3520" stroke-width=".05" d="{frame}"/>"##
        );
    };
    write!(
        text.bytes,
        r##"<path fill="none" stroke="#1b1b1b" stroke-width=".09" stroke-linecap="square" d="{frame}"##
    )?;
    for (pairs, along) in neighbours(scene.puzzle.shape()).into_iter().zip(["v", "h"]) {
        for (_, second) in pairs.into_iter().filter(|&(a, b)| map.of(a) != map.of(b)) {
            write!(text.bytes, "M{} {}{along}1", second.col.0, second.row.0)?;
        }
    }
    writeln!(text.bytes, "\"/>")
}
