//! The number of stars, where the text around a map gives it.

use super::rows::words;
use crate::read::lines::YEARS;
use crate::read::words::integer;
use crate::read::{Context, ReadError, Result};

const SPELLED: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

/// The stars after one of these words say how hard or how good a puzzle is.
const RATINGS: [&str; 4] = ["difficulty", "level", "rating", "rated"];

/// `10 10 2`: the size twice, and the stars. A date or a time is none.
pub(super) fn header(line: &str) -> Option<[u32; 3]> {
    if line.contains(['/', ':']) {
        return None;
    }
    let numbers = words(line)
        .flat_map(|word| word.split(['x', '×']))
        .map(|word| integer(word)?.try_into().ok());
    let numbers: [u32; 3] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let has_year = numbers.iter().any(|&number| i64::from(number) >= YEARS.start);
    if has_year || [[1, 2, 3], [0, 1, 2]].contains(&numbers) { None } else { Some(numbers) }
}

/// `2 stars`, `two-star`, `2★`, `2*`, `stars: 2`, or the size and the stars as in `10 2`.
fn named(line: &str, n: u32) -> Option<u32> {
    let line = line.to_lowercase().replace("-stars", " stars").replace("-star", " stars");
    let line = line.replace(['★', '⭐'], " stars ").replace(['-', '=', '#'], " ");
    let number = |word: &str| {
        word.parse()
            .ok()
            .or_else(|| Some(1 + SPELLED.iter().position(|&name| name == word)? as u32))
    };
    let words: Vec<_> = words(&line).map(|word| word.trim_end_matches(['.', '!'])).collect();
    // In `Week 1 Star Battle` and `412 Star Battle` the number is the puzzle's.
    let is_battle = |at: usize| {
        let is_numbered = at > 0 && words[at - 1].chars().all(char::is_alphabetic);
        words[at + 1] == "star"
            && words.get(at + 2) == Some(&"battle")
            && (is_numbered || number(words[at]) > Some(n / 4))
    };
    let is_rating = |at: usize| at > 0 && RATINGS.contains(&words[at - 1]);
    let before = (0..words.len().saturating_sub(1)).filter(|&at| {
        ["star", "stars"].contains(&words[at + 1]) && !is_battle(at) && !is_rating(at)
    });
    // `earnedStars` and the like are a game's score.
    let is_key = |word: &str| {
        let word = word.replace('_', "");
        let count = word.strip_suffix("stars").or(word.strip_prefix("star"));
        word.starts_with("starsper")
            || ["", "n", "nb", "num", "numberof", "count", "scount"].map(Some).contains(&count)
                && word != "star"
    };
    let is_per = |at: usize| at > 2 && words[at - 3..at - 1] == ["stars", "per"];
    let after = (1..words.len()).filter(|&at| is_key(words[at - 1]) || is_per(at));
    let prefix = line.split_once('.').and_then(|(sizes, _)| sizes.strip_prefix(&format!("{n}x")));
    let starred = words.iter().filter_map(|word| word.strip_suffix('*'));
    let pair = (words.len() == 2 && number(words[0]) == Some(n)).then(|| words[1]);
    let spoken = after.chain(before).map(|at| words[at]);
    spoken
        .chain(starred)
        .chain(pair)
        .chain(prefix)
        .filter_map(number)
        .find(|&stars| (1..n).contains(&stars))
}

/// A header above the map is binding. Any other line is a guess, and gives way to the user.
pub(super) fn read(text: &str, top: usize, n: u32, context: &mut Context) -> Result<Option<u32>> {
    let headers = (1..top).zip(text.lines()).filter_map(|(line, it)| Some((line, it, header(it)?)));
    if let Some((line, text, [height, width, stars])) = headers.last() {
        context.take(text);
        let cause = format!("the header says {height}x{width}, and the map is {n}x{n}");
        return if [height, width] == [n; 2] {
            Ok(Some(stars))
        } else {
            Err(ReadError::at(line, cause))
        };
    }
    if context.asked.stars.is_some() {
        return Ok(None);
    }
    // The names in a wall may be numbers too.
    let is_row = |(line, text): &(usize, &str)| *line >= top && (n <= 2 || text.contains('━'));
    let mut lines = (1..).zip(text.lines()).filter(|line| !is_row(line));
    let Some((line, stars)) = lines.find_map(|(line, text)| Some((line, named(text, n)?))) else {
        return Ok(None);
    };
    context.note(&format!("reading the number of stars, {stars}, from line {line}"));
    Ok(Some(stars))
}
