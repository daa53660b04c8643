//! A puzzle as clauses, with its size and its header.

use std::io::{self, Write};
use std::sync::Arc;

use nq_sat_board::{
    Classic, InNotation, Notation, OpenSquares, Puzzle, Square, System, ensure_memory,
};

use crate::clauses::Encoder;
use crate::header::Header;
use crate::lines::{DIAGONALS, ROWS_AND_COLUMNS};
use crate::sink::at_least_one;
use crate::statement::Statements;
use crate::symmetry::SymmetryBreaking;
use crate::{
    Amo, CannotEncode, Card, ClauseList, ClauseSink, DimacsWriter, EncodeOptions, Legend, Lit,
    Numbering, Projection, Quota, Remark, Size, Subject, TooLarge, Var, lines,
};

/// The pairwise formula of the empty 30×30 board has this many clauses.
const PAIRWISE_UP_TO: u64 = 43_270;

/// The encoding of a larger formula, unless only `product` is within the limits. A file may go to any
/// counter, so a board should have one model; in process only speed matters.
const TO_WRITE: Amo = Amo::COMMANDER;
const TO_SOLVE: Amo = Amo::PRODUCT;

const BYTES_PER_HELPER: u64 = 160;
const BYTES_PER_COPIED_LITERAL: u64 = 16;

/// A formula that is within the limits and ready to be streamed.
#[derive(Clone, Debug)]
pub struct Formula {
    body: Body,
    amo: Amo,
    is_pairwise: bool,
    symmetry: SymmetryBreaking,
    size: Size,
    header: Option<Header>,
    projection: Projection,
    /// How comments name squares, if there are any.
    annotation: Option<Notation>,
}

#[derive(Clone, Debug)]
enum Body {
    /// With the units of the givens and the blocked squares, where they have variables.
    Classic(Numbering, Vec<Lit>),
    General(Encoder),
    /// Someone's own clauses.
    Own(Arc<(Numbering, ClauseList)>),
}

impl Formula {
    /// The formula of a puzzle.
    ///
    /// # Errors
    /// If the number of queens is not known, or the formula is past a limit.
    pub fn of(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, CannotEncode> {
        let mut formula = match puzzle.classic() {
            Some(classic) => Self::of_classic(classic, options)?,
            None => Self::of_constraints(puzzle, options)?,
        };
        let clauses = Some((formula.amo, formula.card(), options.break_symmetry));
        formula.header = Some(Header { puzzle: puzzle.clone(), compact: options.compact, clauses });
        Ok(formula.for_a_file(options)?)
    }

    fn of_classic(puzzle: Classic, options: EncodeOptions) -> Result<Self, TooLarge> {
        let numbering = Numbering::new(&puzzle, options.compact)?;
        let givens = puzzle.givens().iter().filter_map(|&square| numbering.queen_on(square));
        let units =
            givens.chain(numbering.blocking_clause(puzzle.blocked().iter().copied())).collect();
        let mut formula = Self::of_lines(numbering, units, options.amo, TO_WRITE)?;
        if options.break_symmetry {
            formula.symmetry = SymmetryBreaking::new(puzzle, formula.numbering());
        }
        Ok(formula)
    }

    fn of_constraints(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, CannotEncode> {
        puzzle.queens().ok_or(CannotEncode::NeedsQueens)?;
        System::check_memory(puzzle).map_err(TooLarge::from)?;
        let clauses = Encoder::new(Statements::new(puzzle, options.compact), options.card);
        let mut formula = Self::of_clauses(clauses, options.amo, TO_WRITE)?;
        if options.break_symmetry {
            formula.symmetry = SymmetryBreaking::of_constraints(puzzle, formula.numbering());
        }
        Ok(formula)
    }

    /// The compact formula of a part of a puzzle. Its DIMACS has no header for `decode`.
    ///
    /// # Errors
    /// If the formula is past a limit.
    pub fn of_open(open: OpenSquares, amo: Option<Amo>) -> Result<Self, TooLarge> {
        Self::of_lines(Numbering::of_open(open)?, Vec::new(), amo, TO_SOLVE)
    }

    /// The compact formula of what the givens leave under other rules, without a header.
    ///
    /// # Errors
    /// If the formula is past a limit.
    pub fn of_system(
        system: &System,
        amo: Option<Amo>,
        card: Option<Card>,
    ) -> Result<Self, TooLarge> {
        Self::of_clauses(Encoder::new(Statements::of_system(system), card), amo, TO_SOLVE)
    }

    /// Someone's own clauses as they stand. [`Self::amo`] says nothing about them.
    ///
    /// # Errors
    /// If the formula is past a limit.
    pub fn of_list(numbering: Numbering, clauses: ClauseList) -> Result<Self, TooLarge> {
        let variables = clauses.variables().max(numbering.highest());
        let size = Size::new(variables as u64, clauses.len() as u64);
        let body = Body::Own(Arc::new((numbering, clauses)));
        Self::sized(body, size, &[], Some(Amo::PAIRWISE), Amo::PAIRWISE)
    }

    /// The clauses, if they are someone's own.
    pub fn list(&self) -> Option<&ClauseList> {
        if let Body::Own(own) = &self.body { Some(&own.1) } else { None }
    }

    /// The formula with a variable for each square, which a clause against a board needs. Under a layout
    /// the definitions of those follow the clauses.
    ///
    /// # Errors
    /// If that is past a limit.
    pub fn with_squares(&self) -> Result<Self, TooLarge> {
        let (Some(layout), Some(own)) = (self.numbering().layout(), self.list()) else {
            return Ok(self.clone());
        };
        ensure_memory(BYTES_PER_COPIED_LITERAL * own.literals().len() as u64, "the formula")?;
        let mut clauses = own.clone();
        let squares = layout.define(self.size.variables as usize, &mut clauses);
        Self::of_list(Numbering::mapped(layout.shape(), squares), clauses)
    }

    /// The clause that forbids just one board. Of our own formulas it need only name the queens, since
    /// all boards have equally many. In another that would also hide a model with one queen too many.
    pub fn blocking_clause(&self, queens: impl IntoIterator<Item = Square>) -> Vec<Lit> {
        let mut clause = self.numbering().blocking_clause(queens);
        if self.list().is_some() {
            clause.sort_unstable();
            let is_empty = |it: &Var| clause.binary_search(&it.negative()).is_err();
            clause = self.numbering().variables().map(|it| it.lit(is_empty(&it))).collect();
        }
        clause
    }

    fn for_a_file(mut self, options: EncodeOptions) -> Result<Self, TooLarge> {
        self.size.clauses += self.symmetry.clauses() as u64;
        self.size.checked()?;
        // A counter that misses its line counts helpers too, with no warning. One that refuses the
        // file is the lesser evil.
        let needs_both = options.amo.is_some() && !self.has_one_model_a_board();
        let safe = if needs_both { Projection::Both } else { Projection::Show };
        let projection = options.projection.unwrap_or(safe);
        Ok(Self { projection, annotation: options.annotate.then_some(options.notation), ..self })
    }

    fn of_lines(
        numbering: Numbering,
        units: Vec<Lit>,
        amo: Option<Amo>,
        large: Amo,
    ) -> Result<Self, TooLarge> {
        if !numbering.has_every_square() {
            ensure_memory(24 * numbering.squares() as u64, "the compact numbering")?;
        }
        let mut lengths = ROWS_AND_COLUMNS.map(|direction| numbering.lengths(direction)).concat();
        let rest = Size::new(numbering.squares() as u64, 0)
            + lengths.iter().map(|&k| Self::clause_size(k as usize)).sum();
        lengths.extend(DIAGONALS.map(|direction| numbering.lengths(direction)).concat());
        let of_units = Size::new(0, units.len() as u64);
        let formula = Self::sized(Body::Classic(numbering, units), rest, &lengths, amo, large)?;
        Ok(Self { size: formula.size + of_units, ..formula })
    }

    fn of_clauses(clauses: Encoder, amo: Option<Amo>, large: Amo) -> Result<Self, TooLarge> {
        let rest = Size::new(clauses.statements.numbering.squares() as u64, 0)
            + clauses.size_without_amo();
        let lengths = clauses.at_most_ones();
        Self::sized(Body::General(clauses), rest, &lengths, amo, large)
    }

    /// Chooses the encoding for lists of these lengths, beside a rest of this size.
    fn sized(
        body: Body,
        rest: Size,
        lengths: &[u64],
        amo: Option<Amo>,
        large: Amo,
    ) -> Result<Self, TooLarge> {
        let size_with = |amo: Amo| rest + lengths.iter().map(|&k| amo.size(k as u32)).sum();
        let amo = amo.unwrap_or_else(|| match size_with(Amo::PAIRWISE).clauses {
            ..=PAIRWISE_UP_TO => Amo::PAIRWISE,
            _ if size_with(large).checked().is_ok() => large,
            _ => Amo::PRODUCT,
        });
        Ok(Self {
            body,
            amo,
            is_pairwise: size_with(amo) == size_with(Amo::PAIRWISE),
            symmetry: SymmetryBreaking::default(),
            size: size_with(amo).checked()?,
            header: None,
            projection: Projection::None,
            annotation: None,
        })
    }

    /// The encoding of counts above one, if the formula has any.
    pub fn card(&self) -> Option<Card> {
        match &self.body {
            Body::Classic(..) | Body::Own(_) => None,
            Body::General(clauses) => clauses.card,
        }
    }

    /// Which variable is which square.
    pub fn numbering(&self) -> &Numbering {
        match &self.body {
            Body::Classic(numbering, _) => numbering,
            Body::General(clauses) => &clauses.statements.numbering,
            Body::Own(own) => &own.0,
        }
    }

    /// The at-most-one encoding in use.
    pub fn amo(&self) -> Amo {
        self.amo
    }

    /// Whether its clauses are those of `pairwise`, as every encoding's are on lines that are short enough.
    pub fn is_pairwise(&self) -> bool {
        self.is_pairwise
    }

    /// Whether some rule has no room for its queens, and so is written as a unit clause and its negation.
    pub fn contradicts_itself(&self) -> bool {
        match &self.body {
            Body::Classic(numbering, _) => {
                ROWS_AND_COLUMNS.iter().any(|&direction| numbering.lengths(direction).contains(&0))
            }
            Body::General(clauses) => clauses.lacks_room(),
            Body::Own(_) => false,
        }
    }

    /// The exact size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether each board has just one model, so that any counter counts boards.
    pub fn has_one_model_a_board(&self) -> bool {
        !self.amo.has_free_helpers || self.size.variables == self.numbering().squares() as u64
    }

    /// The lines for model counters that its DIMACS has.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// Streams every clause into a sink that has no variables yet.
    ///
    /// # Errors
    /// The first failure that the sink reports.
    pub fn emit(&self, sink: &mut dyn ClauseSink) -> io::Result<()> {
        let is_own = self.list().is_some();
        for _ in 0..if is_own { self.size.variables } else { self.numbering().squares() as u64 } {
            sink.new_variable();
        }
        match &self.body {
            Body::Own(own) => own.1.emit(sink)?,
            Body::General(clauses) => clauses.emit(Some(self.amo), sink)?,
            Body::Classic(numbering, units) => {
                lines::emit(numbering, self.amo, sink)?;
                for same in units.chunk_by(|a, b| a.is_positive() == b.is_positive()) {
                    sink.rule(if same[0].is_positive() {
                        Remark::new(Subject::Givens, Quota::Each)
                    } else {
                        Remark::new(Subject::Blocked, Quota::AtMost(0))
                    });
                    same.iter().for_each(|&unit| sink.clause(&[unit]));
                }
            }
        }
        self.symmetry.emit(sink)?;
        sink.status()
    }

    /// Streams the formula, followed by more clauses over its variables.
    ///
    /// # Errors
    /// The first failure that the sink reports.
    pub fn emit_with(&self, more: &[Vec<Lit>], sink: &mut dyn ClauseSink) -> io::Result<()> {
        self.emit(sink)?;
        more.iter().for_each(|clause| at_least_one(clause, sink));
        sink.status()
    }

    /// Writes the formula as DIMACS CNF.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        self.write_dimacs_with(&[], out)
    }

    /// Writes the formula as DIMACS CNF, followed by more clauses over its variables.
    ///
    /// # Errors
    /// If `out` fails, or the clauses together are past a limit.
    pub fn write_dimacs_with(&self, more: &[Vec<Lit>], out: impl Write) -> io::Result<()> {
        let size = self.size + more.iter().map(|clause| Self::clause_size(clause.len())).sum();
        size.checked().map_err(io::Error::other)?;
        let mut writer = DimacsWriter::new(out);
        self.comments(&mut writer)?;
        writer.annotation =
            self.names().map(|InNotation(notation, puzzle)| (notation, puzzle.clone()));
        writeln!(writer, "p cnf {} {}", size.variables, size.clauses)?;
        self.emit_with(more, &mut writer)?;
        writer.flush()
    }

    /// Writes other clauses as DIMACS CNF, under the header of this formula.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_changed(&self, clauses: &ClauseList, out: impl Write) -> io::Result<()> {
        let mut writer = DimacsWriter::new(out);
        self.comments(&mut writer)?;
        let variables = self.size.variables.max(clauses.variables() as u64);
        writeln!(writer, "p cnf {variables} {}", clauses.len())?;
        clauses.emit(&mut writer)?;
        writer.flush()
    }

    /// What each helper variable stands for. Of someone's own clauses that is not known.
    ///
    /// # Errors
    /// If it would not fit in memory.
    pub fn legend(&self) -> io::Result<Legend<'_>> {
        let mut legend = Legend::new(self.numbering());
        let helpers = self.size.variables - self.numbering().squares() as u64;
        if helpers > 0 && self.list().is_none() {
            ensure_memory(BYTES_PER_HELPER * helpers, "the legend").map_err(io::Error::other)?;
            self.emit(&mut legend)?;
        }
        Ok(legend)
    }

    fn names(&self) -> Option<InNotation<'_>> {
        let puzzle = &self.header.as_ref()?.puzzle;
        Some(InNotation(self.annotation?.for_clauses(puzzle), puzzle))
    }

    fn comments(&self, out: &mut DimacsWriter<impl Write>) -> io::Result<()> {
        if let Some(header) = &self.header {
            header.write("c", out)?;
        }
        let squares = self.numbering().squares();
        if let Some(names) = self.names() {
            self.numbering().write_legend("c", "", names, out)?;
            if self.size.variables > squares as u64 {
                writeln!(out, "c Variables from {} on are helpers.", squares + 1)?;
                let legend = self.legend()?;
                for helper in (squares..self.size.variables as usize).map(Var::from_index) {
                    if let Some(meaning) = legend.describe(helper, &names) {
                        writeln!(out, "c {helper} stands for {meaning}")?;
                    }
                }
            }
        }
        self.projection.write(squares, out)
    }

    fn clause_size(literals: usize) -> Size {
        if literals == 0 { Size::new(1, 2) } else { Size::new(0, 1) }
    }
}
