//! The DIMACS that both CaDiCaL and Kissat parse, which is far less than people write.

use std::io::{self, Read};

use super::cnf::CnfError;

/// Passes the bytes of a file on, and looks for the first place where either solver would refuse them.
#[derive(Debug)]
pub(crate) struct Strict<R> {
    input: R,
    /// What has been read of the current line.
    line: Vec<u8>,
    parser: Parser,
}

#[derive(Debug, Default)]
struct Parser {
    lines: usize,
    /// The variables and the clauses of the `p` line, and its number.
    promised: Option<(u64, u64, usize)>,
    clauses: u64,
    /// The line on which the clause begins that is not yet closed.
    open: Option<usize>,
    fault: Option<CnfError>,
}

impl<R: Read> Strict<R> {
    /// Starts at the top of a file.
    pub(crate) fn new(input: R) -> Self {
        Self { input, line: Vec::new(), parser: Parser::default() }
    }

    /// The first fault, once the file has been read to its end.
    pub(crate) fn fault(mut self) -> Option<CnfError> {
        if !self.line.is_empty() {
            self.parser.take(&self.line);
        }
        self.parser.end()
    }
}

impl<R: Read> Read for Strict<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        for part in buffer[..length].split_inclusive(|&byte| byte == b'\n') {
            self.line.try_reserve(part.len())?;
            self.line.extend_from_slice(part);
            if part.ends_with(b"\n") {
                self.parser.take(&self.line);
                self.line.clear();
            }
        }
        Ok(length)
    }
}

impl Parser {
    /// Takes a line with its end, if it has one.
    fn take(&mut self, line: &[u8]) {
        self.lines += 1;
        if self.fault.is_some() {
            return;
        }
        let taken = match self.promised {
            None => self.preamble(line),
            Some((variables, clauses, _)) => self.literals(line, variables, clauses),
        };
        self.fault = taken.err().map(|cause| CnfError::new(self.lines, cause));
    }

    fn preamble(&mut self, line: &[u8]) -> Result<(), String> {
        let whole = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"));
        let text = whole.unwrap_or(line);
        match text.first() {
            None => return Ok(()),
            Some(b'c' | b'p' | b'\r') if text.contains(&b'\r') => return Err(BARE_RETURN.into()),
            Some(b'c') => return Ok(()),
            Some(b'p') => {}
            Some(b' ' | b'\t') => {
                return Err("Kissat allows no indent on the `p` line or above it".into());
            }
            Some(b'-' | b'0'..=b'9') => {
                return Err("a clause stands before any `p cnf` line".into());
            }
            Some(_) => return Err(unexpected(text)),
        }
        let words: Vec<_> = text.split(is_space).filter(|it| !it.is_empty()).take(5).collect();
        let counts = match words[..] {
            [b"p", b"cnf", variables, clauses] => number(variables).zip(number(clauses)),
            _ => None,
        };
        let Some((variables, clauses)) = counts.filter(|_| whole.is_some()) else {
            return Err("the line must be `p cnf VARIABLES CLAUSES`, and end there".into());
        };
        let mut pairs = text.trim_ascii_end().windows(2);
        if pairs.any(|pair| !is_space(&pair[0]) && pair[1] == b'\t') {
            return Err("Kissat needs spaces between the words of the `p` line, not tabs".into());
        }
        self.promised = Some((variables, clauses, self.lines));
        Ok(())
    }

    fn literals(&mut self, line: &[u8], variables: u64, clauses: u64) -> Result<(), String> {
        let mut rest = without_space(line.strip_suffix(b"\r\n").unwrap_or(line));
        let has_end = line.ends_with(b"\n");
        while !rest.is_empty() && rest[0] != b'c' {
            let digits = rest.strip_prefix(b"-").unwrap_or(rest);
            let (digits, after) =
                digits.split_at(digits.iter().take_while(|it| it.is_ascii_digit()).count());
            match after {
                [b'\r', ..] => return Err(BARE_RETURN.into()),
                _ if digits.is_empty() || rest.starts_with(b"-0") => return Err(unexpected(rest)),
                [] | [b' ' | b'\t' | b'\n', ..] => {}
                [b'c', ..] if has_end => {}
                _ => return Err(unexpected(rest)),
            }
            match number(digits) {
                Some(0) if self.clauses == clauses => {
                    return Err(format!(
                        "there are more clauses than the {clauses} of the `p` line"
                    ));
                }
                Some(0) => (self.clauses, self.open) = (self.clauses + 1, None),
                Some(variable) if variable <= variables => {
                    self.open.get_or_insert(self.lines);
                }
                _ => return Err(format!("a variable is above the {variables} of the `p` line")),
            }
            rest = without_space(after);
        }
        Ok(())
    }

    fn end(self) -> Option<CnfError> {
        let (line, cause) = match (self.promised, self.open) {
            _ if self.fault.is_some() => return self.fault,
            (None, _) => (self.lines.max(1), "there is no `p cnf` line".into()),
            (_, Some(line)) => (line, "the last clause has no closing 0".into()),
            (Some((_, clauses, line)), _) if self.clauses < clauses => (
                line,
                format!("the `p` line says {clauses} clauses, but there are {}", self.clauses),
            ),
            _ => return None,
        };
        Some(CnfError::new(line, cause))
    }
}

const BARE_RETURN: &str = "a line ends with CR and no LF";

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

fn without_space(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| is_space(byte)).count()..]
}

fn number(digits: &[u8]) -> Option<u64> {
    let add = |number: u64, digit: &u8| {
        let number = 10 * number + u64::from(char::from(*digit).to_digit(10)?);
        (number <= i32::MAX as u64).then_some(number)
    };
    digits.iter().try_fold(0, add)
}

fn unexpected(text: &[u8]) -> String {
    let word = text.split(is_space).next().unwrap_or_default();
    match word {
        [0xef, 0xbb, 0xbf, ..] => "it starts with a byte-order mark".into(),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "it is saved as UTF-16".into(),
        [b'#' | b'%' | b'C', ..] => {
            format!("`{}` does not start a comment; a small c does", char::from(word[0]))
        }
        _ => format!("`{:.30}` is not a literal", word.escape_ascii().to_string()),
    }
}
