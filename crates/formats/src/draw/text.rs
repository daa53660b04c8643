//! The buffer that formats draw into.

use std::io::{self, Write};

/// Text on its way out. A board is one write unless it is huge, so a stop never cuts one in half.
pub(super) struct Text<'a> {
    pub(super) bytes: &'a mut Vec<u8>,
    pub(super) out: &'a mut dyn Write,
}

impl Text<'_> {
    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub(super) fn number(&mut self, number: u32) {
        let digit = |value: u32| b'0' + value as u8;
        match number {
            // Listings are mostly these, and a branch on their length would be a coin toss.
            0..100 => {
                let long = usize::from(number >= 10);
                let digits = [digit(number / 10), digit(number % 10), 0];
                self.bytes.extend_from_slice(&[digits[1 - long], digits[2 - long]]);
                self.bytes.truncate(self.bytes.len() - 1 + long);
            }
            _ => self.push(itoa::Buffer::new().format(number)),
        }
    }

    /// Called between rows, to keep the memory bounded.
    #[inline]
    pub(super) fn spill(&mut self) -> io::Result<()> {
        if self.bytes.len() < 1 << 20 { Ok(()) } else { self.finish() }
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        let result = self.out.write_all(self.bytes);
        self.bytes.clear();
        result
    }
}
