//! A puzz.link address: `https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou`. Nothing is fetched.
//!
//! It has width, height, stars and walls. The walls are bits, five to a digit of base 32.

use std::collections::HashSet;

use nq_sat_board::{Puzzle, Regions, Rules, Shape};

use super::labels::{regions, setup, top};
use crate::read::context::Context;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::prose::is_comment;
use crate::read::source::Source;
use crate::read::words::line_of;
use crate::walls::{Rooms, neighbours};

/// What follows the `?`, if the word is the address of a puzzle of any kind.
fn query(word: &str) -> Option<&str> {
    let (page, query) = word.split_once('?')?;
    let page = page.to_ascii_lowercase();
    let is_known = ["puzz.link", "pzv.jp", "pzpr"].iter().any(|site| page.contains(site));
    (is_known || query.starts_with("starbattle")).then_some(query)
}

/// Whether a text is the address of a puzzle, and so no name of a file.
pub fn is_address(text: &str) -> bool {
    query(text).is_some()
}

/// The line, the map and the stars, if the text has an address outside its comments.
pub(super) fn read(text: &str, context: &mut Context) -> Result<Option<(usize, Regions, u32)>> {
    let lines = top(text).lines().filter(|line| line.contains('?') && !is_comment(line.trim()));
    let words =
        lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;\"'<>()[]".contains(c)));
    let mut queries =
        Vec::from_iter(words.filter_map(|word| query(word).inspect(|_| context.take(word))));
    queries.dedup();
    match queries[..] {
        [] => Ok(None),
        [query] => {
            let line = line_of(text, query);
            parse(query)
                .map(|(map, stars)| Some((line, map, stars)))
                .map_err(|error| error.on_line(line))
        }
        _ => {
            let cause = format!("the file holds {} addresses, and a puzzle is one", queries.len());
            Err(ReadError::new(cause).of_kind(ReadErrorKind::SeveralBoards))
        }
    }
}

/// A file that the editor saved: its name, the kind, height, width, stars and rooms, and then the map.
/// Its `#` is a star of the answer.
pub(in crate::read) fn saved(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let Some(start) = source.data(|rest| rest.starts_with("pzprv3")) else { return Ok(Vec::new()) };
    let lines: Vec<_> =
        start.split(['\n', '/']).map(str::trim).filter(|it| !it.is_empty()).collect();
    let number = |at: usize| lines.get(at).and_then(|it| it.parse::<u32>().ok());
    let (Some(&"starbattle"), Some(n), Some(stars)) = (lines.get(1), number(2), number(4)) else {
        return Err(ReadError::new(
            "this is a file of puzz.link's editor, but not a starbattle with a size and stars",
        ));
    };
    let rows = lines.iter().skip(6).take(n as usize);
    let map = regions(&Vec::from_iter(rows.map(|row| row.split_whitespace().collect())))?;
    let mut setup = setup(line_of(source.text, start), map, Some(stars), context)?;
    let marks =
        lines.iter().skip(6 + n as usize).take(n as usize).flat_map(|row| row.split_whitespace());
    for (square, mark) in setup.shape.squares().zip(marks) {
        setup.givens.extend((mark == "#").then_some(square));
        setup.blocked.extend((mark == "+").then_some(square));
    }
    lines.iter().take(6 + 2 * n as usize).for_each(|line| context.take(line));
    Ok(vec![context.puzzle(None, setup)?])
}

fn parse(query: &str) -> Result<(Regions, u32)> {
    let damaged = |cause: String| ReadError::new(format!("the address is damaged: {cause}"));
    let query = query.to_ascii_lowercase().replace("%2f", "/");
    // Links that were shared gain parameters, or the end of a sentence.
    // The editor's have some in front, too.
    let mut parts = query.split(['&', '#']);
    let query = parts.clone().find(|part| part.contains('/')).or(parts.next()).unwrap_or_default();
    let query = query.trim_end_matches(['/', '.', '=']);
    let (kind, rest) = query.split_once('/').unwrap_or((query, ""));
    if !["starbattle", "starbattle_edit", "starbattle_play"].contains(&kind) {
        return Err(ReadError::new(format!(
            "the address is of a `{kind:.20}` puzzle, not of a starbattle"
        )));
    }
    let parts: Vec<_> = rest.trim_start_matches("v:/").split('/').collect();
    let number = |i: usize| parts.get(i).and_then(|part| part.parse::<u32>().ok());
    let (Some(width), Some(height), Some(stars), ..=4) =
        (number(0), number(1), number(2), parts.len())
    else {
        return Err(damaged("expected starbattle/WIDTH/HEIGHT/STARS/WALLS".into()));
    };
    let (shape, most) = (Shape { height, width }, Rules::REGIONS.max_side());
    if shape.side().is_none_or(|n| !(1..=most).contains(&n)) {
        return Err(ReadError::new(format!(
            "the address is of a {shape} board; a map is square, with a limit of {most} rows"
        )));
    }
    let (digits, pairs) = (parts.get(3).copied().unwrap_or_default(), neighbours(shape));
    let digit = |c: char| {
        c.to_digit(32).ok_or_else(|| damaged(format!("`{c}` is not one of the digits 0-9 and a-v")))
    };
    let digits = digits.chars().map(digit).collect::<Result<Vec<_>>>()?;
    let fives: Vec<_> = pairs.iter().flat_map(|pairs| pairs.chunks(5)).collect();
    if digits.len() != fives.len() {
        let (has, needs) = (digits.len(), fives.len());
        return Err(damaged(format!(
            "it has {has} digits of walls, and a {shape} board has {needs}"
        )));
    }
    let bits = fives.into_iter().zip(digits).flat_map(|(five, digit)| {
        (0..).zip(five).filter(move |(i, _)| digit >> (4 - i) & 1 == 1).map(|(_, pair)| *pair)
    });
    let walls: HashSet<_> = bits.collect();
    let rooms = Rooms::new(shape, |a, b| walls.contains(&(a, b)));
    // Long labels, so that the regions get letters for names.
    let labels: Vec<_> = rooms.of_square.iter().map(|room| Some(format!("room {room}"))).collect();
    Ok((Regions::new(height, &labels).map_err(ReadError::new)?, stars))
}
