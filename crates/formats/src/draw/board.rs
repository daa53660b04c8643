//! Rows of `Q`, `.`, `#` and `P`, below keys for all that those cannot show.

use std::io::{self, Write};

use nq_sat_board::{Rules, Square};

use super::format::ONE_A_LINE;
use super::picture::{Picture, Scene};
use super::text::Text;
use super::{Format, Part, walled};

pub(super) const FORMAT: Format = Format {
    name: "board",
    draw,
    between: "\n",
    draws_every_square: true,
    holds: Part::ALL,
    ..ONE_A_LINE
};

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    let scene = picture.scene;
    keys(scene, text)?;
    if let Some(map) = scene.puzzle.regions() {
        return walled::draw(picture, map, text);
    }
    let rows = scene
        .rows(picture.queens)
        .zip(scene.rows(scene.puzzle.blocked()))
        .zip(scene.rows(scene.puzzle.pawns()));
    for (row, ((queens, blocked), pawns)) in (0..).zip(rows) {
        let start = text.bytes.len();
        let layers = [(blocked, b'#'), (pawns, b'P'), (queens, b'Q')];
        row_of_marks(text, scene.puzzle.shape().width, b'.', layers);
        if picture.colour {
            let plain = text.bytes.split_off(start);
            for (col, cell) in (0..).zip(plain.chunks(2)) {
                text.push(match cell[0] {
                    b'Q' if scene.puzzle.is_given(Square::new(row, col)) => "\x1b[1;33m",
                    b'Q' => "\x1b[1;32m",
                    b'#' => "\x1b[31m",
                    b'P' => "\x1b[1;36m",
                    _ => "\x1b[2m",
                });
                text.bytes.extend([&cell[..1], b"\x1b[0m", &cell[1..]].concat());
            }
        }
        text.spill()?;
    }
    Ok(())
}

fn keys(scene: &Scene, text: &mut Text) -> io::Result<()> {
    let rules = scene.puzzle.rules();
    if scene.puzzle.shape().side().is_none() {
        writeln!(text.bytes, "n = {}", scene.puzzle.shape())?;
    }
    if rules != Rules::REGIONS && (rules != Rules::QUEENS || scene.is_among_others) {
        writeln!(text.bytes, "rules = {rules}")?;
    }
    let setup = scene.puzzle.setup();
    if let Some(queens) = setup.queens {
        writeln!(text.bytes, "queens = {queens}")?;
    }
    if let Some(stars @ 2..) = setup.stars {
        writeln!(text.bytes, "stars = {stars}")?;
    }
    Ok(())
}

/// One line of n marks with spaces between. Later layers cover earlier ones.
#[inline]
pub(super) fn row_of_marks<const N: usize>(
    text: &mut Text,
    n: u32,
    empty: u8,
    layers: [(&[Square], u8); N],
) {
    let start = text.bytes.len();
    text.bytes.extend(std::iter::repeat_n([empty, b' '], n as usize).flatten());
    let line = &mut text.bytes[start..];
    line[2 * n as usize - 1] = b'\n';
    for (squares, mark) in layers {
        squares.iter().for_each(|square| line[2 * square.col.0 as usize] = mark);
    }
}
