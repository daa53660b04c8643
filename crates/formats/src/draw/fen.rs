//! The piece placement of Forsyth–Edwards Notation.

use std::io;

use super::format::{Format, ONE_A_LINE};
use super::picture::Picture;
use super::text::Text;

pub(super) const FORMAT: Format = Format { name: "fen", draw, ..ONE_A_LINE };

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    let run = |text: &mut Text, length: u32| {
        if length > 0 {
            text.number(length);
        }
    };
    for queens in picture.rows() {
        text.spill()?;
        let mut written = 0;
        for queen in queens {
            run(text, queen.col.0 - written);
            text.push("Q");
            written = queen.col.0 + 1;
        }
        run(text, picture.puzzle.n() - written);
        text.push("/");
    }
    text.bytes.pop();
    text.push("\n");
    Ok(())
}
