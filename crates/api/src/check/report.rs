//! What is wrong with each board.

use std::collections::HashMap;
use std::io::{self, Write};

use nq_sat_board::{Fault, Group, Puzzle, Rules, Shape};
use nq_sat_formats::{Notation, Total};
use nq_sat_run::{Result, Settings, SolveOptions, solve};
use serde::Serialize;

use super::missing::{Missing, key, missing};
use super::options::CheckOptions;
use super::totals::false_total;
use crate::draw::style::{Style, counted};
use crate::json;

/// How many faults of one board are named.
const MOST_FAULTS: usize = 100;

/// What is wrong with one board of a listing. Boards are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It has another size than the first board.
    OtherSize {
        /// Its size.
        shape: Shape,
        /// That of the first board.
        first: Shape,
    },
    /// It names other rules than the puzzle's, or draws other pawns or regions.
    OtherPuzzle,
    /// It breaks a rule.
    Breaks(Fault),
    /// The queens must be the fewest, and so many can do it too.
    NotFewest(u32),
    /// It breaks more rules than are named.
    BreaksMore,
    /// It is the same as the board of this number.
    Repeats(usize),
    /// It is a turn or a reflection of the board of this number, and one of each class is wanted.
    SameClass(usize),
}

/// What [`check()`](crate::check()) found.
#[derive(Clone, Debug)]
pub struct CheckReport {
    boards: Vec<Puzzle>,
    puzzle: Option<Puzzle>,
    /// The number of each board with a flaw, and that of the first board that is the same. Flaws
    /// are named only on demand, since a listing may have millions.
    flawed: Vec<(usize, usize)>,
    flaw_count: usize,
    /// For the boards that are too many queens, a number that is enough.
    fewer: HashMap<usize, u32>,
    notes: Vec<String>,
    is_guessed_map: bool,
    notation: Notation,
    /// With the puzzle whose solutions were counted.
    missing: Option<(Missing, Puzzle)>,
    is_fundamental: bool,
    /// Why a total that the listing states is false.
    false_total: Option<String>,
}

#[derive(Default, Serialize)]
pub(crate) struct Json {
    pub(crate) valid: Option<bool>,
    pub(crate) boards: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) missing: Option<u128>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    first_missing: Vec<json::Queens>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
}

impl CheckReport {
    pub(super) fn new(
        Listing { boards, notes, totals, notation }: Listing,
        puzzle: Option<Puzzle>,
        is_guessed_map: bool,
        options: &CheckOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let (flawed, flaw_count, fewer, missing) = Default::default();
        let is_fundamental = options.fundamental;
        let mut report = Self {
            boards,
            puzzle,
            flawed,
            flaw_count,
            fewer,
            notes,
            is_guessed_map,
            notation,
            missing,
            is_fundamental,
            false_total: None,
        };
        report.fewer = report.find_fewer(settings)?;
        let mut same_class = HashMap::new();
        if options.all || options.fundamental {
            let puzzle = report.puzzle();
            report.missing =
                Some((report.find_missing(&puzzle, &mut same_class, settings)?, puzzle));
        }
        (report.flawed, report.flaw_count) = report.find_flawed(&same_class);
        if !totals.is_empty() {
            report.false_total =
                false_total(&totals, report.boards.len(), &report.puzzle(), settings)?;
        }
        Ok(report)
    }

    /// The puzzle, or else the one that the first board shows.
    pub(crate) fn puzzle(&self) -> Puzzle {
        self.puzzle.clone().unwrap_or_else(|| self.puzzle_of(&self.boards[0]))
    }

    /// What the listing lacks, if it had to be whole.
    pub fn missing(&self) -> Option<&Missing> {
        self.missing.as_ref().map(|(missing, _)| missing)
    }

    /// The puzzle, if it was taken for a map of regions only because it is nothing else.
    pub fn guessed_map(&self) -> Option<&Puzzle> {
        if self.is_guessed_map { self.puzzle.as_ref() } else { None }
    }

    /// The boards as they were read, with their queens as givens.
    pub fn boards(&self) -> &[Puzzle] {
        &self.boards
    }

    /// Lines for the user that restate how the files were read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether no board has a flaw, none is missing, and no total is false.
    pub fn is_valid(&self) -> bool {
        self.flawed.is_empty()
            && self.false_total.is_none()
            && self.missing().is_none_or(|missing| missing.count == 0)
    }

    /// Each flaw, with the number of its board.
    pub fn flaws(&self) -> impl Iterator<Item = (usize, Flaw)> {
        self.flawed.iter().flat_map(|&(number, first)| {
            let is_same = self.boards[first - 1].givens() == self.boards[number - 1].givens();
            let repeat = if is_same { Flaw::Repeats(first) } else { Flaw::SameClass(first) };
            let repeat = (first != number).then_some(repeat);
            let flaws = self.own_flaws(number).into_iter().chain(repeat);
            flaws.map(move |flaw| (number, flaw))
        })
    }

    /// How many flaws all boards have.
    pub fn flaw_count(&self) -> usize {
        self.flaw_count
    }

    /// A flaw of the board of this number, as a sentence.
    pub fn describe(&self, number: usize, flaw: Flaw) -> String {
        let (board, notation) = (self.boards.get(number.wrapping_sub(1)), self.notation);
        let Some(board) = board.or(self.boards.first()) else { return String::new() };
        match flaw {
            Flaw::OtherSize { shape, first } => format!("it is {shape}, and board 1 is {first}"),
            Flaw::OtherPuzzle => "it has other rules, pawns or regions than the puzzle".into(),
            Flaw::Breaks(fault) => Style { notation, ..Style::default() }
                .fault(fault, self.puzzle.as_ref().unwrap_or(board)),
            Flaw::NotFewest(enough) => format!(
                "its {} queens dominate the board, but are not the fewest: {enough} are enough",
                board.givens().len()
            ),
            Flaw::BreaksMore => "and it has more faults".into(),
            Flaw::Repeats(first) => format!("it repeats board {first}"),
            Flaw::SameClass(first) => format!("it is symmetric to board {first}"),
        }
    }

    /// Why the listing is not valid, in one line.
    pub(crate) fn reason(&self) -> Option<String> {
        let first = self.flaws().next().map(|(number, flaw)| {
            let more = match self.flawed.len() - 1 {
                0 => String::new(),
                others => format!(", and faults in {}", counted(others, "more board")),
            };
            format!("board {number}: {}{more}", self.describe(number, flaw))
        });
        let faults = first.into_iter().chain(self.lack()).chain(self.false_total.clone());
        faults.reduce(|all, next| format!("{all}; {next}"))
    }

    fn lack(&self) -> Option<String> {
        let Missing { total, count, .. } = self.missing().filter(|missing| missing.count > 0)?;
        Some(format!("it lacks {count} of {}", self.counted_solutions(*total)))
    }

    fn counted_solutions(&self, count: u128) -> String {
        match count {
            _ if !self.is_fundamental => counted(count, "solution"),
            1 => "1 class".into(),
            _ => format!("{count} classes"),
        }
    }

    pub(crate) fn json(&self) -> Json {
        let first = self.missing.iter().flat_map(|(missing, puzzle)| {
            missing.first.iter().map(move |board| json::queens(puzzle, board))
        });
        Json {
            valid: Some(self.is_valid()),
            boards: Some(self.boards.len()),
            missing: self.missing().map(|missing| missing.count),
            first_missing: first.collect(),
            reason: self.reason(),
        }
    }

    /// The report for people.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (number, flaw) in self.flaws() {
            writeln!(out, "board {number}: {}", self.describe(number, flaw))?;
        }
        if let Some(cause) = &self.false_total {
            writeln!(out, "invalid: {cause}")?;
            if self.flawed.is_empty() && self.lack().is_none() {
                return Ok(());
            }
        }
        if let Some(((missing, puzzle), lack)) = self.missing.as_ref().zip(self.lack()) {
            let some = if missing.first.len() as u128 == missing.count { "" } else { ", such as" };
            writeln!(out, "incomplete: {lack}{some}:")?;
            for board in &missing.first {
                Style::default().draw_solution(puzzle, board, out)?;
            }
            if self.flawed.is_empty() {
                return Ok(());
            }
            writeln!(out)?;
        }
        match (self.flawed.len(), self.boards.len()) {
            (0, 0) => writeln!(out, "valid: there is no solution, and no board is listed"),
            (0, all) if self.missing.is_some() => {
                let all = self.counted_solutions(all as u128);
                writeln!(out, "valid: the puzzle has {all}, and each is listed once")
            }
            (0, 1) => writeln!(out, "valid: the board is a complete solution"),
            (0, all) => writeln!(
                out,
                "valid: all {all} boards are complete solutions, and no two are the same"
            ),
            (flawed, all) => {
                let has_regions = self.puzzle.as_ref().is_some_and(|it| it.regions().is_some());
                write!(out, "invalid: {flawed} of {}", counted(all, "board"))?;
                if self.notation != Notation::Algebraic || has_regions {
                    write!(out, " (squares are {})", self.notation.meaning())?;
                }
                writeln!(out)
            }
        }
    }

    /// Also notes, for each board that is in the class of an earlier one, the number of that.
    fn find_missing(
        &self,
        puzzle: &Puzzle,
        same_class: &mut HashMap<usize, usize>,
        settings: &Settings,
    ) -> Result<Missing> {
        let queens = match puzzle.queens() {
            Some(queens) => Some(queens as usize),
            None => solve(puzzle, SolveOptions::default(), settings)?
                .map(|fewest| fewest.queens().len()),
        };
        let images =
            if self.is_fundamental { Group::of(puzzle) } else { Group::trivial(puzzle.shape()) };
        let mut listed = HashMap::with_capacity(self.boards.len());
        for (number, board) in (1..).zip(&self.boards) {
            if board.shape() == puzzle.shape()
                && Some(board.givens().len()) == queens
                && puzzle.verify(board.givens()).is_ok()
            {
                let first = *listed.entry(key(&images, board.givens())).or_insert(number);
                same_class.extend((first != number).then_some((number, first)));
            }
        }
        missing(puzzle, self.is_fundamental, &images, &listed, settings)
    }

    fn find_flawed(&self, same_class: &HashMap<usize, usize>) -> (Vec<(usize, usize)>, usize) {
        let mut first_seen = HashMap::with_capacity(self.boards.len());
        let (mut flawed, mut total) = (Vec::new(), 0);
        for (number, board) in (1..).zip(&self.boards) {
            let first = *first_seen.entry((board.shape(), board.givens())).or_insert(number);
            let first = same_class.get(&number).copied().unwrap_or(first);
            let flaws = usize::from(first != number) + self.own_flaws(number).len();
            if flaws > 0 {
                flawed.push((number, first));
                total += flaws;
            }
        }
        (flawed, total)
    }

    /// What a board must solve. One that draws blocked squares must keep off those too.
    fn puzzle_of(&self, board: &Puzzle) -> Puzzle {
        let puzzle = match &self.puzzle {
            Some(puzzle) => puzzle.clone().with(&[], board.blocked()),
            None => board.edited(|setup| setup.givens.clear()),
        };
        puzzle.expect("a board is read at the size of its puzzle")
    }

    fn own_flaws(&self, number: usize) -> Vec<Flaw> {
        let board = &self.boards[number - 1];
        let (shape, first, puzzle) = (board.shape(), self.boards[0].shape(), self.puzzle_of(board));
        let mut flaws =
            Vec::from_iter((shape != first).then_some(Flaw::OtherSize { shape, first }));
        let is_other = ![Rules::QUEENS, puzzle.rules()].contains(&board.rules())
            || board.pawns().iter().any(|pawn| puzzle.pawns().binary_search(pawn).is_err())
            || board.regions().is_some_and(|map| Some(map) != puzzle.regions());
        flaws.extend(is_other.then_some(Flaw::OtherPuzzle));
        if puzzle.verify(board.givens()).is_err() {
            let faults = Vec::from_iter(puzzle.faults(board.givens()).take(MOST_FAULTS + 1));
            flaws.extend(faults.iter().copied().take(MOST_FAULTS).map(Flaw::Breaks));
            flaws.extend(faults.get(MOST_FAULTS).map(|_| Flaw::BreaksMore));
        }
        flaws.extend(self.fewer.get(&number).copied().map(Flaw::NotFewest));
        flaws
    }

    fn find_fewer(&self, settings: &Settings) -> Result<HashMap<usize, u32>> {
        let (mut fewer, mut asked) = (HashMap::new(), Vec::new());
        let wants_fewest =
            |board: &Puzzle| self.puzzle.as_ref().unwrap_or(board).queens().is_none();
        for (number, board) in (1..).zip(&self.boards).filter(|(_, board)| wants_fewest(board)) {
            let question = (self.puzzle_of(board), board.givens().len() as u32);
            if question.0.verify(board.givens()).is_err() {
                continue;
            }
            let known =
                asked.iter().find(|(known, _)| *known == question).map(|&(_, enough)| enough);
            let enough =
                known.map_or_else(|| fewer_that_do(&question.0, question.1, settings), Ok)?;
            asked.extend(known.is_none().then_some((question, enough)));
            fewer.extend(enough.map(|enough| (number, enough)));
        }
        Ok(fewer)
    }
}

/// From the top, since a set that is too large is then soon beaten. Independent queens may fail at
/// one number and do at a smaller.
fn fewer_that_do(puzzle: &Puzzle, queens: u32, settings: &Settings) -> Result<Option<u32>> {
    for fewer in (0..queens).rev() {
        let question = puzzle.edited(|setup| setup.queens = Some(fewer))?;
        if solve(&question, SolveOptions::default(), settings)?.is_some() {
            return Ok(Some(fewer));
        }
    }
    Ok(None)
}

#[derive(Default)]
pub(super) struct Listing {
    pub(super) boards: Vec<Puzzle>,
    pub(super) notes: Vec<String>,
    pub(super) totals: Vec<Total>,
    pub(super) notation: Notation,
}
