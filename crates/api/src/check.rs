//! Boards that someone else made.

use std::collections::HashMap;
use std::io::{self, Write};

use nq_sat_board::{Fault, Placement, Puzzle, faults, verify};
use nq_sat_formats::{Base, Notation, ReadOptions, read_boards, read_puzzle};

use crate::{Input, Result, Style, counted};

/// How many faults of one board are named.
const MOST_FAULTS: usize = 100;

/// What is wrong with one board of a listing. Boards are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It has another size than the first board.
    OtherSize {
        /// Its size.
        n: u32,
        /// That of the first board.
        first: u32,
    },
    /// It breaks a rule.
    Breaks(Fault),
    /// It breaks more rules than are named.
    BreaksMore,
    /// It is the same as the board of this number.
    Repeats(usize),
}

/// What [`check`] found.
#[derive(Clone, Debug)]
pub struct CheckReport {
    boards: Vec<Puzzle>,
    puzzle: Option<Puzzle>,
    /// The number of each board with a flaw, and that of the first board that is the same. Flaws
    /// are named only on demand, since a listing may have millions.
    flawed: Vec<(usize, usize)>,
    notes: Vec<String>,
    notation: Notation,
}

/// Checks that each board is a complete solution of the puzzle, or of the empty board, and that no
/// two are the same. The form in `options` is that of the boards, and the diagonals are the puzzle's.
pub fn check(boards: &Input, puzzle: Option<&Input>, options: &ReadOptions) -> Result<CheckReport> {
    let (mut for_boards, mut for_puzzle) = (*options, *options);
    let puzzle = puzzle.map(|puzzle| {
        (for_puzzle.form, for_boards.diagonals) = (None, None);
        // Either file may be the one that shows the size.
        puzzle.named(read_puzzle(&puzzle.text, &for_puzzle).or_else(|error| {
            let boards = read_boards(&boards.text, &for_boards).map_err(|_| error)?;
            for_puzzle.n = boards.value.first().map(Puzzle::n);
            read_puzzle(&puzzle.text, &for_puzzle)
        }))
    });
    let (puzzle, notes) = puzzle.transpose()?.map(|read| (read.value, read.notes)).unzip();
    for_boards.n = puzzle.as_ref().map(Puzzle::n).or(options.n);
    let read = boards.named(read_boards(&boards.text, &for_boards))?;
    let notes = [notes.unwrap_or_default(), read.notes].concat();
    let mut report = CheckReport {
        boards: read.value,
        puzzle,
        flawed: Vec::new(),
        notes,
        notation: read.notation,
    };
    report.flawed = report.find_flawed();
    Ok(report)
}

impl CheckReport {
    /// The boards as they were read, with their queens as givens.
    pub fn boards(&self) -> &[Puzzle] {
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
            let flaws = self.own_flaws(&self.boards[number - 1]).into_iter().chain(repeat);
            flaws.map(move |flaw| (number, flaw))
        })
    }

    /// The report for people.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let style = Style { notation: self.notation, ..Style::default() };
        for (number, flaw) in self.flaws() {
            let flaw = match flaw {
                Flaw::OtherSize { n, first } => {
                    format!("it is {n}x{n}, and board 1 is {first}x{first}")
                }
                Flaw::Breaks(fault) => style.fault(fault, self.boards[number - 1].n()),
                Flaw::BreaksMore => "and it has more faults".into(),
                Flaw::Repeats(first) => format!("it repeats board {first}"),
            };
            writeln!(out, "board {number}: {flaw}")?;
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
                    _ => "",
                };
                writeln!(out, "invalid: {flawed} of {}{key}", counted(all, "board"))
            }
        }
    }

    fn find_flawed(&self) -> Vec<(usize, usize)> {
        let mut first_seen = HashMap::new();
        let flawed = (1..).zip(&self.boards).filter_map(|(number, board)| {
            let first = *first_seen.entry((board.n(), board.givens())).or_insert(number);
            (first != number || !self.own_flaws(board).is_empty()).then_some((number, first))
        });
        flawed.collect()
    }

    fn own_flaws(&self, board: &Puzzle) -> Vec<Flaw> {
        let (n, first) = (board.n(), self.boards[0].n());
        let mut flaws = Vec::from_iter((n != first).then_some(Flaw::OtherSize { n, first }));
        // A board that draws blocked squares must keep off those too.
        let rules = self.puzzle.clone().map_or_else(|| Puzzle::empty(n), Ok);
        let rules = rules.and_then(|rules| rules.with(&[], board.blocked()));
        let rules = rules.expect("a board is read at the size of its puzzle");
        let placement = Placement::new(board.givens().to_vec());
        if verify(&rules, &placement).is_err() {
            let mut faults = faults(&rules, &placement);
            flaws.extend(faults.by_ref().take(MOST_FAULTS).map(Flaw::Breaks));
            flaws.extend(faults.next().map(|_| Flaw::BreaksMore));
        }
        flaws
    }
}
