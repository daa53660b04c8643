//! Tokens for the forms that are small programs.

use super::error::{ReadError, Result};
use super::words::{integer, line_of};

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner of `rest`, which is the end of `text`.
    pub(super) fn new(text: &str, rest: &'a str) -> Self {
        Self::from_line(rest, line_of(text, rest))
    }

    pub(super) fn from_line(rest: &'a str, line: usize) -> Self {
        let mut scanner = Self { rest, line };
        scanner.skip(0);
        scanner
    }

    /// The text from the next token on.
    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// The line of the next token.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes so many bytes, and then all spaces and comments.
    pub(super) fn skip(&mut self, mut bytes: usize) {
        loop {
            let rest = self.rest[bytes..].trim_ascii_start();
            let passed = &self.rest[..self.rest.len() - rest.len()];
            if !rest.is_empty() {
                self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
            }
            self.rest = rest;
            bytes = match rest.as_bytes() {
                [b'%' | b'$' | b'`', ..] | [b'/', b'/', ..] | [b'#', b' ', ..] => {
                    rest.find('\n').unwrap_or(rest.len())
                }
                _ => return,
            };
        }
    }

    /// The next word or number, or else the next character.
    pub(super) fn peek(&self) -> &'a str {
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        let is_part = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        if !self.rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '#' || c == '-') {
            return &self.rest[..first];
        }
        &self.rest[..1 + self.rest.bytes().skip(1).take_while(|&byte| is_part(byte)).count()]
    }

    pub(super) fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.skip(token.len());
        token
    }

    /// Takes the word, in either case, or the punctuation, if it comes next.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let found = if token.ends_with(char::is_alphabetic) {
            self.peek().eq_ignore_ascii_case(token)
        } else {
            self.rest.starts_with(token)
        };
        if found {
            self.skip(token.len());
        }
        found
    }

    pub(super) fn skip_any(&mut self, signs: [char; 8]) {
        while self.rest.starts_with(signs) {
            self.skip(1);
        }
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    pub(super) fn number(&mut self) -> Result<i64> {
        let number = integer(self.peek()).ok_or_else(|| self.unexpected("a number"))?;
        self.take();
        Ok(number)
    }

    pub(super) fn unexpected(&self, wanted: &str) -> ReadError {
        match self.peek() {
            "" => ReadError::at(self.line, format!("expected {wanted}, but the file ends")),
            found => ReadError::at(self.line, format!("expected {wanted}, found `{found:.30}`")),
        }
    }
}
