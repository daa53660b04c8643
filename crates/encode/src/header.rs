//! The comments above the `p` line, from which a model can be decoded later.
//!
//! No word in them starts with two dashes: CaDiCaL applies any option that it finds in a comment.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Square};
use nq_sat_rules::Shape;

use crate::{Amo, MAX_VARIABLES, Numbering, Options};

const VERSION: &str = "1";
const SQUARES_PER_LINE: usize = 16;

/// The puzzle and the options that a CNF file was written from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    puzzle: Puzzle,
    amo: Amo,
    options: Options,
}

/// Why the header of a CNF file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct HeaderError {
    line: usize,
    cause: String,
    is_missing: bool,
}

impl HeaderError {
    pub(crate) fn new(line: usize, cause: String) -> Self {
        Self { line, cause, is_missing: false }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the file has no header at all, as a formula from another program has none.
    pub fn is_missing(&self) -> bool {
        self.is_missing
    }
}

impl Header {
    pub(crate) fn new(puzzle: Puzzle, amo: Amo, options: Options) -> Self {
        let Options { compact, break_symmetry, .. } = options;
        let options = Options { compact, break_symmetry, ..Options::with_amo(Some(amo)) };
        Self { puzzle, amo, options }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The options, with the encoding that was chosen.
    pub fn options(&self) -> Options {
        self.options
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (n, amo) = (self.puzzle.n(), self.amo);
        let compact = u8::from(self.options.compact);
        let symmetry = u8::from(self.options.break_symmetry);
        writeln!(
            out,
            "c nq-sat {VERSION} n={n} amo={amo} compact={compact} break-symmetry={symmetry}"
        )?;
        write_squares("c", "queens", self.puzzle.givens(), out)?;
        write_squares("c", "blocked", self.puzzle.blocked(), out)
    }

    /// Reads the header from the start of a CNF file. The text must reach to the `p` line.
    ///
    /// # Errors
    /// If the header is missing, damaged, or not of version 1.
    pub fn parse(cnf: &str) -> Result<Self, HeaderError> {
        let mut header = None;
        let (mut givens, mut blocked) = (Vec::new(), Vec::new());
        let mut line = 1;
        for (number, text) in (1..).zip(cnf.lines()) {
            line = number;
            let fail = |cause: String| HeaderError::new(line, cause);
            let mut words = text.split_whitespace();
            match (words.next(), words.next(), words.next(), &header) {
                (Some("c"), Some("nq-sat"), Some(version), None) => {
                    header = Some(Self::first_line(version, words).map_err(fail)?);
                }
                (Some("c"), Some("nq-sat"), kind, Some(Self { puzzle, .. })) => {
                    let list = match kind {
                        Some("queens") => &mut givens,
                        Some("blocked") => &mut blocked,
                        _ => return Err(fail("expected `queens` or `blocked`".into())),
                    };
                    for word in words {
                        list.push(square(word, puzzle.n().into()).map_err(fail)?);
                    }
                }
                (Some("p"), Some("cnf"), Some(variables), Some(header)) => {
                    return header.complete(&givens, &blocked, variables).map_err(fail);
                }
                (Some("p"), ..) => break,
                _ => {}
            }
        }
        let cause = match header {
            Some(_) => "the header is cut short: there is no `p cnf` line",
            None => "there is no `c nq-sat` header",
        };
        Err(HeaderError { line, cause: cause.into(), is_missing: header.is_none() })
    }

    fn first_line<'a>(
        version: &str,
        mut words: impl Iterator<Item = &'a str>,
    ) -> Result<Self, String> {
        if version != VERSION {
            return Err(format!(
                "this nq-sat reads headers of version {VERSION}, not {version:.20}"
            ));
        }
        let mut value = |key: &str| {
            let value = words.next().and_then(|word| word.strip_prefix(key)?.strip_prefix('='));
            value.ok_or_else(|| format!("expected `{key}=` in the header"))
        };
        let flag = |text| match text {
            "0" | "1" => Ok(text == "1"),
            _ => Err(format!("expected 0 or 1, found `{text:.20}`")),
        };
        let puzzle = Puzzle::empty(value("n")?.parse().unwrap_or(0)).map_err(|e| e.to_string())?;
        let amo = value("amo")?.parse::<Amo>().map_err(|e| e.to_string())?;
        let compact = flag(value("compact")?)?;
        let break_symmetry = flag(value("break-symmetry")?)?;
        Ok(Self::new(puzzle, amo, Options { compact, break_symmetry, ..Options::default() }))
    }

    fn complete(&self, givens: &[Square], blocked: &[Square], vars: &str) -> Result<Self, String> {
        let puzzle = self.puzzle.clone().with(givens, blocked).map_err(|e| e.to_string())?;
        let numbering = Numbering::new(&puzzle, self.options.compact).map_err(|e| e.to_string())?;
        let squares = numbering.squares() as u64;
        match vars.parse() {
            Ok(variables) if (squares..=MAX_VARIABLES).contains(&variables) => {
                Ok(Self { puzzle, ..self.clone() })
            }
            _ => Err(format!(
                "the `p` line must have from {squares} variables, the squares of the header, \
                 to the limit of 2^28"
            )),
        }
    }
}

pub(crate) fn write_squares(
    comment: &str,
    name: &str,
    squares: &[Square],
    out: &mut dyn Write,
) -> io::Result<()> {
    for line in squares.chunks(SQUARES_PER_LINE) {
        write!(out, "{comment} nq-sat {name}")?;
        line.iter().try_for_each(|square| write!(out, " {square}"))?;
        writeln!(out)?;
    }
    Ok(())
}

pub(crate) fn square(word: &str, shape: Shape) -> Result<Square, String> {
    let line = |text: &str| text.parse::<u32>().ok()?.checked_sub(1);
    let square = word.split_once(',').and_then(|(r, c)| Some(Square::new(line(r)?, line(c)?)));
    let square = square.filter(|&square| shape.contains(square));
    square.ok_or_else(|| format!("`{word:.20}` is not a square of the {shape} board"))
}
