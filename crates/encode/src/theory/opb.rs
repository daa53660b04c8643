//! OPB, the format of the pseudo-Boolean competition. Its only relations are `>=` and `=`.

use std::io::{self, BufWriter, Write};

use super::Theory;
use crate::statement::Statement;

impl Theory {
    /// Writes the constraints as OPB.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_opb(&self, out: impl Write) -> io::Result<()> {
        let (mut out, squares) = (BufWriter::new(out), self.statements.numbering.squares());
        let sums: usize = self.statements.all.iter().map(|each| sums(each).count()).sum();
        // Solvers refuse a file without a variable or a constraint.
        let is_bare = squares == 0 || sums == 0;
        let (variables, constraints) = (squares.max(1), sums + usize::from(is_bare));
        writeln!(out, "* #variable= {variables} #constraint= {constraints}")?;
        self.write_header("*", &mut out)?;
        if self.header.puzzle.queens().is_none() {
            write!(out, "min:")?;
            (1..=variables).try_for_each(|variable| write!(out, " +1 x{variable}"))?;
            writeln!(out, " ;")?;
        }
        if is_bare {
            writeln!(out, "-1 x1 >= 0 ;")?;
        }
        self.write_each("*", &mut out, write)?;
        out.flush()
    }
}

/// The sign of the terms, the relation and the bound of each line that a statement takes.
fn sums(statement: &Statement) -> impl Iterator<Item = (char, &'static str, i64)> {
    let (least, most, all) =
        (statement.least as i64, statement.most as i64, statement.literals.len() as i64);
    let is_exact = least == most;
    let lower = (least > 0 || is_exact).then_some(('+', if is_exact { "=" } else { ">=" }, least));
    lower.into_iter().chain((most < all && !is_exact).then_some(('-', ">=", -most)))
}

fn write(statement: &Statement, out: &mut dyn Write) -> io::Result<()> {
    // A sum must have a term, and some solvers keep a bound in 32 bits.
    if statement.least > statement.literals.len() {
        return writeln!(out, "+1 x1 >= 2 ;");
    }
    sums(statement).try_for_each(|(sign, relation, bound)| {
        statement.literals.iter().try_for_each(|queen| write!(out, "{sign}1 x{queen} "))?;
        writeln!(out, "{relation} {bound} ;")
    })
}
