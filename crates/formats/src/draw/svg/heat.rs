//! A heat map: the darker a square, the more solutions have a queen on it.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_board::Square;

use super::{SHAPES, begin, furniture, labels, place};
use crate::draw::picture::Scene;
use crate::draw::text::Text;

/// From the fewest to the most. It darkens evenly, so it also reads in grey.
const RAMP: [[f64; 3]; 4] =
    [[255.0, 243.0, 190.0], [250.0, 170.0, 85.0], [210.0, 70.0, 45.0], [105.0, 15.0, 50.0]];
const SHADES: u32 = 64;

/// A larger board has no room for numbers on its squares.
const NUMBERS_UP_TO: u32 = 32;
const MOST_DIGITS: usize = 8;

/// The numbers that the ends of the ramp stand for. Givens and empty squares would flatten the others.
struct Scale {
    fewest: u128,
    most: u128,
}

impl Scale {
    fn shade(&self, queens: u128) -> u32 {
        if self.most == self.fewest {
            return SHADES / 2;
        }
        let fraction = (queens - self.fewest) as f64 / (self.most - self.fewest) as f64;
        (fraction * f64::from(SHADES - 1)).round() as u32
    }
}

fn colour(shade: u32) -> String {
    let along = f64::from(shade) / f64::from(SHADES - 1) * (RAMP.len() - 1) as f64;
    let step = (along as usize).min(RAMP.len() - 2);
    let mix =
        |i: usize| RAMP[step][i] + (along - step as f64) * (RAMP[step + 1][i] - RAMP[step][i]);
    format!("#{:02x}{:02x}{:02x}", mix(0) as u8, mix(1) as u8, mix(2) as u8)
}

fn short(number: u128) -> String {
    let digits = number.to_string();
    if digits.len() <= MOST_DIGITS { digits } else { format!("{:.3e}", number as f64) }
}

/// Writes how many of so many solutions have a queen on each square, row by row.
///
/// # Errors
/// If `out` fails.
pub fn print_heat_map(
    puzzle: &Puzzle,
    count: u128,
    squares: &[Vec<u128>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (scene, text) = (Scene::from(puzzle), &mut Text { bytes: &mut Vec::new(), out });
    let counted = scene.puzzle.shape().squares().zip(squares.iter().flatten().copied());
    let is_bare = |square: &Square| {
        [scene.puzzle.givens(), scene.puzzle.blocked(), scene.puzzle.pawns()]
            .iter()
            .all(|it| it.binary_search(square).is_err())
    };
    let bare: Vec<_> = counted.filter(|(square, _)| is_bare(square)).collect();
    let used = || bare.iter().map(|&(_, queens)| queens).filter(|&queens| queens > 0);
    let scale = Scale { fewest: used().min().unwrap_or(0), most: used().max().unwrap_or(0) };

    let rules = labels::caption(&scene).map(|rules| format!(" ({rules})")).unwrap_or_default();
    let caption = format!("Queens on each square, in {count} solution{}{rules}", plural(count));
    let gap = scene.puzzle.shape().longer_side().div_ceil(16) as usize;
    let (across, down) =
        (scene.puzzle.shape().width as usize, scene.puzzle.shape().height as usize);
    let size = (across.max(labels::width(&caption, gap)) + 2 * gap, down + 4 * gap);
    begin(size.0, size.1, text)?;
    writeln!(text.bytes, "<title>{caption}</title>\n<defs>\n{SHAPES}\n</defs>")?;
    writeln!(text.bytes, r##"<rect width="{}" height="{}" fill="#fff"/>"##, size.0, size.1)?;
    writeln!(text.bytes, r#"<g transform="translate({} {gap})">"#, (size.0 - across) as f64 / 2.0)?;
    shades(&bare, &scale, text)?;
    if scene.puzzle.shape().longer_side() <= NUMBERS_UP_TO {
        numbers(&bare, &scale, text)?;
    }
    furniture(&scene, text)?;
    scene.puzzle.givens().iter().try_for_each(|&given| place("given", given, text))?;
    labels::coordinates(&scene, gap, text)?;
    text.push("</g>\n");
    if scale.most > 0 {
        legend(&scale, (size.0, down + 2 * gap), gap, text)?;
    }
    labels::below(&caption, size, gap, text)?;
    text.push("</svg>\n");
    text.finish()
}

fn plural(count: u128) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// One path for each shade. A square that no solution uses stays white.
fn shades(squares: &[(Square, u128)], scale: &Scale, text: &mut Text) -> io::Result<()> {
    let mut by_shade = vec![Vec::new(); SHADES as usize];
    for &(square, queens) in squares.iter().filter(|&&(_, queens)| queens > 0) {
        by_shade[scale.shade(queens) as usize].push(square);
    }
    for (shade, squares) in (0..).zip(by_shade).filter(|(_, squares)| !squares.is_empty()) {
        write!(text.bytes, r#"<path shape-rendering="crispEdges" fill="{}" d=""#, colour(shade))?;
        for square in squares {
            write!(text.bytes, "M{} {}h1v1h-1z", square.col.0, square.row.0)?;
        }
        text.push("\"/>\n");
        text.spill()?;
    }
    Ok(())
}

fn numbers(squares: &[(Square, u128)], scale: &Scale, text: &mut Text) -> io::Result<()> {
    let size = (160 / short(scale.most).len()).min(34);
    labels::start(size, "middle", text)?;
    for &(square, queens) in squares {
        let fill = match queens {
            0 => "#888",
            _ if scale.shade(queens) > SHADES * 3 / 5 => "#fff",
            _ => "#111",
        };
        let (x, y) = (100 * square.col.0 + 50, 100 * square.row.0 + 50 + size as u32 / 3);
        write!(text.bytes, r#"<text x="{x}" y="{y}" fill="{fill}">{}</text>"#, short(queens))?;
    }
    writeln!(text.bytes, "</g>")
}

/// The ramp between its two numbers, in the middle of a picture of this width and at this height.
fn legend(
    scale: &Scale,
    (width, top): (usize, usize),
    gap: usize,
    text: &mut Text,
) -> io::Result<()> {
    let middle = width as f64 / 2.0;
    writeln!(text.bytes, r#"<g transform="translate({middle} {top}) scale({gap})">"#)?;
    let (first, last) = (scale.shade(scale.fewest), scale.shade(scale.most));
    for shade in first..=last {
        let x = 3.0 * f64::from(shade - first) / f64::from(last + 1 - first) - 1.5;
        // Each reaches to the end, so that no seam shows.
        writeln!(text.bytes, r#"<path fill="{}" d="M{x:.3} 0H1.5v.4H{x:.3}z"/>"#, colour(shade))?;
    }
    for (anchor, x, number) in [("end", -165, scale.fewest), ("start", 165, scale.most)] {
        labels::start(34, anchor, text)?;
        writeln!(text.bytes, r#"<text x="{x}" y="32">{}</text></g>"#, short(number))?;
    }
    writeln!(text.bytes, "</g>")
}
