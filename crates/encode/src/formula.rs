//! The rules of the game as clauses.

use std::io::{self, Write};

use nq_sat_board::{Direction, OpenSquares, Puzzle, ensure_memory};

use crate::symmetry::SymmetryBreaking;
use crate::{
    Amo, ClauseSink, DimacsWriter, Header, Lit, Numbering, Options, Projection, Size, TooLarge,
};

/// The pairwise formula of the empty 30×30 board has this many clauses.
const PAIRWISE_UP_TO: u64 = 43_270;

/// The encodings of a larger formula: the first that is within the limits. A file may go to any
/// counter, so a board should have one model; in process only speed matters.
const TO_WRITE: [Amo; 2] = [Amo::COMMANDER, Amo::PRODUCT];
const TO_SOLVE: [Amo; 1] = [Amo::PRODUCT];

const ROWS_AND_COLUMNS: [Direction; 2] = [Direction::Row, Direction::Column];
const DIAGONALS: [Direction; 2] = [Direction::Falling, Direction::Rising];

/// A formula that is within the limits and ready to be streamed.
#[derive(Clone, Debug)]
pub struct Formula {
    numbering: Numbering,
    amo: Amo,
    /// Givens and blocked squares, where they have variables.
    units: Vec<Lit>,
    symmetry: SymmetryBreaking,
    size: Size,
    header: Option<Header>,
    projection: Projection,
}

impl Formula {
    /// The formula of a puzzle.
    pub fn new(puzzle: &Puzzle, options: Options) -> Result<Self, TooLarge> {
        let numbering = Numbering::new(puzzle, options.compact)?;
        let mut formula = Self::of_lines(numbering, options.amo, &TO_WRITE)?;
        let numbering = &formula.numbering;
        let givens = puzzle.givens().iter().filter_map(|&square| numbering.queen_on(square));
        let blocked = numbering.blocking_clause(puzzle.blocked().iter().copied());
        formula.units = givens.chain(blocked).collect();
        if options.break_symmetry {
            formula.symmetry = SymmetryBreaking::new(puzzle, numbering);
        }
        formula.size.clauses += (formula.units.len() + formula.symmetry.clauses()) as u64;
        formula.size.checked()?;
        formula.header = Some(Header::new(puzzle.clone(), formula.amo, options));
        // A counter that misses its line counts helpers too, with no warning. One that refuses the
        // file is the lesser evil.
        let needs_both = options.amo.is_some() && !formula.has_one_model_a_board();
        let safe = if needs_both { Projection::Both } else { Projection::Show };
        formula.projection = options.projection.unwrap_or(safe);
        Ok(formula)
    }

    /// The compact formula of a part of a puzzle. Its DIMACS has no header for `decode`.
    pub fn of_open(open: OpenSquares, amo: Option<Amo>) -> Result<Self, TooLarge> {
        Self::of_lines(Numbering::of_open(open)?, amo, &TO_SOLVE)
    }

    fn of_lines(numbering: Numbering, amo: Option<Amo>, large: &[Amo]) -> Result<Self, TooLarge> {
        if !numbering.has_every_square() {
            ensure_memory(24 * numbering.squares() as u64, "the compact numbering")?;
        }
        let exactly_one = ROWS_AND_COLUMNS.map(|direction| numbering.lengths(direction)).concat();
        let diagonals = DIAGONALS.map(|direction| numbering.lengths(direction)).concat();
        let size_with = |amo: Amo| {
            Size::new(numbering.squares() as u64, 0)
                + exactly_one.iter().map(|&k| Self::clause_size(k as usize)).sum()
                + exactly_one.iter().chain(&diagonals).map(|&k| amo.size(k as u32)).sum()
        };
        let amo = amo.unwrap_or_else(|| match size_with(Amo::PAIRWISE).clauses {
            ..=PAIRWISE_UP_TO => Amo::PAIRWISE,
            _ => {
                let fits = |amo: &&Amo| size_with(**amo).checked().is_ok();
                *large.iter().find(fits).unwrap_or(&Amo::PRODUCT)
            }
        });
        let size = size_with(amo).checked()?;
        let symmetry = SymmetryBreaking::default();
        Ok(Self {
            numbering,
            amo,
            units: Vec::new(),
            symmetry,
            size,
            header: None,
            projection: Projection::None,
        })
    }

    /// Which variable is which square.
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// The at-most-one encoding in use.
    pub fn amo(&self) -> Amo {
        self.amo
    }

    /// The exact size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether each board has just one model, so that any counter counts boards.
    pub fn has_one_model_a_board(&self) -> bool {
        !self.amo.has_free_helpers || self.size.variables == self.numbering.squares() as u64
    }

    /// The lines for model counters that its DIMACS has.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// Streams every clause into a sink that has no variables yet.
    pub fn emit(&self, sink: &mut dyn ClauseSink) -> io::Result<()> {
        for _ in 0..self.numbering.squares() {
            sink.new_variable();
        }
        let lines = |direction| self.numbering.lines(direction);
        for line in ROWS_AND_COLUMNS.into_iter().flat_map(lines) {
            at_least_one(&line, sink);
            self.amo.encode(&line, sink);
            sink.status()?;
        }
        // No at-least-one here: there are 2n − 1 diagonals each way and only n queens.
        for diagonal in DIAGONALS.into_iter().flat_map(lines) {
            self.amo.encode(&diagonal, sink);
            sink.status()?;
        }
        for &unit in &self.units {
            sink.clause(&[unit]);
        }
        self.symmetry.emit(sink)?;
        sink.status()
    }

    /// Streams the formula, followed by more clauses over its variables.
    pub fn emit_with(&self, more: &[Vec<Lit>], sink: &mut dyn ClauseSink) -> io::Result<()> {
        self.emit(sink)?;
        more.iter().for_each(|clause| at_least_one(clause, sink));
        sink.status()
    }

    /// Writes the formula as DIMACS CNF.
    pub fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        self.write_dimacs_with(&[], out)
    }

    /// Writes the formula as DIMACS CNF, followed by more clauses over its variables.
    pub fn write_dimacs_with(&self, more: &[Vec<Lit>], out: impl Write) -> io::Result<()> {
        let size = self.size + more.iter().map(|clause| Self::clause_size(clause.len())).sum();
        size.checked().map_err(io::Error::other)?;
        let mut writer = DimacsWriter::new(out);
        if let Some(header) = &self.header {
            header.write(&mut writer)?;
        }
        self.projection.write(self.numbering.squares(), &mut writer)?;
        writeln!(writer, "p cnf {} {}", size.variables, size.clauses)?;
        self.emit_with(more, &mut writer)?;
        writer.flush()
    }

    fn clause_size(literals: usize) -> Size {
        if literals == 0 { Size::new(1, 2) } else { Size::new(0, 1) }
    }
}

fn at_least_one(literals: &[Lit], sink: &mut dyn ClauseSink) {
    if literals.is_empty() {
        // Some proof checkers refuse a formula with an empty clause.
        let impossible = sink.new_variable();
        sink.clause(&[impossible]);
        sink.clause(&[!impossible]);
    } else {
        sink.clause(literals);
    }
}
