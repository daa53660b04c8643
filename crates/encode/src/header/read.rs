//! Reads a header of either version.

use nq_sat_board::{Puzzle, Regions, Rules, Setup, Shape, Square, System};

use super::write::HOLE;
use crate::{Amo, MAX_VARIABLES, Numbering};

/// What starts a comment in DIMACS, OPB and SMT-LIB.
const COMMENTS: [&str; 3] = ["c", "*", ";"];

/// What is wrong with one line.
type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Why the header of a formula cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct HeaderError {
    line: usize,
    cause: String,
    /// Whether the file has no header at all, as a formula from another program has none.
    pub is_missing: bool,
}

/// What a header has said so far.
struct Stated<'a> {
    is_version_1: bool,
    rules: Rules,
    setup: Setup,
    compact: bool,
    labels: Vec<Option<&'a str>>,
}

/// Reads the puzzle and the numbering from the start of a formula in any language.
///
/// # Errors
/// If the header is missing, damaged, or of a later version.
pub fn read_header(formula: &str) -> Result<(Puzzle, Numbering), HeaderError> {
    let (mut stated, mut last, mut is_past_p) = (None::<Stated>, 1, false);
    for (line, text) in (1..).zip(formula.lines()) {
        let fail =
            |cause: Box<_>| HeaderError { line, cause: format!("{cause}"), is_missing: false };
        let mut words = text.split_whitespace();
        let (first, second) = (words.next().unwrap_or_default(), words.next());
        let is_version_1 = stated.as_ref().is_some_and(|it| it.is_version_1);
        if COMMENTS.contains(&first) && second == Some("nq-sat") {
            last = line;
            match (&mut stated, &Vec::from_iter(words)[..]) {
                (None, []) => {}
                (None, ["1", ..]) if is_past_p => break,
                (None, [version, keys @ ..]) => stated = Some(begin(version, keys).map_err(fail)?),
                (Some(stated), ["end", ..]) if !is_version_1 => return stated.end().map_err(fail),
                (Some(stated), words) => stated.add(words).map_err(fail)?,
            }
        } else if let Some(stated) = stated.as_ref().filter(|_| is_version_1) {
            last = line;
            match (first, second, words.next()) {
                ("p", Some("cnf"), Some(variables)) => {
                    return stated.end_at(variables).map_err(fail);
                }
                ("p", ..) => break,
                _ => {}
            }
        } else if stated.is_none() && !is_past_p {
            (last, is_past_p) = (line, first == "p");
        }
    }
    let cause = match &stated {
        Some(stated) if stated.is_version_1 => "the header is cut short: there is no `p cnf` line",
        Some(_) => "the header is cut short: there is no `nq-sat end` line",
        None => "there is no `c nq-sat` header",
    };
    Err(HeaderError { line: last, cause: cause.into(), is_missing: stated.is_none() })
}

fn begin<'a>(version: &str, keys: &[&str]) -> Result<Stated<'a>> {
    let find = |key: &str| keys.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    let value = |key: &str| find(key).ok_or_else(|| format!("expected `{key}=` in the header"));
    let number = |key: &str| {
        let number = find(key).and_then(|value| value.parse::<u32>().ok());
        number.ok_or_else(|| format!("expected `{key}=` and a number in the header"))
    };
    let flag = |key: &str| match value(key)? {
        text @ ("0" | "1") => Ok(text == "1"),
        text => Err(format!("expected 0 or 1, found `{text:.20}`")),
    };
    let (rules, setup) = match version {
        "1" => {
            let empty = Puzzle::empty(value("n")?.parse().unwrap_or(0))?;
            let amo = value("amo")?;
            if !Amo::ALL.iter().any(|known| known.name() == amo) {
                return Err(format!("`{amo:.20}` is not an at-most-one encoding").into());
            }
            flag("compact").and(flag("break-symmetry"))?;
            (Rules::QUEENS, Setup::empty(empty.shape()))
        }
        "2" => {
            let name = value("rules")?;
            let rules = Rules::named(name).ok_or(format!("`{name:.20}` is not a rule set"))?;
            let shape = Shape { height: number("height")?, width: number("width")? };
            let mut setup = Setup::empty(shape);
            if rules.has_stars() {
                setup.stars = Some(number("stars")?);
            } else if find("k").is_some() || !rules.is_domination() {
                setup.queens = Some(number("k")?);
            }
            (rules, setup)
        }
        _ => {
            let cause = format!("this nq-sat reads headers of version 1 and 2, not {version:.20}");
            return Err(cause.into());
        }
    };
    let compact = flag("compact")?;
    Ok(Stated { is_version_1: version == "1", rules, setup, compact, labels: Vec::new() })
}

impl<'a> Stated<'a> {
    fn add(&mut self, words: &[&'a str]) -> Result<()> {
        let list = match words.first().copied() {
            Some("queens") => &mut self.setup.givens,
            Some("blocked") => &mut self.setup.blocked,
            _ if self.is_version_1 => return Err("expected `queens` or `blocked`".into()),
            Some("pawns") => &mut self.setup.pawns,
            Some("regions") => {
                self.labels.extend(words[1..].iter().map(|&it| (it != HOLE).then_some(it)));
                return Ok(());
            }
            _ => return Err("expected `queens`, `blocked`, `pawns`, `regions` or `end`".into()),
        };
        for word in &words[1..] {
            list.push(square(word, self.setup.shape)?);
        }
        Ok(())
    }

    /// Version 1 ends at the `p` line, which has so many variables.
    fn end_at(&self, variables: &str) -> Result<(Puzzle, Numbering)> {
        let puzzle = Puzzle::under(self.rules, self.setup.clone())?;
        let numbering = Numbering::new(&puzzle, self.compact)?;
        let squares = numbering.squares() as u64;
        if !variables.parse().is_ok_and(|it| (squares..=MAX_VARIABLES).contains(&it)) {
            let cause = format!(
                "the `p` line must have from {squares} variables, the squares of the header, to the limit of 2^28"
            );
            return Err(cause.into());
        }
        Ok((puzzle, numbering))
    }

    fn end(&self) -> Result<(Puzzle, Numbering)> {
        let mut setup = self.setup.clone();
        if !self.labels.is_empty() {
            setup.regions = Some(Regions::new(setup.shape.height, &self.labels)?);
        }
        let puzzle = Puzzle::under(self.rules, setup)?;
        self.rules.check_size(puzzle.shape())?;
        if self.compact {
            System::check_memory(&puzzle)?;
        }
        let numbering = Numbering::of_constraints(&puzzle, self.compact);
        Ok((puzzle, numbering))
    }
}

fn square(word: &str, shape: Shape) -> Result<Square, String> {
    let line = |text: &str| text.parse::<u32>().ok()?.checked_sub(1);
    let square = word.split_once(',').and_then(|(r, c)| Some(Square::new(line(r)?, line(c)?)));
    let square = square.filter(|&square| shape.contains(square));
    square.ok_or_else(|| format!("`{word:.20}` is not a square of the {shape} board"))
}
