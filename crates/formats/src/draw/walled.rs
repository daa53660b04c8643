//! A board with regions, for `board`. Each piece of a region has its name in the wall above its first
//! square, so the drawing needs no colour, and reads back.

use std::io::{self, Write};

use nq_sat_board::Regions;
use nq_sat_board::Square;

use super::palette;
use super::picture::{Picture, Scene};
use super::text::Text;
use crate::walls::Rooms;

/// Where walls meet. The bits of the index are the arms: up, down, left and right.
const CORNERS: [&str; 16] =
    [" ", "╹", "╻", "┃", "╸", "┛", "┓", "┫", "╺", "┗", "┏", "┣", "━", "┻", "┳", "╋"];

pub(super) fn draw(picture: &Picture, map: &Regions, text: &mut Text) -> io::Result<()> {
    let mark = |square| match square {
        _ if picture.queens.binary_search(&square).is_ok() => " Q ",
        _ if picture.scene.puzzle.is_blocked(square) => " # ",
        _ => " . ",
    };
    with_marks(picture.scene, map, &mark, picture.colour, text)
}

/// Each mark has three characters.
pub(super) fn with_marks(
    scene: &Scene,
    map: &Regions,
    mark: &dyn Fn(Square) -> &'static str,
    colour: bool,
    text: &mut Text,
) -> io::Result<()> {
    let (colours, named) =
        scene.looks.get_or_init(|| (palette::colours(map), Rooms::of(map).first_squares));
    // Squares count from 1 here, so that there is an outside all round.
    let square = |row: u32, col: u32| {
        Some(Square::new(row.checked_sub(1)?, col.checked_sub(1)?))
            .filter(|&on| scene.puzzle.shape().contains(on))
    };
    let region = |row, col| square(row, col).map(|square| map.of(square));
    let wall_above = |row, col| region(row - 1, col) != region(row, col);
    let wall_before = |row, col| region(row, col - 1) != region(row, col);
    let inside = |row, col, part: &str, text: &mut Text| match region(row, col) {
        Some(Some(region)) if colour => {
            let weight = if part.contains(['Q', '[']) { "1;" } else { "" };
            let ink =
                if square(row, col).is_some_and(|on| scene.puzzle.is_given(on)) { 88 } else { 16 };
            let paper = palette::on_terminal(colours[region as usize]);
            write!(text.bytes, "\x1b[{weight}38;5;{ink};48;5;{paper}m{part}\x1b[0m")
        }
        _ => write!(text.bytes, "{part}"),
    };
    let past = scene.puzzle.shape().height + 1;
    for row in 1..=past {
        for col in 1..=past {
            let arms = [
                wall_before(row - 1, col),
                wall_before(row, col),
                wall_above(row, col - 1),
                wall_above(row, col),
            ];
            match arms.iter().rfold(0, |bits, &arm| 2 * bits + usize::from(arm)) {
                0 => inside(row, col, " ", text)?,
                bits => text.push(CORNERS[bits]),
            }
            let first = square(row, col).filter(|square| named.binary_search(square).is_ok());
            match first.and_then(|square| map.of(square)).map(|region| map.name(region)) {
                Some(name) if name.is_ascii() => write!(text.bytes, "{name:━^3}")?,
                Some(emoji) => write!(text.bytes, "{emoji}━")?,
                None if col == past => text.push("\n"),
                None if wall_above(row, col) => text.push("━━━"),
                None => inside(row, col, "   ", text)?,
            }
        }
        if row == past {
            break;
        }
        for col in 1..=past {
            if wall_before(row, col) {
                text.push("┃")
            } else {
                inside(row, col, " ", text)?
            }
            match square(row, col) {
                None => text.push("\n"),
                Some(square) => inside(row, col, mark(square), text)?,
            }
        }
    }
    Ok(())
}
