//! Languages that count by themselves, and so take the constraints as they are.

use std::io::{self, Write};

use nq_sat_board::{InNotation, Notation, Puzzle, System};

use crate::header::Header;
use crate::statement::{Statement, Statements};
use crate::{CannotEncode, EncodeOptions, TooLarge};

mod opb;
mod smt2;

/// The constraints of a puzzle over numbered squares, to be written as OPB or SMT-LIB. Variable v
/// of the DIMACS numbering is `xv`, and there are no helpers.
#[derive(Clone, Debug)]
pub struct Theory {
    statements: Statements,
    header: Header,
    /// How comments name squares, if there are any.
    annotation: Option<Notation>,
}

impl Theory {
    /// The constraints of a puzzle. Of the options, only `compact`, `annotate` and `notation` apply. A domination may
    /// lack its number of queens only for OPB, which then has the fewest as its objective.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn new(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, CannotEncode> {
        puzzle.rules().check_size(puzzle.shape())?;
        System::check_memory(puzzle).map_err(TooLarge::from)?;
        let statements = Statements::new(puzzle, options.compact);
        let header = Header { puzzle: puzzle.clone(), compact: options.compact, clauses: None };
        let annotation = options.annotate.then(|| options.notation.for_clauses(puzzle));
        Ok(Self { statements, header, annotation })
    }

    fn names(&self) -> Option<InNotation<'_>> {
        Some(InNotation(self.annotation?, &self.header.puzzle))
    }

    fn write_header(&self, comment: &str, out: &mut dyn Write) -> io::Result<()> {
        self.header.write(comment, out)?;
        if let Some(names) = self.names() {
            self.statements.numbering.write_legend(comment, "x", names, out)?;
        }
        Ok(())
    }

    fn write_each(
        &self,
        comment: &str,
        out: &mut dyn Write,
        write: impl Fn(&Statement, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.statements.all.iter().try_for_each(|statement| {
            if let Some(names) = self.names() {
                writeln!(out, "{comment} {}", statement.remark().describe(&names))?;
            }
            write(statement, out)
        })
    }
}
