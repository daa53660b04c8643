//! A trace to read: a line for each step, and the board at each dead end and solution.

use std::fmt::Write as _;
use std::io::{self, Write};

use nq_sat_board::{Col, Naming, Row, Square};
use nq_sat_run::Event;

use super::marks::Mark;
use super::medium::{Ending, Medium};
use super::narrator::Narrator;
use super::told::{Closing, Kind, Told};
use super::trail::Resolution;

/// A larger board would hide the steps between two of its pictures.
const DRAWN_UP_TO: u32 = 26;

/// The widths of a paragraph, and of the words of a step.
const PAGE: usize = 100;
const WORDS: usize = 54;

/// A run of squares that one queen closes shows all its clauses, if they are no more.
const MOST_CLAUSES: usize = 3;

/// Squares that one queen closes in one way, with the clause of each.
struct Run {
    first: Closing,
    squares: Vec<Square>,
    clauses: Vec<String>,
}

pub(super) struct Text<'a> {
    narrator: Narrator<'a>,
    run: Option<Run>,
    /// The level of the line before.
    level: Option<u64>,
    out: &'a mut dyn Write,
}

impl<'a> Text<'a> {
    pub(super) fn begin(narrator: Narrator<'a>, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut this = Self { narrator, run: None, level: None, out };
        let key = this.narrator.key();
        writeln!(this.out, "{}\n", this.narrator.heading())?;
        for paragraph in [this.narrator.introduction()].into_iter().chain(key.as_deref()) {
            writeln!(this.out, "{}", wrapped(paragraph))?;
        }
        if this.narrator.is_local() {
            writeln!(this.out, "An attack is a pair of queens on one line.")?;
        } else if this.draws() {
            let puzzle = this.narrator.names.puzzle;
            let signs = [(puzzle.blocked(), " # is blocked."), (puzzle.pawns(), " P is a pawn.")];
            let more: String =
                signs.iter().filter(|sign| !sign.0.is_empty()).map(|sign| sign.1).collect();
            writeln!(
                this.out,
                "On a board, Q is a queen, x a square that can have none, and . an open one.{more}"
            )?;
        }
        writeln!(this.out)?;
        let gauge = if this.narrator.is_local() { "pairs" } else { "level" };
        this.cells(gauge, "step", "what happens", key.map_or("", |_| "clause"))?;
        Ok(this)
    }

    fn draws(&self) -> bool {
        self.narrator.names.puzzle.shape().longer_side() <= DRAWN_UP_TO
    }

    fn cells(&mut self, level: &str, kind: &str, words: &str, clause: &str) -> io::Result<()> {
        let line = format!("{level:>5}  {kind:<8}  {words:<WORDS$}  {clause}");
        self.out.write_all(format!("{}\n", line.trim_end()).as_bytes())
    }

    fn line(&mut self, level: u64, kind: Kind, words: &str, clause: &str) -> io::Result<()> {
        let is_new = self.level.replace(level) != Some(level) || self.narrator.is_local();
        let level = if is_new { level.to_string() } else { String::new() };
        self.cells(&level, kind.name(), words, clause)
    }

    fn end_run(&mut self, level: u64) -> io::Result<()> {
        let Some(Run { first, squares, clauses }) = self.run.take() else { return Ok(()) };
        let clauses = match clauses.len() {
            ..=MOST_CLAUSES => clauses.join(", "),
            all => format!("{}, and {} like it", clauses[0], all - 1),
        };
        let words = self.narrator.names.closes(first.queen, &squares, &first.how);
        self.line(level, Kind::Forced, &words, &clauses)
    }

    fn board(&mut self) -> io::Result<()> {
        let (names, mut text) = (self.narrator.names, String::from("\n"));
        let (puzzle, shape) = (names.puzzle, names.puzzle.shape());
        let columns: Vec<_> = (0..shape.width).map(|col| names.notation.col(Col(col))).collect();
        let width = columns.iter().map(String::len).max().unwrap_or(1) + 1;
        for row in (0..shape.height).map(Row) {
            let _ = write!(text, "{:>23} ", names.row(row));
            let squares = (0..shape.width).map(|col| Square::new(row.0, col));
            for square in squares.clone() {
                let _ = write!(text, "{:>width$}", self.sign(square));
            }
            if let Some(map) = puzzle.regions() {
                let name = |square| map.of(square).map_or("#".into(), |it| map.ascii_name(it));
                text += "    ";
                for square in squares {
                    let _ = write!(text, "{:>width$}", name(square));
                }
            }
            text.push('\n');
        }
        let _ = write!(text, "{:24}", "");
        columns.iter().for_each(|name| _ = write!(text, "{name:>width$}"));
        self.out.write_all((text + "\n\n").as_bytes())
    }

    fn sign(&self, square: Square) -> char {
        let puzzle = self.narrator.names.puzzle;
        match self.narrator.marks.of(square) {
            Mark::Queen | Mark::GuessedQueen | Mark::Given => 'Q',
            _ if puzzle.pawns().binary_search(&square).is_ok() => 'P',
            _ if puzzle.is_blocked(square) => '#',
            Mark::Closed | Mark::GuessedClosed => 'x',
            Mark::Open => '.',
        }
    }
}

impl Medium for Text<'_> {
    fn event(&mut self, event: Event) -> io::Result<()> {
        let level = self.narrator.gauge();
        let Some(told) = self.narrator.tell(event) else { return Ok(()) };
        let Told { kind, words, clause, closing, family, resolutions, .. } = told;
        self.narrator.marks.take_changes();
        let clause = clause.map(|clause| self.narrator.names.clause(&clause)).unwrap_or_default();
        let is_same = |a: &Closing, b: &Closing| a.queen == b.queen && a.how == b.how;
        if self.run.as_ref().zip(closing.as_ref()).is_none_or(|(run, it)| !is_same(&run.first, it))
        {
            self.end_run(level)?;
        }
        if let Some(first) = closing {
            let square = first.square;
            let run =
                self.run.get_or_insert(Run { first, squares: Vec::new(), clauses: Vec::new() });
            run.squares.push(square);
            run.clauses.push(clause);
            return Ok(());
        }
        for Resolution { literal, reason, resolvent } in resolutions {
            let names = self.narrator.names;
            let words = format!(
                "on {}, with its reason {}",
                names.literal(literal),
                names.short_clause(&reason)
            );
            self.cells("", "resolve", &words, &names.short_clause(&resolvent))?;
        }
        self.line(self.narrator.gauge(), kind, &words, &clause)?;
        if let Some(family) = family {
            for line in [family.words.clone()].into_iter().chain(family.lines()) {
                self.cells("", "", &line, "")?;
            }
        }
        match kind {
            Kind::Start | Kind::Restart | Kind::DeadEnd | Kind::Conflict | Kind::Solution
                if self.draws() =>
            {
                self.board()
            }
            _ => Ok(()),
        }
    }

    fn end(&mut self, ending: Ending) -> io::Result<()> {
        self.end_run(self.narrator.gauge())?;
        if let Ending::FalseModel(model) = ending {
            let Told { kind, words, .. } = self.narrator.tell_false(model);
            self.line(self.narrator.gauge(), kind, &words, "")?;
        }
        writeln!(self.out, "{}", self.narrator.summary(ending))
    }
}

fn wrapped(paragraph: &str) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for word in paragraph.split(' ') {
        let length = word.chars().count();
        if width > 0 {
            let fits = width + 1 + length <= PAGE;
            text.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        text += word;
        width += length;
    }
    text
}
