//! SMT-LIB 2, in linear integer arithmetic, which every solver has.

use std::io::{self, BufWriter, Write};

use super::Theory;
use crate::statement::Statement;

impl Theory {
    /// Writes a script that decides the constraints and prints a model.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_smt2(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        self.write_header(";", &mut out)?;
        writeln!(out, "(set-option :produce-models true)\n(set-logic QF_LIA)")?;
        writeln!(out, "(define-fun n ((queen Bool)) Int (ite queen 1 0))")?;
        // Without a variable, a model would look like none.
        for variable in 1..=self.statements.numbering.squares().max(1) {
            writeln!(out, "(declare-const x{variable} Bool)")?;
        }
        self.write_each(";", &mut out, write)?;
        writeln!(out, "(check-sat)\n(get-model)")?;
        out.flush()
    }
}

fn write(statement: &Statement, out: &mut dyn Write) -> io::Result<()> {
    let &Statement { ref literals, least, most, .. } = statement;
    let mut assert = |start: &str, [before, after]: [&str; 2], end: &str| {
        write!(out, "(assert {start}")?;
        literals.iter().try_for_each(|queen| write!(out, " {before}x{queen}{after}"))?;
        writeln!(out, "{end})")
    };
    let (bare, counted) = (["", ""], ["(n ", ")"]);
    // `or`, `and` and `+` take two arguments at least.
    let neutral = |value| if literals.len() < 2 { value } else { "" };
    match least {
        0 => {}
        _ if least > literals.len() => return writeln!(out, "(assert false)"),
        _ if least == literals.len() => assert(&format!("(and{}", neutral(" true")), bare, ")")?,
        1 => assert("(or", bare, ")")?,
        _ => assert("(>= (+", counted, &format!(") {least})"))?,
    }
    match most {
        _ if most == literals.len() => Ok(()),
        0 => assert(&format!("(not (or{}", neutral(" false")), bare, "))"),
        1 if literals.len() == 2 => assert("(not (and", bare, "))"),
        _ => assert("(<= (+", counted, &format!(") {most})")),
    }
}
