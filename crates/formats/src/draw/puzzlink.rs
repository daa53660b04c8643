//! The address at which puzz.link shows a region puzzle to be played.

use std::io::{self, Write};

use super::format::ONE_A_LINE;
use super::picture::{Picture, Scene};
use super::text::Text;
use super::{CannotDraw, Format, Part};
use crate::walls::{Rooms, neighbours};

pub(super) const FORMAT: Format =
    Format { name: "puzzlink", draw, check, holds: &[Part::Regions, Part::Rules], ..ONE_A_LINE };

fn check(scene: &Scene) -> Result<(), CannotDraw> {
    let map = scene.puzzle.regions().ok_or(CannotDraw::NoRegions)?;
    let is_walled = Rooms::of(map).first_squares.len() == scene.puzzle.shape().height as usize;
    if is_walled && map.holes().next().is_none() { Ok(()) } else { Err(CannotDraw::NotWalled) }
}

fn draw(picture: &Picture, text: &mut Text) -> io::Result<()> {
    let (scene, n) = (picture.scene, picture.scene.puzzle.shape().height);
    let map = scene.puzzle.regions().ok_or_else(|| io::Error::other(CannotDraw::NoRegions))?;
    let stars = scene.puzzle.setup().stars.unwrap_or(1);
    write!(text.bytes, "https://puzz.link/p?starbattle/{n}/{n}/{stars}/")?;
    for five in neighbours(scene.puzzle.shape()).iter().flat_map(|pairs| pairs.chunks(5)) {
        let bits = (0..).zip(five).map(|(i, &(a, b))| u32::from(map.of(a) != map.of(b)) << (4 - i));
        text.bytes.extend(char::from_digit(bits.sum(), 32).map(|digit| digit as u8));
    }
    text.push("\n");
    Ok(())
}
