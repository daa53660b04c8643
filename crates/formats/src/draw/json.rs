//! One JSON object a line.

use std::io;

use nq_sat_board::Square;

use super::format::{Format, ONE_A_LINE};
use super::picture::Picture;
use super::text::Text;

pub(super) const FORMAT: Format = Format { name: "json", draw, holds_blocked: true, ..ONE_A_LINE };

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    text.push("{\"n\":");
    text.number(picture.puzzle.n());
    text.push(",\"queens\":");
    squares(picture.queens, text)?;
    if !picture.puzzle.blocked().is_empty() {
        text.push(",\"blocked\":");
        squares(picture.puzzle.blocked(), text)?;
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
