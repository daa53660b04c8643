//! The drawing that `board` makes of regions: thick walls, with a name in the wall above each piece.

use nq_sat_board::Square;
use nq_sat_rules::{Problem, Rules, Setup};

use super::labels::{is_label, regions, too_large};
use super::stars;
use crate::read::marks::{Cell, cell};
use crate::read::{Context, ReadError, Result};
use crate::walls::Rooms;

/// A wall and the three columns of a square.
const STEP: usize = 4;

/// A frame with names over some of its squares.
fn is_top(line: &str) -> bool {
    let (line, is_corner) = (line.trim(), |c: &char| "┏━┳┓".contains(*c));
    line.starts_with('┏')
        && line.ends_with('┓')
        && !line.contains(' ')
        && columns(line).len() % STEP == 1
        && columns(line).iter().step_by(STEP).all(is_corner)
        && line.split_inclusive(|_| true).any(is_label)
}

/// A classic grid may have such a frame too, with its files for names. Below its first row it has
/// another row, or a plain rule.
pub(super) fn detect(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut lines = lines.skip_while(|line| !is_top(line));
    let has_walls = |line: &str| {
        line.starts_with('┃') && line.contains("   ")
            || line.starts_with('┣') && !line.chars().all(|c| "┣━╋┫".contains(c))
    };
    text.contains('┏')
        && lines
            .nth(2)
            .is_some_and(|line| (has_walls(line) && !line.contains(['.', '#'])) || line == "┗━━━┛")
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<Vec<Problem>> {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (mut lines, mut boards) = (lines.peekable(), Vec::new());
    let is_alone = text.lines().filter(|line| is_top(line)).nth(1).is_none();
    while let Some((line, top)) = lines.next() {
        if !is_top(top) {
            if top.starts_with(['┏', '┃', '┣', '┗']) {
                return Err(ReadError::at(line, "this line belongs to no whole drawing"));
            }
            continue;
        }
        let n = context.size(columns(top).len() / STEP, line)?;
        if n > Rules::REGIONS.max_side() {
            return Err(ReadError::at(line, too_large()));
        }
        let rest = lines.by_ref().take(2 * n as usize);
        let drawing = std::iter::once((line, top)).chain(rest);
        let drawing: Vec<_> = drawing.map(|(line, text)| (line, columns(text))).collect();
        let mut setup = board(n, &drawing)?;
        let below = |(_, text): &(usize, &str)| {
            text.to_lowercase().strip_suffix("stars")?.trim().parse().ok()
        };
        setup.stars = lines.peek().and_then(below);
        // Among several drawings, a title could be that of any.
        if setup.stars.is_none() && is_alone {
            setup.stars = stars::read(text, line, n, context)?;
        }
        boards.push(context.problem(None, setup)?);
    }
    Ok(boards)
}

/// An emoji takes two.
fn columns(line: &str) -> Vec<char> {
    let is_wide = |c: char| !c.is_alphanumeric() && is_label(c.encode_utf8(&mut [0; 4]));
    let mut columns = Vec::new();
    for c in line.chars() {
        columns.push(c);
        if is_wide(c) {
            columns.push('━');
        }
    }
    columns
}

fn board(n: u32, drawing: &[(usize, Vec<char>)]) -> Result<Setup> {
    let (mut setup, side) = (Setup::empty(n), n as usize);
    if let Some((line, _)) = drawing.iter().find(|(_, columns)| columns.len() != STEP * side + 1) {
        return Err(ReadError::at(*line, "this line is not as wide as the top of the drawing"));
    } else if drawing.len() <= 2 * side {
        return Err(ReadError::at(drawing[drawing.len() - 1].0, "the drawing is cut short"));
    }
    // The line above a square or its own, from the wall before it.
    let part = |square: Square, own: usize| {
        let (line, columns) = &drawing[2 * square.row.0 as usize + own];
        (*line, &columns[STEP * square.col.0 as usize..][..STEP])
    };
    let word =
        |columns: &[char]| String::from_iter(&columns[1..]).trim_matches([' ', '━']).to_string();
    let rooms = Rooms::new(setup.shape, |a, b| {
        if a.row == b.row { part(b, 1).1[0] != ' ' } else { part(b, 0).1[1..] != [' '; 3] }
    });
    let names: Vec<_> = rooms.first_squares.iter().map(|&first| word(part(first, 0).1)).collect();
    let mut labels = Vec::new();
    for (square, room) in setup.shape.squares().zip(rooms.of_square) {
        let (line, columns) = part(square, 1);
        let mark = cell(&word(columns));
        match mark {
            Cell::Queen => setup.givens.push(square),
            Cell::Blocked => setup.blocked.push(square),
            Cell::Empty | Cell::Nothing => {}
            _ => {
                let cause = format!(
                    "`{}` is not a mark; use Q for a queen, . for an empty square, # for a blocked one",
                    word(columns)
                );
                return Err(ReadError::at(line, cause));
            }
        }
        labels.push(match names[room].as_str() {
            "" if matches!(mark, Cell::Blocked | Cell::Queen) => "#",
            "" => {
                let cause = format!("the region of square {square} has no name");
                return Err(ReadError::at(line, cause));
            }
            name => name,
        });
    }
    setup.regions = Some(regions(&labels.chunks(side).map(Vec::from).collect::<Vec<_>>())?);
    Ok(setup)
}
