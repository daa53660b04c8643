//! Clauses as DIMACS text.

use std::io::{self, Write};

use nq_sat_board::{InNotation, Notation, Puzzle};

use crate::{ClauseSink, Lit, Remark};

const BUFFER: usize = 1 << 16;

/// A sign, nine digits and a space, with room for the wide store that writes them.
const LITERAL: usize = 16;

/// A sink that writes one clause a line. Other lines go in through [`Write`], and
/// [`Write::flush`] must end the work.
#[derive(Debug)]
pub struct DimacsWriter<W> {
    out: W,
    buffer: Box<[u8]>,
    used: usize,
    variables: usize,
    error: Option<io::Error>,
    /// The names for the comments of an annotated formula.
    pub(crate) annotation: Option<(Notation, Puzzle)>,
}

impl<W: Write> DimacsWriter<W> {
    /// A writer with no variables yet. It has its own buffer.
    pub fn new(out: W) -> Self {
        let buffer = vec![0; BUFFER + 2 * LITERAL].into();
        Self { out, buffer, used: 0, variables: 0, error: None, annotation: None }
    }

    /// Writes a number and a space.
    #[inline]
    pub(crate) fn number(&mut self, negative: bool, value: u32) {
        if self.used >= BUFFER {
            self.drain();
        }
        let room = &mut self.buffer[self.used..][..LITERAL];
        room[0] = b'-';
        let mut length = usize::from(negative);
        if value < 100_000_000 {
            let digits = eight_digits(value);
            let zeros = (digits.trailing_zeros() / 8).min(7);
            let text = (digits | 0x3030_3030_3030_3030) >> (8 * zeros);
            room[length..length + 8].copy_from_slice(&text.to_le_bytes());
            length += 8 - zeros as usize;
        } else {
            let mut text = itoa::Buffer::new();
            let text = text.format(value).as_bytes();
            room[length..length + text.len()].copy_from_slice(text);
            length += text.len();
        }
        room[length] = b' ';
        self.used += length + 1;
    }

    #[cold]
    fn drain(&mut self) {
        if self.error.is_none() {
            self.error = self.out.write_all(&self.buffer[..self.used]).err();
        }
        self.used = 0;
    }
}

/// The decimal digits of a number below 10⁸, one a byte, the leading one lowest. Formatting is
/// most of the time of `encode`, and this has none of the branches of a general routine.
#[inline]
fn eight_digits(value: u32) -> u64 {
    let fours = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let high = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = high | (fours - 100 * high) << 16;
    let high = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    high | (twos - 10 * high) << 8
}

impl<W: Write> ClauseSink for DimacsWriter<W> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::from_index(self.variables - 1, true)
    }

    fn clause(&mut self, literals: &[Lit]) {
        if self.used >= BUFFER {
            self.drain();
        }
        for literal in literals {
            self.number(literal.is_negative(), literal.index() as u32 + 1);
        }
        self.buffer[self.used..][..2].copy_from_slice(b"0\n");
        self.used += 2;
    }

    fn remark(&mut self, text: &str) {
        if self.annotation.is_some()
            && let Err(error) = writeln!(self, "c {text}")
        {
            self.error = Some(error);
        }
    }

    fn rule(&mut self, rule: Remark) {
        if let Some((notation, puzzle)) = &self.annotation {
            self.remark(&rule.describe(&InNotation(*notation, puzzle)));
        }
    }

    fn status(&mut self) -> io::Result<()> {
        // Text was lost, so the writer stays failed after its error has been handed out.
        match self.error.as_mut() {
            Some(error) => Err(std::mem::replace(error, error.kind().into())),
            None => Ok(()),
        }
    }
}

impl<W: Write> Write for DimacsWriter<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if self.used >= BUFFER {
            self.drain();
        }
        self.status()?;
        let length = text.len().min(BUFFER - self.used);
        self.buffer[self.used..][..length].copy_from_slice(&text[..length]);
        self.used += length;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain();
        self.status()?;
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_library() {
        let edges = (0..10).flat_map(|power| [10u32.pow(power) - 1, 10u32.pow(power)]);
        let values = (0..20_000).chain((0..1 << 28).step_by(9_973)).chain(edges);
        let (mut text, mut expected) = (Vec::new(), String::new());
        let mut writer = DimacsWriter::new(&mut text);
        for value in values {
            writer.number(value % 2 == 1, value);
            expected += &format!("{}{value} ", if value % 2 == 1 { "-" } else { "" });
        }
        writer.flush().unwrap();
        assert!(text == expected.as_bytes());
    }
}
