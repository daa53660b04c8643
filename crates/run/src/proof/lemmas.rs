//! Where an engine's lemmas go, in either format.

use std::io::{self, Write};

use nq_sat_board::{Stop, ensure_memory};
use nq_sat_encode::{ClauseSink, DimacsWriter, Formula, Lit};

use super::lrat::Lrat;
use crate::{ProofFormat, Result, Settings};

/// Four lists and a reason; two arrows, with room for a vector that doubles.
const BYTES_PER_VARIABLE: u64 = 250;
const BYTES_PER_CLAUSE: u64 = 64;

pub(super) enum Lemmas<'a> {
    Drat(DimacsWriter<&'a mut dyn Write>, &'a Stop),
    Lrat(Box<Lrat<'a>>),
}

/// The LRAT writer for a formula, with more clauses after it.
pub(super) fn lrat<'a>(
    formula: &Formula,
    more: &[Vec<Lit>],
    out: &'a mut dyn Write,
    stop: &'a Stop,
) -> Result<Lrat<'a>> {
    let size = formula.size();
    let bytes = BYTES_PER_VARIABLE * size.variables + BYTES_PER_CLAUSE * size.clauses;
    ensure_memory(bytes, "the formula for an LRAT proof")?;
    let mut lrat = Lrat::new(out, stop);
    formula.emit_with(more, &mut lrat)?;
    Ok(lrat)
}

impl<'a> Lemmas<'a> {
    pub(super) fn new(
        formula: &Formula,
        out: &'a mut dyn Write,
        settings: &'a Settings,
    ) -> Result<Self> {
        Ok(match settings.proof_format.unwrap_or_default() {
            ProofFormat::Drat => Self::Drat(DimacsWriter::new(out), &settings.stop),
            ProofFormat::Lrat => Self::Lrat(lrat(formula, &[], out, &settings.stop)?.into()),
        })
    }

    pub(super) fn take(&mut self, clause: &[Lit], is_deletion: bool) -> io::Result<()> {
        match self {
            Self::Drat(writer, stop) => {
                stop.check().map_err(io::Error::other)?;
                if is_deletion {
                    writer.write_all(b"d ")?;
                }
                writer.clause(clause);
                writer.status()
            }
            Self::Lrat(lrat) if is_deletion => lrat.delete(clause),
            Self::Lrat(lrat) => lrat.status().and_then(|()| lrat.add(clause)),
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        match self {
            Self::Drat(mut writer, _) => writer.flush(),
            Self::Lrat(lrat) => lrat.finish(),
        }
    }
}

/// Takes varisat's DRAT, which is the one form in which it hands out its lemmas without a second checker.
pub(super) struct FromDrat<'a> {
    pub(super) lrat: Lrat<'a>,
    /// What there is of the next line.
    pub(super) text: Vec<u8>,
}

impl Write for FromDrat<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.extend(bytes);
        let whole = self.text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        for line in String::from_utf8_lossy(&self.text[..whole]).lines() {
            let numbers = line.split(' ').filter_map(|word| word.parse().ok());
            let clause = Vec::from_iter(numbers.filter(|&it| it != 0).map(Lit::from_dimacs));
            if line.starts_with('d') {
                self.lrat.delete(&clause)?
            } else {
                self.lrat.add(&clause)?
            }
        }
        self.text.drain(..whole);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
