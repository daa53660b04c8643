//! Puzzles as a page to play on, which prints as a booklet.

use std::io::Write;

use nq_sat_board::{Puzzle, Regions};
use nq_sat_formats::SVG_SHAPES;
use nq_sat_run::{Cause, Error, Result, Settings};

use super::worked::Worked;
use super::{booklet, data};
use crate::hint::logic::hints::{Hints, check_side};
use crate::page::{Template, write_json};

const MOST_PUZZLES: u64 = 1_000;

const TEMPLATE: Template = Template {
    body: |title, boards| {
        format!(include_str!("body.html"), title = title, shapes = SVG_SHAPES, boards = boards)
    },
    style: concat!(include_str!("play.css"), include_str!("booklet.css")),
    scripts: &[
        include_str!("game.js"),
        include_str!("position.js"),
        include_str!("words.js"),
        include_str!("advice.js"),
        include_str!("pointer.js"),
        include_str!("view.js"),
        include_str!("main.js"),
    ],
};

/// Checks a page of so many puzzles of this side, before they are made.
///
/// # Errors
/// If the side or the number is past its limit.
pub fn check_page(side: u32, puzzles: u64) -> Result<()> {
    check_side(side)?;
    if puzzles > MOST_PUZZLES {
        return Err(Error::refused(format!("a page has a limit of {MOST_PUZZLES} puzzles")));
    }
    Ok(())
}

/// Writes one HTML file with classic or region puzzles, and their hints, grades and answers.
///
/// # Errors
/// If `out` fails. Before any write: after a stop, past a limit, or if a puzzle has no hints or no solution.
pub fn write_page(
    puzzles: &[Puzzle],
    title: Option<&str>,
    settings: &Settings,
    out: &mut dyn Write,
) -> Result<()> {
    let side = puzzles.iter().map(|it| it.shape().longer_side()).max().unwrap_or(0);
    check_page(side, puzzles.len() as u64)?;
    let puzzles = puzzles.iter().map(lettered).collect::<Result<Vec<_>>>()?;
    let mut worked = Vec::new();
    for (number, puzzle) in (1..).zip(&puzzles) {
        let Some(hints) = Hints::new(puzzle, settings)? else {
            let message = format!("puzzle {number} has no solution, so it cannot be played");
            return Err(Error::Refused(Cause::Unplayable, message));
        };
        worked.push(Worked::out(puzzle, hints)?);
    }
    let data = Vec::from_iter(worked.iter().map(data::PuzzleData::new));
    let title =
        title.unwrap_or(if puzzles.len() == 1 { "A queens puzzle" } else { "Queens puzzles" });
    TEMPLATE.begin(title, &booklet::markup(&worked)?, out)?;
    write_json(&data, out)?;
    Ok(TEMPLATE.end(out)?)
}

/// Rows and columns have the numbers, so regions that are numbered too get letters.
fn lettered(puzzle: &Puzzle) -> Result<Puzzle> {
    let is_numbered = |map: &Regions| map.name(0).parse::<u32>().is_ok();
    Ok(puzzle.edited(|setup| {
        if let Some(map) = setup.regions.take_if(|map| is_numbered(map)) {
            setup.regions = Some(map.lettered());
        }
    })?)
}
