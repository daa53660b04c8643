//! Regions drawn with walls: as `board` does, with a name in the wall above each piece, or in `+--+`.

use nq_sat_board::Square;
use nq_sat_board::{Puzzle, Rules, Setup};

use super::labels::{is_label, regions, too_large, top};
use super::stars;
use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::marks::{Cell, cell};
use crate::read::source::Source;
use crate::read::words::side_by_side;
use crate::walls::Rooms;

/// A wall and the three columns of a square, as `board` draws them.
const STEP: usize = 4;

/// The same of a frame such as `+---+---+`.
fn step_in_ascii(line: &str) -> Option<usize> {
    let dashes = line.strip_prefix('+')?.split('+').next().filter(|it| it.starts_with('-'))?;
    let cell = format!("+{dashes}");
    (line.trim_start_matches(&cell) == "+").then_some(cell.len())
}

/// A frame with names over some of its squares.
fn is_top(line: &str) -> bool {
    let (line, is_corner) = (line.trim(), |c: &char| "┏━┳┓".contains(*c));
    line.starts_with('┏')
        && line.ends_with('┓')
        && !line.contains(' ')
        && columns(line).len() % STEP == 1
        && columns(line).iter().step_by(STEP).all(is_corner)
        && side_by_side(line).any(is_label)
}

/// A classic grid may have such a frame too, with its files for names. Below its first row it has
/// another row, or a plain rule.
fn has_thick_walls(text: &str) -> bool {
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

/// A classic grid has all of a rule or none.
fn has_gaps_in_ascii(text: &str) -> bool {
    let is_broken_rule = |line: &str| {
        line.starts_with(['+', '|'])
            && line.contains("+ ")
            && line.chars().all(|c| "+-| ".contains(c))
    };
    let mut lines = text.lines().map(str::trim).skip_while(|line| step_in_ascii(line).is_none());
    text.contains("+-") && lines.any(is_broken_rule)
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let (text, is_thick) = (source.text, has_thick_walls(top(source.text)));
    if !is_thick && !has_gaps_in_ascii(top(text)) {
        return Ok(Vec::new());
    }
    let step_of = |line| if is_thick { is_top(line).then_some(STEP) } else { step_in_ascii(line) };
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (mut lines, mut boards) = (lines.peekable(), Vec::new());
    let is_alone = text.lines().filter(|line| is_top(line)).nth(1).is_none();
    while let Some((line, top)) = lines.next() {
        let Some(step) = step_of(top) else {
            if top.starts_with(['┏', '┃', '┣', '┗']) {
                return Err(ReadError::at(line, "this line belongs to no whole drawing"));
            }
            continue;
        };
        let n = context.size(columns(top).len() / step, line)?;
        if n > Rules::REGIONS.max_side() {
            return Err(ReadError::at(line, too_large()));
        }
        let rest = lines.by_ref().take(2 * n as usize);
        let drawing = std::iter::once((line, top)).chain(rest).inspect(|it| context.take(it.1));
        let drawing: Vec<_> = drawing.map(|(line, text)| (line, columns(text))).collect();
        let mut setup = board(n, step, &drawing)?;
        let below = |(_, text): &(usize, &str)| {
            text.to_lowercase().strip_suffix("stars")?.trim().parse().ok()
        };
        setup.stars = lines.peek().and_then(below);
        lines.next_if(|_| setup.stars.is_some()).inspect(|it| context.take(it.1));
        // Among several drawings, a title could be that of any.
        if setup.stars.is_none() && is_alone {
            setup.stars = stars::read(text, n, context)?;
        }
        boards.push(context.puzzle(None, setup)?);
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

fn board(n: u32, step: usize, drawing: &[(usize, Vec<char>)]) -> Result<Setup> {
    let (mut setup, side) = (Setup::empty(n), n as usize);
    if let Some((line, _)) = drawing.iter().find(|(_, columns)| columns.len() != step * side + 1) {
        return Err(ReadError::at(*line, "this line is not as wide as the top of the drawing"));
    } else if drawing.len() <= 2 * side {
        return Err(ReadError::at(drawing[drawing.len() - 1].0, "the drawing is cut short"));
    }
    // The line above a square or its own, from the wall before it.
    let part = |square: Square, own: usize| {
        let (line, columns) = &drawing[2 * square.row.0 as usize + own];
        (*line, &columns[step * square.col.0 as usize..][..step])
    };
    let word = |columns: &[char]| {
        String::from_iter(&columns[1..]).trim_matches([' ', '━', '-']).to_string()
    };
    let rooms = Rooms::new(setup.shape, |a, b| {
        if a.row == b.row {
            part(b, 1).1[0] != ' '
        } else {
            part(b, 0).1[1..].iter().any(|&c| c != ' ')
        }
    });
    let mut names: Vec<_> =
        rooms.first_squares.iter().map(|&first| word(part(first, 0).1)).collect();
    if names.iter().all(String::is_empty) {
        names = (0..names.len()).map(|room| format!("room {room}")).collect();
    }
    let mut labels = Vec::new();
    for (square, room) in setup.shape.squares().zip(rooms.of_square) {
        let (line, columns) = part(square, 1);
        let mark = cell(&word(columns));
        match mark {
            Cell::Queen => setup.givens.push(square),
            Cell::Blocked | Cell::X => setup.blocked.push(square),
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
    let map = regions(&labels.chunks(side).map(Vec::from).collect::<Vec<_>>());
    setup.regions =
        Some(map.map_err(|error| ReadError::new(format!("between its walls, {error}")))?);
    Ok(setup)
}
