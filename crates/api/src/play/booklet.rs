//! The printed form of the page, which needs no script: the puzzles, and then the answers.

use std::io;

use nq_sat_board::Square;

use super::worked::Worked;
use crate::page::{escaped, ground, region_names};

/// Larger boards get the whole width of the paper.
const MOST_FOR_HALF_WIDTH: u32 = 12;

/// It also defines each board as `ground-0` and so on, for the script to play on.
pub(super) fn markup(worked: &[Worked]) -> io::Result<String> {
    let (mut grounds, mut puzzles, mut answers) = (String::new(), String::new(), String::new());
    for (place, each) in worked.iter().enumerate() {
        grounds += &format!("<g id=\"ground-{place}\">\n{}</g>\n", ground(each.puzzle)?);
        let is_wide = worked.len() == 1 || each.puzzle.shape().height > MOST_FOR_HALF_WIDTH;
        let class = if is_wide { " class=\"wide\"" } else { "" };
        let heading = format!("<b>No. {}</b> · {}", place + 1, each.caption());
        puzzles += &format!(
            "<figure{class}><figcaption>{heading}</figcaption>{}<p>{}</p></figure>\n",
            picture(place, each, each.puzzle.givens()),
            each.rules()
        );
        answers += &format!(
            "<figure{class}><figcaption>{heading}</figcaption>{}</figure>\n",
            picture(place, each, &each.solution)
        );
    }
    Ok(format!(
        "<svg class=\"store\" aria-hidden=\"true\"><defs>\n{grounds}</defs></svg>\n\
         <section id=\"puzzles\" class=\"printed\">\n{puzzles}</section>\n\
         <section id=\"answers\" class=\"printed\">\n<h1>Answers</h1>\n{answers}</section>"
    ))
}

fn picture(place: usize, worked: &Worked, queens: &[Square]) -> String {
    let queen = |&queen: &Square| {
        let shape = if worked.puzzle.givens().contains(&queen) { "given" } else { "found" };
        format!(r##"<use href="#{shape}" x="{}" y="{}"/>"##, queen.col.0, queen.row.0)
    };
    let side = worked.puzzle.shape().height as usize;
    // Letters are set large and scaled down, since browsers have a least size of font.
    let mut names = format!(r#"<g transform="scale(.01)" font-size="{}">"#, 16 + side);
    for (square, name) in region_names(worked.puzzle) {
        let (x, y) = (square % side * 100 + 8, square / side * 100 + 22 + side);
        names += &format!(r#"<text x="{x}" y="{y}">{}</text>"#, escaped(&name));
    }
    let queens = String::from_iter(queens.iter().map(queen));
    format!(
        r##"<svg viewBox="-.1 -.1 {side}.2 {side}.2"><use href="#ground-{place}"/>{queens}{names}</g></svg>"##
    )
}
