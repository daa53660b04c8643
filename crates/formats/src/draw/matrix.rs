//! Rows of `0` and `1`.

use std::io;

use super::Format;
use super::board::row_of_marks;
use super::format::ONE_A_LINE;
use super::picture::Picture;
use super::text::Text;

pub(super) const FORMAT: Format =
    Format { name: "matrix", draw, between: "\n", draws_every_square: true, ..ONE_A_LINE };

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    picture.scene.rows(picture.queens).try_for_each(|queens| {
        row_of_marks(text, picture.scene.puzzle.shape().width, b'0', [(queens, b'1')]);
        text.spill()
    })
}
