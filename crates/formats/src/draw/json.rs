//! One JSON object a line.

use std::io::{self, Write};

use nq_sat_board::{Shape, Square};

use super::format::ONE_A_LINE;
use super::picture::Picture;
use super::text::Text;
use super::{Format, Part};

pub(super) const FORMAT: Format = Format { name: "json", draw, holds: Part::ALL, ..ONE_A_LINE };

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    let scene = picture.scene;
    let Shape { height, width } = scene.puzzle.shape();
    match scene.puzzle.shape().side() {
        Some(n) => {
            text.push("{\"n\":");
            text.number(n);
        }
        None => write!(text.bytes, r#"{{"height":{height},"width":{width}"#)?,
    }
    let puzzle = scene.puzzle;
    if !puzzle.is_classic() {
        write!(text.bytes, r#","rules":"{}""#, puzzle.rules())?;
        // Read back, a solution's queens are all given, and nothing tells why they were the fewest.
        let counted =
            (picture.is_solved && puzzle.queens().is_none()).then_some(picture.queens.len() as u32);
        if let Some(k) = puzzle.setup().queens.or(counted) {
            write!(text.bytes, r#","k":{k}"#)?;
        }
        if let Some(stars) = puzzle.setup().stars {
            write!(text.bytes, r#","stars":{stars}"#)?;
        }
    }
    text.push(",\"queens\":");
    squares(picture.queens, text)?;
    for (key, list) in
        [(",\"blocked\":", scene.puzzle.blocked()), (",\"pawns\":", scene.puzzle.pawns())]
    {
        if !list.is_empty() {
            text.push(key);
            squares(list, text)?;
        }
    }
    if let Some(map) = scene.puzzle.regions() {
        for square in scene.puzzle.shape().squares() {
            text.push(match (square.row.0, square.col.0) {
                (0, 0) => ",\"regions\":[[",
                (_, 0) => "],[",
                _ => ",",
            });
            match map.of(square) {
                Some(region) => text.number(region + 1),
                None => text.push("-1"),
            }
        }
        text.push("]]");
    }
    text.push("}\n");
    Ok(())
}

fn squares(squares: &[Square], text: &mut Text) -> io::Result<()> {
    text.push("[");
    for (i, square) in squares.iter().enumerate() {
        if i > 0 {
            text.push(",");
        }
        text.push("[");
        text.number(square.row.0 + 1);
        text.push(",");
        text.number(square.col.0 + 1);
        text.push("]");
        text.spill()?;
    }
    text.push("]");
    Ok(())
}
