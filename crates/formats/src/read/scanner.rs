//! Tokens for the forms that are small programs, or what a program printed.

use super::lines::is_title_of_marks;
use super::source::line_of;
use super::words::integer;
use super::{ReadError, Result};

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// Whether a `*%` may still come. A block comment that is never closed ends with its line.
    may_close: bool,
}

impl<'a> Scanner<'a> {
    /// A scanner of `rest`, which is the end of `text`.
    pub(super) fn new(text: &str, rest: &'a str) -> Self {
        Self::from_line(rest, line_of(text, rest))
    }

    pub(super) fn from_line(rest: &'a str, line: usize) -> Self {
        let mut scanner = Self { rest, line, may_close: true };
        scanner.skip(0);
        scanner
    }

    /// Runs a parser, and takes back what it took if it fails.
    pub(super) fn try_to<T, E>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let before = self.clone();
        parse(self).inspect_err(|_| *self = Self { may_close: self.may_close, ..before })
    }

    pub(super) fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.try_to(|scanner| parse(scanner).ok_or(())).ok()
    }

    /// Runs a parser, and takes back what it took unless it says yes.
    pub(super) fn skip_if(&mut self, parse: impl FnOnce(&mut Self) -> bool) {
        self.attempt(|scanner| if parse(scanner) { Some(()) } else { None });
    }

    /// The text from the next token on.
    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    pub(super) fn rest_of_line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    pub(super) fn skip_line(&mut self) {
        self.skip(self.rest_of_line().len());
    }

    /// The line of the next token.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes so many bytes, and then all spaces and comments.
    fn skip(&mut self, mut bytes: usize) {
        loop {
            let rest = self.rest[bytes..].trim_ascii_start();
            let passed = &self.rest[..self.rest.len() - rest.len()];
            if !rest.is_empty() {
                self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
            }
            self.rest = rest;
            bytes = match rest.as_bytes() {
                [b'%', b'*', ..] if self.may_close => {
                    let end = rest.find("*%");
                    self.may_close = end.is_some();
                    end.map_or(0, |end| end + 2)
                }
                [b'%' | b'$' | b'`', ..] | [b'/', b'/', ..] | [b'#', b' ', ..] => {
                    rest.find('\n').unwrap_or(rest.len())
                }
                [b'p' | b'P', ..] if passed.contains('\n') && self.is_at_title() => {
                    self.rest_of_line().len()
                }
                _ => return,
            };
        }
    }

    fn is_at_title(&self) -> bool {
        is_title_of_marks(self.rest_of_line())
            && !self.rest_of_line().contains(['=', ':', '(', '['])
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
