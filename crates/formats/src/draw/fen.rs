//! The piece placement of Forsyth–Edwards Notation.

use std::io;

use super::format::ONE_A_LINE;
use super::picture::Picture;
use super::text::Text;
use super::{Format, Part};

pub(super) const FORMAT: Format =
    Format { name: "fen", draw, holds: &[Part::Givens, Part::Pawns], ..ONE_A_LINE };

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    let run = |text: &mut Text, length: u32| {
        if length > 0 {
            text.number(length);
        }
    };
    let (scene, mut pieces) = (picture.scene, Vec::new());
    for (queens, pawns) in scene.rows(picture.queens).zip(scene.rows(scene.puzzle.pawns())) {
        text.spill()?;
        pieces.extend(queens.iter().map(|queen| (queen.col.0, "Q")));
        pieces.extend(
            pawns.iter().filter(|pawn| !queens.contains(pawn)).map(|pawn| (pawn.col.0, "P")),
        );
        pieces.sort_unstable();
        let mut written = 0;
        for (col, piece) in pieces.drain(..) {
            run(text, col - written);
            text.push(piece);
            written = col + 1;
        }
        run(text, scene.puzzle.shape().width - written);
        text.push("/");
    }
    text.bytes.pop();
    text.push("\n");
    Ok(())
}
