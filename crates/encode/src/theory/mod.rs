//! Languages that count by themselves, and so take the constraints as they are.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, System};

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
    annotate: bool,
}

impl Theory {
    /// The constraints of a puzzle. Of the options, only `compact` and `annotate` apply. A domination may
    /// lack its number of queens only for OPB, which then has the fewest as its objective.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn new(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, CannotEncode> {
        puzzle.rules().check_size(puzzle.shape())?;
        System::check_memory(puzzle).map_err(TooLarge::from)?;
        let statements = Statements::new(puzzle, options.compact);
        let header = Header { puzzle: puzzle.clone(), compact: options.compact, clauses: None };
        Ok(Self { statements, header, annotate: options.annotate })
    }

    fn write_header(&self, comment: &str, out: &mut dyn Write) -> io::Result<()> {
        self.header.write(comment, out)?;
        if self.annotate {
            self.statements.numbering.write_legend(comment, "x", out)?;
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
            if self.annotate {
                writeln!(out, "{comment} {}", self.statements.in_words(statement))?;
            }
            write(statement, out)
        })
    }
}
