//! What is taken out of a text before any form sees it: keys such as `n = 8`, block comments, and
//! numpy's `np.int64( )` around each number.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use nq_sat_board::{Rules, Shape};
use regex_lite::{Captures, Regex};

use super::error::{ReadError, ReadErrorKind, Result};
use super::options::ReadOptions;
use super::words::{offset_of, pattern};

/// A spreadsheet pads the line, a program ends it, and a remark may follow.
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    let size = r"(?:(?:n|size|board size) *[=:] *|size[ ,;\t]+)(\d+)(?: ?[x×] ?(\d+))?";
    let others = r"([2-9]|\d\d+) ?[x×] ?([2-9]|\d\d+)|(queens|stars) *[=:] *(\d+)|(rules) *[=:] *([^,;#%]*?)";
    pattern(&format!(r#"(?i)^[\s,;"]*(?:{size}|{others})[\s,;".]*(?:(?:# |%|//).*)?$"#))
});

/// A block comment that is never closed ends with its line, like any other comment.
static UNREAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)(/\*.*?\*/|%\*.*?\*%)|np\.int\d*\((\d+)\)|(?:%|//|# )[^\n]*"));

pub(super) fn without_blocks(text: &str) -> Cow<'_, str> {
    if !["*/", "*%", "np.int"].iter().any(|sign| text.contains(sign)) {
        return text.into();
    }
    UNREAD.replace_all(text, |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(comment), _) => " ".to_owned() + &"\n".repeat(comment.as_str().matches('\n').count()),
        (_, number) => number.map_or(&found[0], |it| it.as_str()).into(),
    })
}

/// A listing has millions of lines, and few of them are worth the pattern.
fn may_be_key(line: &str) -> bool {
    let start = line.trim_start_matches([' ', '\t', ',', ';', '"']).get(..2).unwrap_or_default();
    let is_start = |key: &&str| start.eq_ignore_ascii_case(key);
    let starts = ["n ", "n=", "n:", "si", "bo", "qu", "st", "ru"];
    line.len() < 200 && (starts.iter().any(is_start) || line.contains(['x', '×']))
}

/// The text without its keys, those as options, and where the last starts that says something new.
pub(super) fn take_out(text: &str) -> Result<(Cow<'_, str>, ReadOptions, Option<usize>)> {
    let (mut rest, mut own) = (Cow::from(text), ReadOptions::default());
    let mut places = BTreeMap::<String, Vec<usize>>::new();
    for (line, whole) in (1..).zip(text.split('\n')) {
        let Some(found) = may_be_key(whole).then(|| KEY.captures(whole)).flatten() else {
            continue;
        };
        let parts =
            Vec::from_iter(found.iter().skip(1).flatten().map(|it| it.as_str().to_lowercase()));
        let (key, value, at) = (parts[0].as_str(), &parts[parts.len() - 1], offset_of(text, whole));
        let [height, number] = [key, value].map(|digits| digits.parse().unwrap_or(u32::MAX));
        match key {
            "queens" => own.queens = once("the queens", own.queens, number, line)?,
            "stars" => own.stars = once("the stars", own.stars, number, line)?,
            "rules" => {
                let rules = named_rules(value).map_err(|error| error.on_line(line))?;
                own.rules = once("the rules", own.rules, rules, line)?;
            }
            _ => own.shape = once("the size", own.shape, Shape { height, width: number }, line)?,
        }
        if key.starts_with(char::is_alphabetic) {
            places.entry(key.into()).or_default().push(at);
        }
        rest.to_mut().replace_range(at..at + whole.len(), &" ".repeat(whole.len()));
    }
    // Above several boards, each key stands once, or each stands above every board.
    let times = places.values().map(Vec::len).max();
    let last =
        places.values().map(|at| if Some(at.len()) == times { at[0] } else { usize::MAX }).max();
    Ok((rest, own, last))
}

/// Whether a text gives its rules, queens or stars by keys.
pub(crate) fn has_keys(text: &str) -> bool {
    take_out(text).is_ok_and(|(.., last)| last.is_some())
}

/// The options, with all that a file's keys add.
pub(super) fn joined(own: ReadOptions, mut asked: ReadOptions) -> Result<ReadOptions> {
    asked.shape = agreed("the size", own.shape, asked.shape)?;
    asked.rules = agreed("the rules", own.rules, asked.rules)?;
    asked.queens = agreed("the number of queens", own.queens, asked.queens)?;
    asked.stars = agreed("the number of stars", own.stars, asked.stars)?;
    Ok(asked)
}

/// A key that changes its value starts another puzzle.
fn once<T: PartialEq + Display>(
    what: &str,
    old: Option<T>,
    new: T,
    line: usize,
) -> Result<Option<T>> {
    agreed(what, old, Some(new))
        .map_err(|it| it.on_line(line).of_kind(ReadErrorKind::SeveralBoards))
}

pub(super) fn agreed<T: PartialEq + Display>(
    what: &str,
    own: Option<T>,
    asked: Option<T>,
) -> Result<Option<T>> {
    match (own, asked) {
        (Some(own), Some(asked)) if own != asked => {
            Err(ReadError::new(format!("the file gives {what} as {own}, not {asked}")))
        }
        (own, asked) => Ok(own.or(asked)),
    }
}

pub(super) fn named_rules(name: &str) -> Result<Rules> {
    Rules::named(&name.trim_matches([' ', '"', '\'']).to_ascii_lowercase()).ok_or_else(|| {
        let names = Vec::from_iter(Rules::ALL.iter().map(|rules| rules.name()));
        ReadError::new(format!("`{name:.30}` is not a rule set; those are {}", names.join(", ")))
    })
}
