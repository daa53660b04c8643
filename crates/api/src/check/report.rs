//! What is wrong with each board.

use std::collections::HashMap;
use std::io::{self, Write};

use nq_sat_formats::{Base, Notation, Reading};
use nq_sat_rules::{Breach, Problem, Rules, Shape};
use nq_sat_run::Settings;
use nq_sat_run::problem::solve;

use crate::{Result, Style, counted};

/// How many faults of one board are named.
const MOST_FAULTS: usize = 100;

/// What is wrong with one board of a listing. Boards are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    Breaks(Breach),
    /// The queens must be the fewest, and so many can do it too.
    NotFewest(u32),
    /// It breaks more rules than are named.
    BreaksMore,
    /// It is the same as the board of this number.
    Repeats(usize),
}

/// What [`check`](crate::check) found.
#[derive(Clone, Debug)]
pub struct CheckReport {
    boards: Vec<Problem>,
    puzzle: Option<Problem>,
    /// The number of each board with a flaw, and that of the first board that is the same. Flaws
    /// are named only on demand, since a listing may have millions.
    flawed: Vec<(usize, usize)>,
    flaw_count: usize,
    /// For the boards that are too many queens, a number that is enough.
    fewer: HashMap<usize, u32>,
    notes: Vec<String>,
    is_guessed_map: bool,
    notation: Notation,
}

impl CheckReport {
    pub(super) fn new(
        boards: Reading<Vec<Problem>>,
        puzzle: Option<Problem>,
        is_guessed_map: bool,
        settings: &Settings,
    ) -> Result<Self> {
        let Reading { value: boards, notes, notation, .. } = boards;
        let (flawed, flaw_count, fewer) = Default::default();
        let mut report =
            Self { boards, puzzle, flawed, flaw_count, fewer, notes, is_guessed_map, notation };
        report.fewer = report.find_fewer(settings)?;
        (report.flawed, report.flaw_count) = report.find_flawed();
        Ok(report)
    }

    /// The puzzle, if it was taken for a map of regions only because it is nothing else.
    pub fn guessed_map(&self) -> Option<&Problem> {
        if self.is_guessed_map { self.puzzle.as_ref() } else { None }
    }

    /// The boards as they were read, with their queens as givens.
    pub fn boards(&self) -> &[Problem] {
        &self.boards
    }

    /// One line for the user about each guess that a reader made.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether no board has a flaw.
    pub fn is_valid(&self) -> bool {
        self.flawed.is_empty()
    }

    /// Each flaw, with the number of its board.
    pub fn flaws(&self) -> impl Iterator<Item = (usize, Flaw)> {
        self.flawed.iter().flat_map(|&(number, first)| {
            let repeat = (first != number).then_some(Flaw::Repeats(first));
            let flaws = self.own_flaws(number).into_iter().chain(repeat);
            flaws.map(move |flaw| (number, flaw))
        })
    }

    #[doc(hidden)]
    pub fn flaw_count(&self) -> usize {
        self.flaw_count
    }

    /// A flaw of the board of this number, as a sentence.
    pub fn describe(&self, number: usize, flaw: Flaw) -> String {
        let (board, notation) = (self.boards.get(number.wrapping_sub(1)), self.notation);
        let board = board.unwrap_or(&self.boards[0]);
        match flaw {
            Flaw::OtherSize { shape, first } => format!("it is {shape}, and board 1 is {first}"),
            Flaw::OtherPuzzle => "it has other rules, pawns or regions than the puzzle".into(),
            Flaw::Breaks(breach) => Style { notation, ..Style::default() }
                .breach(breach, self.puzzle.as_ref().unwrap_or(board)),
            Flaw::NotFewest(enough) => format!(
                "its {} queens dominate the board, but are not the fewest: {enough} are enough",
                board.givens().len()
            ),
            Flaw::BreaksMore => "and it has more faults".into(),
            Flaw::Repeats(first) => format!("it repeats board {first}"),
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
        match (self.flawed.len(), self.boards.len()) {
            (0, 1) => writeln!(out, "valid: the board is a complete solution"),
            (0, all) => writeln!(
                out,
                "valid: all {all} boards are complete solutions, and no two are the same"
            ),
            (flawed, all) => {
                let key = match self.notation {
                    Notation::Pairs(Base::One) => " (squares are row,column from the top left)",
                    Notation::Pairs(_) => " (squares are row,column from 0,0 at the top left)",
                    _ if self.puzzle.as_ref().is_some_and(|it| it.regions().is_some()) => {
                        " (squares are as in chess, with a1 at the bottom left)"
                    }
                    _ => "",
                };
                writeln!(out, "invalid: {flawed} of {}{key}", counted(all, "board"))
            }
        }
    }

    fn find_flawed(&self) -> (Vec<(usize, usize)>, usize) {
        let (mut first_seen, mut flawed, mut total) = (HashMap::new(), Vec::new(), 0);
        for (number, board) in (1..).zip(&self.boards) {
            let first = *first_seen.entry((board.shape(), board.givens())).or_insert(number);
            let flaws = usize::from(first != number) + self.own_flaws(number).len();
            if flaws > 0 {
                flawed.push((number, first));
                total += flaws;
            }
        }
        (flawed, total)
    }

    /// What a board must solve. One that draws blocked squares must keep off those too.
    fn problem_of(&self, board: &Problem) -> Problem {
        let problem = match &self.puzzle {
            Some(puzzle) => puzzle.clone().with(&[], board.blocked(), &[]),
            None => board.without_givens(),
        };
        problem.expect("a board is read at the size of its puzzle")
    }

    fn own_flaws(&self, number: usize) -> Vec<Flaw> {
        let board = &self.boards[number - 1];
        let (shape, first, problem) =
            (board.shape(), self.boards[0].shape(), self.problem_of(board));
        let mut flaws =
            Vec::from_iter((shape != first).then_some(Flaw::OtherSize { shape, first }));
        let is_other = ![Rules::QUEENS, problem.rules()].contains(&board.rules())
            || board.pawns().iter().any(|pawn| problem.pawns().binary_search(pawn).is_err())
            || board.regions().is_some_and(|map| Some(map) != problem.regions());
        flaws.extend(is_other.then_some(Flaw::OtherPuzzle));
        if problem.verify(board.givens().to_vec()).is_err() {
            let breaches = problem.breaches(board.givens().to_vec(), MOST_FAULTS + 1);
            flaws.extend(breaches.iter().copied().take(MOST_FAULTS).map(Flaw::Breaks));
            flaws.extend(breaches.get(MOST_FAULTS).map(|_| Flaw::BreaksMore));
        }
        flaws.extend(self.fewer.get(&number).copied().map(Flaw::NotFewest));
        flaws
    }

    fn find_fewer(&self, settings: &Settings) -> Result<HashMap<usize, u32>> {
        let (mut fewer, mut asked) = (HashMap::new(), Vec::new());
        let wants_fewest =
            |board: &Problem| self.puzzle.as_ref().unwrap_or(board).queens().is_none();
        for (number, board) in (1..).zip(&self.boards).filter(|(_, board)| wants_fewest(board)) {
            let question = (self.problem_of(board), board.givens().len() as u32);
            if question.0.verify(board.givens().to_vec()).is_err() {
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
fn fewer_that_do(problem: &Problem, queens: u32, settings: &Settings) -> Result<Option<u32>> {
    for fewer in (0..queens).rev() {
        let mut setup = problem.setup();
        setup.queens = Some(fewer);
        if solve(&Problem::new(problem.rules(), setup)?, settings)?.is_some() {
            return Ok(Some(fewer));
        }
    }
    Ok(None)
}
