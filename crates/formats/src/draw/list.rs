//! The column of each row's queen, and `_` for an open row.

use std::io;

use super::format::ONE_A_LINE;
use super::picture::Picture;
use super::text::Text;
use super::{CannotDraw, Format};

pub(super) const FORMAT: Format = Format {
    name: "list",
    draw,
    none: "[-1]\n",
    check: |scene| {
        if scene.puzzle.has_one_queen_a_row() { Ok(()) } else { Err(CannotDraw::NotOneARow) }
    },
    ..ONE_A_LINE
};

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    text.push("[");
    let mut queens = picture.queens.iter().peekable();
    for row in 0..picture.scene.puzzle.shape().height {
        text.spill()?;
        match queens.next_if(|queen| queen.row.0 == row) {
            Some(queen) => text.number(queen.col.0 + 1),
            None => text.push("_"),
        }
        text.push(", ");
    }
    if queens.next().is_some() {
        text.bytes.clear();
        return Err(io::Error::other("a list cannot hold two queens in one row"));
    }
    text.bytes.truncate(text.bytes.len() - 2);
    text.push("]\n");
    Ok(())
}
