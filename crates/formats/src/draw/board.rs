//! Rows of `Q`, `.` and `#`.

use std::io;

use nq_sat_board::Square;

use super::format::{Format, ONE_A_LINE};
use super::picture::{Picture, rows};
use super::text::Text;

pub(super) const FORMAT: Format = Format {
    name: "board",
    draw,
    between: "\n",
    draws_every_square: true,
    holds_blocked: true,
    ..ONE_A_LINE
};

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    let n = picture.puzzle.n();
    for (row, (queens, blocked)) in (0..).zip(picture.rows().zip(rows(picture.puzzle.blocked(), n)))
    {
        let start = text.bytes.len();
        row_of_marks(text, n, b'.', [(blocked, b'#'), (queens, b'Q')]);
        if picture.colour {
            let plain = text.bytes.split_off(start);
            for (col, cell) in (0..).zip(plain.chunks(2)) {
                text.push(match cell[0] {
                    b'Q' if picture.puzzle.is_given(Square::new(row, col)) => "\x1b[1;33m",
                    b'Q' => "\x1b[1;32m",
                    b'#' => "\x1b[31m",
                    _ => "\x1b[2m",
                });
                text.bytes.extend([&cell[..1], b"\x1b[0m", &cell[1..]].concat());
            }
        }
        text.spill()?;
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
