//! The squares of the queens: `b4 d5`, one `5,2` a line, `(5,2) (4,4)`, or a table with a header.

use nq_sat_board::{Puzzle, Square};

use crate::read::lines::{Kind, Record, is_filler};
use crate::read::square::{algebraic, algebraic_parts, not_a_square};
use crate::read::words::{fields, integer, is_separator, words};
use crate::read::{Context, Form, Lines, ReadError, Reader, Result};

mod header;
mod spelled;

use header::{Header, cells};
use spelled::{heading, is_file, square};

pub(super) const FORM: Form = Form { name: "squares", reader: Reader::OfLines { detect, read } };

/// How the first million lines end tells a listing from one board, and bounds the memory.
const MOST_LINE_ENDS: usize = 1 << 20;

fn detect(lines: &Lines) -> bool {
    let sample = lines.sample();
    let mut data = sample.iter().filter(|record| !is_filler(record.text)).peekable();
    let declares =
        |record: Record| Header::of(record.text).is_some() || matches!(record.kind, Kind::Size(_));
    let mut above =
        lines.records().take_while(|record| !record.is_data() || is_filler(record.text));
    match data.peek() {
        None => above.any(declares),
        // The first record may be the size, or damaged.
        Some(_) => {
            above.any(|record| Header::of(record.text).is_some()) || data.take(2).any(holds_squares)
        }
    }
}

fn holds_squares(record: &Record) -> bool {
    let start: Vec<_> = words(record.text).take(3).collect();
    let is_pair = |text: &str| text.split(',').map(integer).map(|n| n.is_some()).eq([true; 2]);
    match start[..] {
        [first, ..] if algebraic_parts(first).is_some() => true,
        [first, second] => {
            integer(second).is_some()
                && (integer(first).is_some() || first.len() == 1 && is_file(first))
        }
        // `5,2 4,4`, which no list looks like.
        _ => record
            .text
            .split([' ', ';', '\t'])
            .filter(|text| !text.is_empty())
            .take(2)
            .map(is_pair)
            .eq([true; 2]),
    }
}

#[derive(Default)]
struct Squares {
    header: Option<Header>,
    blocking: bool,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    /// How many queens there were at the end of each line, and at each blank line.
    line_ends: Vec<usize>,
    paragraph_ends: Vec<usize>,
    last_line: usize,
}

fn read(lines: &Lines, context: &mut Context) -> Result<Vec<Puzzle>> {
    let mut reader = Squares::default();
    for record in lines.records() {
        reader.record(record, context)?;
    }
    let n = context.require_size(1)?;
    let Squares { queens, blocked, line_ends, paragraph_ends, .. } = reader;
    // A listing has whole boards on each line, or in each paragraph.
    let whole = |ends: &[usize]| {
        ends.iter().all(|end| end % n as usize == 0) && ends.contains(&(n as usize))
    };
    if blocked.is_empty()
        && queens.len() > n as usize
        && (whole(&line_ends) || whole(&paragraph_ends))
        && n > 1
    {
        return queens
            .chunks(n as usize)
            .map(|board| context.board(n, board.to_vec(), Vec::new()))
            .collect();
    }
    Ok(vec![context.board(n, queens, blocked)?])
}

impl Squares {
    fn record(&mut self, record: Record, context: &mut Context) -> Result<()> {
        let Record { line, text, .. } = record;
        let at_start = self.queens.is_empty() && self.blocked.is_empty();
        if std::mem::replace(&mut self.last_line, line) != line
            && self.line_ends.len() < MOST_LINE_ENDS
        {
            self.line_ends.push(self.queens.len());
        }
        if let Some(header) = (at_start || !record.is_data()).then(|| Header::of(text)).flatten() {
            if header.row_name == "y" {
                context.note("reading x as the column, and y as the row from the top");
            }
            self.header = Some(header);
            return Ok(());
        }
        match record.kind {
            Kind::Size(n) => context.declare_size(n.into(), line),
            Kind::Unclosed => Err(ReadError::at(line, "a closing bracket is missing")),
            Kind::Comment if is_error_cell(text) => Err(not_a_square(text.trim()).on_line(line)),
            Kind::Prose => self.prose(record, at_start, context),
            _ if !record.is_data() || is_filler(text) => {
                self.paragraph_ends.push(self.queens.len());
                Ok(())
            }
            _ => match integer(text.trim()) {
                Some(n) if at_start && self.header.is_none() => context.declare_size(n, line),
                _ => self.labelled_data(record.label, text, line, context),
            },
        }
    }

    /// A line with words in it: a heading, a title, or damaged data, which must not pass for one.
    fn prose(&mut self, record: Record, at_start: bool, context: &mut Context) -> Result<()> {
        let Record { line, text, .. } = record;
        let (label, rest) = text.split_once([':', '=']).unwrap_or((text, ""));
        match heading(label) {
            Some(blocking) if words(rest).next().is_none() => {
                self.blocking = blocking;
                return Ok(());
            }
            Some(_) if integer(rest.trim()).is_none() => {
                return self.labelled_data(label, rest, line, context);
            }
            _ => {}
        }
        if at_start && self.header.is_none() && is_unknown_header(text) {
            let cause = format!(
                "the header `{:.40}` does not say which is the row; name them row and col",
                text.trim()
            );
            return Err(ReadError::at(line, cause));
        }
        let n = context.known_size().unwrap_or(0);
        let between_boards = at_start || self.queens.len().is_multiple_of(n as usize);
        let in_table =
            self.header.is_some() && cells(text).iter().any(|cell| integer(cell).is_some());
        if in_table || !between_boards || is_damaged_square(text, n) {
            return self.data(text, line, context);
        }
        self.paragraph_ends.push(self.queens.len());
        context.note_skipped(line, text);
        Ok(())
    }

    /// A label such as `Blocked:` holds for its own line, where a heading holds until the next.
    fn labelled_data(
        &mut self,
        label: &str,
        text: &str,
        line: usize,
        context: &Context,
    ) -> Result<()> {
        let section = self.blocking;
        self.blocking = if label.is_empty() { section } else { heading(label).unwrap_or(section) };
        let read = self.data(text, line, context);
        self.blocking = section;
        read
    }

    fn data(&mut self, text: &str, line: usize, context: &Context) -> Result<()> {
        let mut words = words(text).filter(|word| !matches!(*word, "and" | "&")).peekable();
        if words.peek().is_none() {
            return Ok(());
        }
        let (n, base) = (context.require_size(line)?, context.base().unwrap_or_default());
        let fail = |error: ReadError| error.on_line(line);
        if let Some(header) = self.header {
            let (square, is_blocked) = header.read(text, n, base).map_err(fail)?;
            self.push(square, is_blocked);
            return Ok(());
        }
        while let Some(word) = words.next() {
            let square = algebraic(word.trim_end_matches('.'), n)
                .unwrap_or_else(|| square(word, words.next().unwrap_or_default(), n, base));
            self.push(square.map_err(fail)?, false);
        }
        Ok(())
    }

    fn push(&mut self, square: Square, is_blocked: bool) {
        if self.blocking || is_blocked { &mut self.blocked } else { &mut self.queens }.push(square);
    }
}

/// Two words as two cells, such as `Zeile;Spalte`.
fn is_unknown_header(text: &str) -> bool {
    let cells = fields(text.trim_matches(is_separator)).unwrap_or_default();
    cells.len() == 2 && cells.iter().all(|cell| cell.chars().all(char::is_alphabetic))
}

/// `b4 dd` or `NaN,2`, but not `8 queens` or `Nauck, 1850`.
fn is_damaged_square(text: &str, n: u32) -> bool {
    let is_square = |word: &str| algebraic(word, n).is_some_and(|square| square.is_ok());
    let is_line = |cell: &&str| integer(cell).is_some_and(|line| (0..=n.into()).contains(&line));
    words(text).next().is_some_and(is_square)
        || fields(text).is_some_and(|cells| cells.iter().any(is_line))
}

/// A spreadsheet's `#REF!` or `#N/A`.
fn is_error_cell(text: &str) -> bool {
    words(text)
        .next()
        .is_some_and(|word| word == "#N/A" || (word.len() > 4 && word.ends_with(['!', '?'])))
}
