//! The parameter files of CSPLib puzzles 79 and 80: `letting n = 8`, then `init`, `blocks` or
//! `diags`.

use nq_sat_board::Puzzle;
use nq_sat_board::{Base, Direction, MAX_N_WITH_DIAGONALS, Square};

use crate::read::context::Context;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::options::Diagonals;
use crate::read::scanner::Scanner;
use crate::read::source::Source;
use crate::read::square::pair;

const LISTS: [&str; 3] = ["init", "blocks", "diags"];

/// Two numbers and their line.
type Pair = (i64, i64, usize);

fn starts_statement(rest: &str) -> bool {
    let start = rest[..rest.floor_char_boundary(20)].to_ascii_lowercase();
    let is_name =
        |name: &&str| start.strip_prefix(name).is_some_and(|it| it.trim_start().starts_with('='));
    start.starts_with("letting ") || LISTS.iter().chain(&["numdiags"]).any(is_name)
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let Some(start) = source.data(starts_statement) else { return Ok(Vec::new()) };
    context.take(start);
    let mut scanner = Scanner::new(source.text, start);
    let first_line = scanner.line();
    let mut lists: [Option<Vec<Pair>>; 3] = Default::default();
    let mut promised = None;
    while !scanner.is_done() {
        scanner.eat("letting");
        let (line, name) = (scanner.line(), scanner.take().to_ascii_lowercase());
        if !scanner.eat("be") {
            scanner.expect("=")?;
        }
        match (name.as_str(), LISTS.iter().position(|list| *list == name)) {
            ("n", _) => context.declare_size(scanner.number()?, line)?,
            ("numdiags", _) => promised = Some((scanner.number()?, line)),
            (_, Some(i)) if lists[i].is_none() => lists[i] = Some(pairs(&mut scanner)?),
            (_, Some(_)) => return Err(ReadError::at(line, format!("`{name}` is given twice"))),
            _ => {
                let cause =
                    format!("unknown parameter `{name:.30}`; expected n, init, blocks or diags");
                return Err(ReadError::at(line, cause));
            }
        }
        scanner.eat(";");
    }
    let n = context.require_size(first_line)?;
    let [init, blocks, diags] = lists;
    let listed = diags.as_ref().map_or(0, Vec::len);
    if let Some((count, line)) = promised.filter(|&(count, _)| count != listed as i64) {
        return Err(ReadError::at(line, format!("numdiags is {count}, but diags has {listed}")));
    }
    let queens = squares(init, "the queens of `init`", n, Base::Zero, context)?;
    let mut blocked = squares(blocks, "the squares of `blocks`", n, Base::One, context)?;
    if let Some(diags) = diags {
        let line = diags.first().map_or(first_line, |pair| pair.2);
        blocked.extend(diagonal_squares(diags, n, context.diagonals.take(), line)?);
    }
    Ok(vec![context.board(n, queens, blocked)?])
}

fn pairs(scanner: &mut Scanner) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    scanner.expect("[")?;
    while !close(scanner)? {
        let line = scanner.line();
        let round = scanner.eat("(");
        if !round {
            scanner.expect("[")?;
        }
        let first = scanner.number()?;
        scanner.expect(",")?;
        pairs.push((first, scanner.number()?, line));
        scanner.eat(",");
        if !(if round { scanner.eat(")") } else { close(scanner)? }) {
            return Err(scanner.unexpected("the end of the pair"));
        }
        scanner.eat(",");
    }
    Ok(pairs)
}

/// Takes the end of a matrix, where Essence may name its index range: `; int(1..2)]`.
fn close(scanner: &mut Scanner) -> Result<bool> {
    if scanner.eat(";") {
        scanner.expect("int")?;
        while !scanner.is_done() && scanner.take() != ")" {}
    }
    Ok(scanner.eat("]"))
}

fn squares(
    pairs: Option<Vec<Pair>>,
    what: &str,
    n: u32,
    base: Base,
    context: &mut Context,
) -> Result<Vec<Square>> {
    let Some(pairs) = pairs else { return Ok(Vec::new()) };
    context.note_fixed_base(what, base);
    let square = |(row, col, line)| pair(row, col, n, base).map_err(|error| error.on_line(line));
    pairs.into_iter().map(square).collect()
}

fn diagonal_squares(
    mut diags: Vec<Pair>,
    n: u32,
    wanted: Option<Diagonals>,
    line: usize,
) -> Result<Vec<Square>> {
    let listed = diags.len();
    let fail = |kind, cause: String| Err(ReadError::at(line, cause).of_kind(kind));
    match wanted {
        _ if n > MAX_N_WITH_DIAGONALS => {
            let cause = "blocked diagonals have a limit of n = 1,000; list blocked squares instead";
            return Err(ReadError::at(line, cause));
        }
        None => {
            let cause = format!(
                "a CSPLib instance blocks only the first M of the {listed} diagonals in its file"
            );
            return fail(ReadErrorKind::DiagonalsNeeded, cause);
        }
        Some(Diagonals::First(m)) if m > listed => {
            let cause =
                format!("{m} diagonals are to be blocked, but the file lists only {listed}");
            return fail(ReadErrorKind::DiagonalsMissing, cause);
        }
        Some(Diagonals::First(m)) => diags.truncate(m),
        Some(Diagonals::All) => {}
    }
    let last = 2 * i64::from(n) - 2;
    let mut blocked = [(); 2].map(|()| vec![false; last as usize + 1]);
    for (index, direction, line) in diags {
        if !(0..=last).contains(&index) || !(0..=1).contains(&direction) {
            let cause =
                format!("[{index}, {direction}] is not a diagonal; expected [0 to {last}, 0 or 1]");
            return Err(ReadError::at(line, cause));
        }
        blocked[direction as usize][index as usize] = true;
    }
    let all = (0..n).flat_map(|row| (0..n).map(move |col| Square::new(row, col)));
    let on_blocked_line = |square: &Square| {
        blocked[0][square.line(Direction::Falling, n)]
            || blocked[1][square.line(Direction::Rising, n)]
    };
    Ok(all.filter(on_blocked_line).collect())
}
