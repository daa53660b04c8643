//! What MiniZinc and FlatZinc solvers print: `q = array1d(1..4, [2, 4, 1, 3]);`, or a matrix of
//! truth values, with a line of dashes after each solution.

use std::sync::LazyLock;

use nq_sat_board::Puzzle;
use nq_sat_board::Square;
use regex_lite::{Captures, Regex};
use serde_json::Value;

use crate::read::columns::Columns;
use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::marks::is_true;
use crate::read::prose::is_comment;
use crate::read::source::Source;
use crate::read::terms::{has_term, is_among};
use crate::read::words::{integer, line_of, offset_of, pattern, words};

const END_OF_SOLUTION: &str = "----------";

/// Among several arrays, the names that are taken for the board.
const NAMES: &str = "q queen board x row col";

static ARRAY: LazyLock<Regex> = LazyLock::new(|| {
    let function = r"array[12]d\(\s*(?<first>\d+)\.\.(?<last>\d+),\s*(?<more>\d+\.\.\d+,\s*)?";
    let entries = r"(?<entries>\[(?:[-\d\s,|:_\[\]]|true|false)*\])";
    pattern(&format!(r#"(?m)^[ \t{{]*(?:"?(?<name>\w+)"?\s*[=:]\s*)?(?:{function})?{entries}\)?"#))
});

/// What a stream of JSON wraps: each solution as the program would have printed it.
pub(in crate::read) fn unwrapped(source: &Source) -> Option<String> {
    source.data(|rest| rest.starts_with("{\"type\": \"solution\""))?;
    let mut printed = String::new();
    for line in source.text.lines().filter(|line| !line.trim().is_empty()) {
        let output = &serde_json::from_str::<Value>(line).ok()?["output"];
        if let Some(arrays) = output["json"].as_object() {
            printed.extend(arrays.iter().map(|(name, array)| format!("\"{name}\": {array}\n")));
            printed.extend([END_OF_SOLUTION, "\n"]);
        }
        printed.extend(["default", "dzn"].iter().find_map(|key| output[key].as_str()));
        printed.push('\n');
    }
    Some(printed)
}

/// A plain `q = [2, 4, 1, 3];` is left to the list form.
fn is_distinctive(rest: &str) -> bool {
    let line = rest[..rest.floor_char_boundary(200)].split('\n').next().unwrap_or_default();
    let is_json = line.starts_with('"') && line.contains('[') && rest.contains(END_OF_SOLUTION);
    let has_sign = ["array1d(", "array2d(", "[|", "[0: "].iter().any(|sign| line.contains(sign));
    (is_json || has_sign) && !is_comment(line)
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    if !context.is_named && source.data(is_distinctive).is_none() {
        return Ok(Vec::new());
    }
    let (mut boards, mut line, mut counted) = (Vec::new(), 1, source.text);
    for solution in source.text.split(END_OF_SOLUTION) {
        let mut arrays = Vec::new();
        for array in ARRAY.captures_iter(solution) {
            let whole = array.get(0).expect("a match has a whole").as_str();
            let name = array.name("name").map_or("", |name| name.as_str());
            line += line_of(counted, whole) - 1;
            counted = &source.text[offset_of(source.text, whole)..];
            context.take(whole);
            context.take_label(name, line)?;
            arrays.push((name.to_ascii_lowercase(), line, array));
        }
        if let Some((other, line, _)) = arrays.iter().find(|it| it.0 != arrays[0].0) {
            let cause = format!(
                "a solution has the arrays `{:.20}` and `{other:.20}`; print only that of the queens",
                arrays[0].0
            );
            let (refusal, has_terms) =
                (ReadError::at(*line, cause), arrays.iter().any(|it| has_term(&it.0)));
            arrays.retain(|array| is_among(NAMES, &array.0));
            if arrays.len() != 1 || context.is_puzzle || has_terms {
                return Err(refusal);
            }
        }
        for (_, line, array) in arrays {
            boards.push(board(&array, line, context).map_err(|error| error.on_line(line))?);
        }
    }
    Ok(boards)
}

fn board(array: &Captures, line: usize, context: &mut Context) -> Result<Puzzle> {
    let text = &array["entries"];
    // An array that does not count from 1 names its rows and columns.
    let entries = Vec::from_iter(words(text).filter(|word| !word.ends_with(':')));
    let [first, last] =
        ["first", "last"].map(|end| array.name(end).and_then(|it| integer(it.as_str())));
    let is_matrix = array.name("more").is_some() || text[1..].contains(['[', '|']);
    let side = if is_matrix { entries.len().isqrt() } else { entries.len() };
    if first.zip(last).is_some_and(|(first, last)| last - first != side as i64 - 1)
        || (is_matrix && side * side != entries.len())
    {
        return Err(ReadError::new(format!("the {} entries do not fill a board", entries.len())));
    } else if !is_matrix {
        let first = first.unwrap_or((!text.starts_with("[0:")).into());
        let mut columns =
            Columns::for_rows_from(first, side, entries.iter().copied(), line, context);
        entries.iter().try_for_each(|word| columns.push(word, line))?;
        return columns.board(context);
    }
    let (n, mut queens) = (context.size(side, line)?, Vec::new());
    for (at, word) in (0..).zip(entries) {
        queens.extend(is_true(word, line)?.then_some(Square::new(at / n, at % n)));
    }
    context.board(n, queens, Vec::new())
}
