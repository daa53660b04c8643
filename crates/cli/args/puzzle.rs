//! `PUZZLE`: a size, a file, more squares, and the rules.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use nq_sat_api::board::Shape;
use nq_sat_api::front::forms;
use nq_sat_api::own::{is_formula, read_formula};
use nq_sat_api::read::{
    Base, Diagonals, Form, Marks, Notation, empty_puzzle, has_squares, read_batch, read_puzzles,
    read_start,
};
use nq_sat_api::{Input, Instance, Puzzle, ReadOptions, Settings, Style};

use super::rules::{RulesArgs, note_guessed_map};
use super::values::{is_digits, one_of, range_from_zero, shape, sides};
use super::{ChanceArgs, FormulaArgs};
use crate::session::Session;
use crate::{input, message};

/// How many conflicts among the givens are named.
const MOST_CONFLICTS: usize = 10;

const NEEDS_DIAGONALS: &str = "--diagonals needs a FILE that lists diagonals";
pub(crate) const NEEDS_A_FORMULA: &str = "--map and --puzzle go with a formula in DIMACS as FILE";

#[derive(Args)]
#[command(next_help_heading = None)]
pub(crate) struct PuzzleArgs {
    /// The size of the board, or HxW for a rectangle; it can be left out if FILE shows it
    #[arg(value_name = "N")]
    size: Option<PathBuf>,

    /// Given queens, blocked squares or a map of regions, in any form; - is standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    named: NamedSize,

    #[command(flatten)]
    flags: PuzzleFlags,
}

#[derive(Args)]
pub(crate) struct NamedSize {
    /// Another way to give N
    #[arg(short, value_name = "N", value_parser = shape, hide_short_help = true)]
    pub(crate) n: Option<Shape>,
}

/// All of a puzzle but its size and its file.
#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct PuzzleFlags {
    /// Place a queen: row,col from the top left, or as in chess (b4)
    #[arg(long, value_name = "SQUARE")]
    fix: Vec<String>,

    /// Forbid a square
    #[arg(long, value_name = "SQUARE")]
    block: Vec<String>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    spelling: Spelling,
}

/// How to read a file.
#[derive(Args)]
#[command(next_help_heading = "Reading FILE")]
pub(crate) struct Spelling {
    /// The form of FILE [default: recognised from its content]
    #[arg(long, value_name = "FORM", value_parser = one_of(forms()), hide_short_help = true)]
    from: Option<Form>,

    /// The number of the first row and column in lists and in row,col; boards are always printed from 1
    #[arg(long, value_parser = one_of([("0", Base::Zero), ("1", Base::One)]), hide_short_help = true)]
    base: Option<Base>,

    /// Block the first M diagonals that a CSPLib file lists
    #[arg(long, value_name = "M|all", value_parser = diagonals, hide_short_help = true)]
    diagonals: Option<Diagonals>,
}

fn diagonals(text: &str) -> Result<Diagonals, &'static str> {
    match text {
        "all" => Ok(Diagonals::All),
        _ => text.parse().map(Diagonals::First).or(Err("expected a number or `all`")),
    }
}

impl Spelling {
    fn is_unset(&self) -> bool {
        self.from.is_none() && self.base.is_none() && self.diagonals.is_none()
    }

    pub(crate) fn options(&self, shape: Option<Shape>) -> ReadOptions {
        ReadOptions {
            shape,
            form: self.from,
            base: self.base,
            diagonals: self.diagonals,
            ..ReadOptions::default()
        }
    }
}

/// Sorts out `[N] [FILE]`. A first argument made of digits is N, and so is `HxW`, unless a file
/// has that name.
pub(crate) fn size_and_file<'a>(
    first: Option<&'a Path>,
    second: Option<&'a Path>,
    named: Option<Shape>,
) -> Result<(Option<Shape>, Option<&'a Path>)> {
    let is_rectangle =
        |text: &str| sides(text).is_some() && (second.is_some() || !Path::new(text).is_file());
    let digits = first.and_then(Path::to_str).filter(|text| is_digits(text) || is_rectangle(text));
    let (n, file) = match (digits, second) {
        (Some(digits), file) => (Some(shape(digits)?), file),
        (None, None) => (None, first),
        (None, Some(_)) => {
            bail!("of two arguments the first must be N, a number, and the second FILE")
        }
    };
    if let Some((n, named)) = n.zip(named) {
        let written = |shape: Shape| shape.side().map_or(shape.to_string(), |n| n.to_string());
        ensure!(n == named, "the size is given as {}, and as -n {}", written(n), written(named));
    }
    Ok((n.or(named), file))
}

/// How many puzzles a FILE may have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Takes {
    One,
    /// One as any command reads it, or else several.
    Batch,
    Many,
}

/// N, and the text of FILE.
type Opened = (Option<Shape>, Option<Input>);

fn opened((n, path): (Option<Shape>, Option<&Path>), session: &Session) -> Result<Opened> {
    Ok((n, path.map(|path| input::read_puzzle(path, session)).transpose()?))
}

/// A puzzle, or the formula that FILE is.
pub(crate) struct Loaded {
    /// Such as `FILE:2`, for one of several in a file, and else empty.
    pub(crate) name: String,
    pub(crate) instance: Arc<dyn Instance>,
    pub(crate) style: Style,
}

impl PuzzleArgs {
    /// Reads each puzzle, and names the givens that conflict. With the flags of a formula, FILE may be one.
    pub(crate) fn load(
        &self,
        takes: Takes,
        formula: Option<(&FormulaArgs, &Settings)>,
        session: &Session,
    ) -> Result<Vec<Loaded>> {
        let loaded = self.flags.load(self.size_and_file()?, takes, formula, session)?;
        let is_formula = loaded[0].instance.own_formula().is_some();
        ensure!(is_formula || formula.is_none_or(|(flags, _)| flags.are_unset()), NEEDS_A_FORMULA);
        Ok(loaded)
    }

    /// The board from which a local search starts. Without FILE it may give the size.
    pub(crate) fn read_start(
        &mut self,
        chance: &ChanceArgs,
        session: &Session,
    ) -> Result<Option<Puzzle>> {
        let Some(board) = &chance.start else { return Ok(None) };
        let (shape, file) = self.size_and_file()?;
        let mut options =
            ReadOptions { shape, base: self.flags.spelling.base, ..ReadOptions::default() };
        let start = read_start(&input::read_board(board, &mut options, session)?, &options)?;
        start.notes.iter().for_each(message::note);
        if shape.is_none() && file.is_none() {
            self.named.n = Some(start.value.shape());
        }
        Ok(Some(start.value))
    }

    /// The puzzle without the squares of the flags, and with them.
    pub(crate) fn load_position(&self, session: &Session) -> Result<(Puzzle, Puzzle, Style)> {
        let (mut puzzles, in_file) =
            self.flags.read(opened(self.size_and_file()?, session)?, Takes::One)?;
        let puzzle = puzzles.remove(0);
        let (position, style) = self.flags.marked(puzzle.clone(), in_file, session)?;
        Ok((puzzle, position, style))
    }

    /// The sizes of `A..B`, if that stands for N and no file has its name, with the rules for them all.
    pub(crate) fn range(&self) -> Result<Option<(RangeInclusive<u32>, ReadOptions)>> {
        let first = self.size.as_deref().filter(|path| !path.is_file()).and_then(Path::to_str);
        let Some(sizes) = first.and_then(range_from_zero).transpose()? else { return Ok(None) };
        let PuzzleFlags { fix, block, rules, spelling } = &self.flags;
        let has_squares = !(fix.is_empty() && block.is_empty() && rules.marks().pawns.is_empty());
        ensure!(
            self.file.is_none() && self.named.n.is_none() && !has_squares && spelling.is_unset(),
            "A..B counts empty boards, so it takes no FILE, -n, squares or flags for reading"
        );
        Ok(Some((sizes, rules.add_to(ReadOptions::default()))))
    }

    /// For a command that prints boards.
    pub(crate) fn note_base(&self) {
        if self.flags.spelling.base == Some(Base::Zero) {
            message::note("--base 0 is for reading; in the output, rows and columns count from 1");
        }
    }

    fn size_and_file(&self) -> Result<(Option<Shape>, Option<&Path>)> {
        size_and_file(self.size.as_deref(), self.file.as_deref(), self.named.n)
    }

    /// The name of FILE without its folders, for a title.
    pub(crate) fn file_name(&self) -> Option<String> {
        let (_, path) = size_and_file(self.size.as_deref(), self.file.as_deref(), None).ok()?;
        let name = path.filter(|path| path.is_file())?.file_name()?;
        Some(message::inert(&name.to_string_lossy()))
    }

    /// The name of FILE without its folders and its extension.
    pub(crate) fn file_stem(&self) -> Option<String> {
        Some(Path::new(&self.file_name()?).file_stem()?.to_string_lossy().into_owned())
    }
}

impl PuzzleFlags {
    pub(crate) fn are_unset(&self) -> bool {
        let has_squares = !(self.fix.is_empty() && self.block.is_empty());
        !has_squares && self.spelling.is_unset() && self.rules.are_unset()
    }

    /// The puzzles of a size, a file, or both.
    pub(crate) fn load(
        &self,
        size_and_file: (Option<Shape>, Option<&Path>),
        takes: Takes,
        formula: Option<(&FormulaArgs, &Settings)>,
        session: &Session,
    ) -> Result<Vec<Loaded>> {
        match (opened(size_and_file, session)?, formula) {
            ((n, Some(input)), Some((formula, settings)))
                if self.spelling.from.is_none() && is_formula(&input) =>
            {
                ensure!(self.spelling.diagonals.is_none(), NEEDS_DIAGONALS);
                let terms = self.rules.add_to(self.spelling.options(n));
                let options = formula.options(terms, self.marks(), session)?;
                let read = read_formula(input, &options, settings)?;
                read.warnings.iter().for_each(message::warning);
                read.found.iter().for_each(message::note);
                let style = with_conflicts_named(read.formula.puzzle(), read.style, session);
                Ok(vec![Loaded { name: String::new(), instance: Arc::new(read.formula), style }])
            }
            (opened, _) => {
                let file =
                    opened.1.as_ref().map(|input| input.name().to_owned()).unwrap_or_default();
                let (puzzles, in_file) = self.read(opened, takes)?;
                let (is_alone, mut loaded) = (puzzles.len() == 1, Vec::new());
                for (number, puzzle) in (1..).zip(puzzles) {
                    let name = if is_alone { String::new() } else { format!("{file}:{number}") };
                    let (puzzle, style) = self.marked(puzzle, in_file, session)?;
                    loaded.push(Loaded { name, instance: Arc::new(puzzle), style });
                }
                Ok(loaded)
            }
        }
    }

    fn marks(&self) -> Marks {
        Marks {
            givens: self.fix.clone(),
            blocked: self.block.clone(),
            base: self.spelling.base.unwrap_or_default(),
            ..self.rules.marks()
        }
    }

    /// Adds the flags' squares, and names the givens that conflict.
    fn marked(
        &self,
        puzzle: Puzzle,
        in_file: Option<Notation>,
        session: &Session,
    ) -> Result<(Puzzle, Style)> {
        let (puzzle, style) = self.marks().put_on(puzzle, in_file)?;
        let style = with_conflicts_named(&puzzle, style, session);
        Ok((puzzle, style))
    }

    /// The puzzles without the flags' squares, and the notation of their own, if they have any.
    fn read(&self, opened: Opened, takes: Takes) -> Result<(Vec<Puzzle>, Option<Notation>)> {
        match opened {
            (n, Some(input)) => {
                let options = self.rules.add_to(self.spelling.options(n));
                let read = match takes {
                    Takes::Batch => read_batch(&input, &options)?,
                    _ => read_puzzles(&input, &options, takes == Takes::Many)?,
                };
                read.notes.iter().for_each(message::note);
                let map = read.value.iter().rfind(|it| it.regions().is_some());
                if read.is_guessed_map
                    && let Some(map) = map
                {
                    note_guessed_map(input.name(), map);
                }
                let notation = has_squares(&read.value[0]).then_some(read.notation);
                Ok((read.value, notation))
            }
            (Some(n), None) => {
                ensure!(self.spelling.from.is_none(), "--from needs a FILE");
                ensure!(self.spelling.diagonals.is_none(), NEEDS_DIAGONALS);
                Ok((vec![empty_puzzle(n, &self.rules.add_to(ReadOptions::default()))?], None))
            }
            (None, None) => bail!("give a board size N, a FILE, or both"),
        }
    }
}

fn with_conflicts_named(puzzle: &Puzzle, mut style: Style, session: &Session) -> Style {
    style.colour = session.answer().style().colour;
    for (i, conflict) in puzzle.conflicts().take(MOST_CONFLICTS + 1).enumerate() {
        message::note(if i < MOST_CONFLICTS {
            style.fault(conflict, puzzle)
        } else {
            "and there are more conflicts".into()
        });
    }
    style
}
