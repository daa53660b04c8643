//! `PUZZLE`: a size, a file, and more squares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use nq_sat_api::{
    Base, Diagonals, Form, Notation, Puzzle, ReadOptions, Square, Style, read_puzzle, read_square,
};

use super::values::{is_digits, one_of, size};
use crate::session::Session;
use crate::{input, message};

/// How many conflicts among the givens are named.
const MOST_CONFLICTS: usize = 10;

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct PuzzleArgs {
    /// The size of the board; it can be left out if FILE shows it
    #[arg(value_name = "N")]
    size: Option<PathBuf>,

    /// Given queens and blocked squares, in any form; - is standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// Place a queen: row,col from the top left, or as in chess (b4)
    #[arg(long, value_name = "SQUARE")]
    fix: Vec<String>,

    /// Forbid a square
    #[arg(long, value_name = "SQUARE")]
    block: Vec<String>,

    #[command(flatten)]
    spelling: Spelling,
}

/// How to read a file.
#[derive(Args)]
pub(crate) struct Spelling {
    /// N, as `audit` and `decode` take it
    #[arg(short, value_name = "N", value_parser = size, hide_short_help = true)]
    pub(crate) n: Option<u32>,

    /// The form of FILE, instead of recognising it
    #[arg(long, value_name = "FORM", value_parser = one_of(Form::ALL.iter().map(|&form| (form.name(), form))))]
    from: Option<Form>,

    /// Where lists and row,col squares start counting; boards are always printed from 1
    #[arg(long, value_parser = one_of([("0", Base::Zero), ("1", Base::One)]))]
    base: Option<Base>,

    /// Block the first M diagonals that a CSPLib file lists
    #[arg(long, value_name = "M|all", value_parser = diagonals)]
    diagonals: Option<Diagonals>,
}

fn diagonals(text: &str) -> Result<Diagonals, &'static str> {
    match text {
        "all" => Ok(Diagonals::All),
        _ => text.parse().map(Diagonals::First).or(Err("expected a number or `all`")),
    }
}

impl Spelling {
    pub(crate) fn options(&self, n: Option<u32>) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.n, options.form, options.base, options.diagonals) =
            (n, self.from, self.base, self.diagonals);
        options
    }
}

/// Sorts out `[N] [FILE]`. A first argument made of digits is N.
pub(crate) fn size_and_file<'a>(
    first: Option<&'a Path>,
    second: Option<&'a Path>,
    named: Option<u32>,
) -> Result<(Option<u32>, Option<&'a Path>)> {
    let digits = first.and_then(Path::to_str).filter(|text| is_digits(text));
    let (n, file) = match (digits, second) {
        (Some(digits), file) => (Some(size(digits)?), file),
        (None, None) => (None, first),
        (None, Some(_)) => {
            bail!(
                "of two arguments the first must be N, a number, and the second FILE; `check` takes a second file after --puzzle"
            )
        }
    };
    if let Some((n, named)) = n.zip(named) {
        ensure!(n == named, "the size is given as {n}, and as -n {named}");
    }
    Ok((n.or(named), file))
}

impl PuzzleArgs {
    /// Reads the puzzle, and names the givens that conflict.
    pub(crate) fn load(&self, session: &Session) -> Result<Puzzle> {
        Ok(self.load_with_style(session)?.0)
    }

    /// Also gives the style that names each square as the user did.
    pub(crate) fn load_with_style(&self, session: &Session) -> Result<(Puzzle, Style)> {
        let (puzzle, in_file) = self.read(session)?;
        let base = self.spelling.base.unwrap_or_default();
        let mut style = session.answer().style();
        let mut squares = |flag: &'static str, texts: &[String]| -> Result<Vec<Square>> {
            let read = |text: &String| {
                let square = read_square(text, puzzle.n(), base).context(flag)?;
                style.named_otherwise.entry(square).or_insert(Notation::of_square(text, base));
                Ok(square)
            };
            texts.iter().map(read).collect()
        };
        let (fixed, blocked) = (squares("--fix", &self.fix)?, squares("--block", &self.block)?);
        let in_flags =
            self.fix.iter().chain(&self.block).map(|text| Notation::of_square(text, base));
        style.notation =
            in_file.into_iter().chain(in_flags).next().unwrap_or(Notation::Pairs(base));
        let puzzle = puzzle.with(&fixed, &blocked)?;
        for (i, conflict) in puzzle.conflicts().take(MOST_CONFLICTS + 1).enumerate() {
            message::note(if i < MOST_CONFLICTS {
                style.fault(conflict, puzzle.n())
            } else {
                "and there are more conflicts".into()
            });
        }
        Ok((puzzle, style))
    }

    /// The puzzle without the flags' squares, and the notation of its own, if it has any.
    fn read(&self, session: &Session) -> Result<(Puzzle, Option<Notation>)> {
        match size_and_file(self.size.as_deref(), self.file.as_deref(), self.spelling.n)? {
            (n, Some(path)) => {
                let read = read_puzzle(&input::read(path, session)?, &self.spelling.options(n))?;
                read.notes.iter().for_each(message::note);
                let has_squares = read.value.givens().len() + read.value.blocked().len() > 0;
                Ok((read.value, has_squares.then_some(read.notation)))
            }
            (Some(n), None) => {
                ensure!(self.spelling.from.is_none(), "--from needs a FILE");
                ensure!(
                    self.spelling.diagonals.is_none(),
                    "--diagonals needs a FILE that lists diagonals"
                );
                Ok((Puzzle::empty(n)?, None))
            }
            (None, None) => bail!("give a board size N, a FILE, or both"),
        }
    }
}
