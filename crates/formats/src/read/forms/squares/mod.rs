//! The squares of the queens: `b4 d5`, one `5,2` a line, `(5,2) (4,4)`, or a table with a header.

use nq_sat_board::Square;
use nq_sat_rules::{Problem, Shape};

use crate::read::lines::{Kind, Record, is_filler};
use crate::read::queens::Queens;
use crate::read::square::{
    algebraic, algebraic_parts, is_file, next_square, not_a_square, run_together,
};
use crate::read::words::{fields, integer, is_separator, words};
use crate::read::{Context, Lines, Notation, ReadError, Result, Source};

mod counted;
mod header;
mod spelled;

use counted::Counted;
pub(in crate::read) use header::Header;
use header::cells;
pub(in crate::read) use spelled::repeats;
use spelled::{Piece, heading, square_words};

/// A line with a serial number holds a board, and so at least this many words.
const FEWEST_NUMBERED: usize = 4;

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
    let text = without_serial(record.text);
    if text.len() < record.text.len() && text.trim_start().starts_with(['(', '[', '{']) {
        let is_pair = |inner: &str| words(inner).map(integer).map(|n| n.is_some()).eq([true; 2]);
        return text.split([')', ']', '}']).next().is_some_and(is_pair);
    }
    let start: Vec<_> = words(text).flat_map(run_together).take(3).collect();
    let is_pair = |text: &str| text.split(',').map(integer).map(|n| n.is_some()).eq([true; 2]);
    match start[..] {
        [first, ..] if algebraic_parts(first).is_some() => true,
        [first, second] => {
            integer(second).is_some()
                && (integer(first).is_some() || first.len() == 1 && is_file(first))
        }
        // `5,2 4,4`, which no list looks like.
        _ => {
            let pieces = text.split([' ', ';', '\t']).filter(|text| !text.is_empty());
            pieces.take(2).map(is_pair).eq([true; 2])
        }
    }
}

/// Cuts the number from `7 b4 d3 a2 c1` or `7 (1,2) (2,4) (3,1) (4,3)`.
fn without_serial(text: &str) -> &str {
    let Some((number, rest)) = text.trim_start().split_once([' ', '\t']) else { return text };
    let mut squares = words(rest).flat_map(run_together);
    let is_spelled = rest.trim_start().starts_with(['(', '[', '{'])
        || squares.clone().next().is_some_and(|word| algebraic_parts(word).is_some());
    let is_serial = number.bytes().all(|byte| byte.is_ascii_digit());
    if is_serial && is_spelled && squares.nth(FEWEST_NUMBERED - 1).is_some() { rest } else { text }
}

#[derive(Default)]
struct Squares {
    header: Option<Header>,
    section: Piece,
    queens: Queens,
    blocked: Vec<Square>,
    pawns: Vec<Square>,
    last_line: usize,
    /// A number alone on its line after whole boards. It is their total if nothing follows.
    total: Option<(usize, i64)>,
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    let lines = source.lines()?;
    if !context.is_named() && !detect(lines) {
        return Ok(Vec::new());
    }
    squares(lines, context)
}

/// Squares below a header, whose empty rows would pass for those of a grid.
pub(in crate::read) fn table(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    let lines = source.lines()?;
    if lines.is_table { squares(lines, context) } else { Ok(Vec::new()) }
}

fn squares(lines: &Lines, context: &mut Context) -> Result<Vec<Problem>> {
    let mut above = lines.records().take_while(|record| !record.is_data());
    let is_explained = |record: Record| {
        Header::of(record.text).is_some()
            || matches!(record.kind, Kind::Size(_))
            || heading(record.text.trim().trim_end_matches(':')).is_some()
    };
    let counted = Counted::find(lines, context);
    let boards = plain_squares(lines, context);
    let Some(counted) = counted else { return boards };
    if above.any(is_explained) {
        return boards;
    }
    match boards {
        Ok(boards) if boards.iter().all(|board| board.conflicts().next().is_none()) => {
            context.note(&counted.note());
            Ok(boards)
        }
        _ => Err(counted.refusal()),
    }
}

fn plain_squares(lines: &Lines, context: &mut Context) -> Result<Vec<Problem>> {
    let mut reader = Squares::default();
    for record in lines.records() {
        let before = reader.queens.len();
        reader.record(record, context)?;
        if record.kind == Kind::Group {
            match reader.queens.len() - before {
                0 if record.label.is_empty()
                    && reader.section == Piece::Queen
                    && record.text.trim().is_empty() =>
                {
                    reader.queens.add_empty_list();
                }
                1 if !lines.closes_list(&record) => {}
                _ => reader.queens.end_list(),
            }
        }
    }
    let boards =
        reader.queens.boards(context.require_shape(1)?, reader.blocked, &reader.pawns, context)?;
    if let Some((line, total)) = reader.total {
        context.note_total(line, total, boards.len())?;
    }
    Ok(boards)
}

impl Squares {
    fn record(&mut self, record: Record, context: &mut Context) -> Result<()> {
        let Record { line, text, .. } = record;
        let at_start = self.queens.len() == 0 && self.blocked.is_empty() && self.pawns.is_empty();
        if std::mem::replace(&mut self.last_line, line) != line {
            self.queens.end_line();
        }
        if (at_start || !record.is_data())
            && let Some(header) = Header::of(text)
        {
            if header.row_name == "y" {
                context.note("reading x as the column, and y as the row from the top");
            }
            self.header = Some(header);
            context.take(text);
            return Ok(());
        }
        let is_row = || self.header.is_some_and(|header| header.cells_of_row(text).is_some());
        match record.kind {
            Kind::Size(n) => context.declare_size(n.into(), line),
            Kind::Unclosed => Err(ReadError::at(line, "a closing bracket is missing")),
            Kind::Comment if is_error_cell(text) => Err(not_a_square(text.trim()).on_line(line)),
            Kind::Prose => self.prose(record, at_start, context),
            _ if !record.is_data() || (is_filler(text) && !is_row()) => {
                self.queens.end_paragraph();
                Ok(())
            }
            _ => match integer(text.trim()) {
                Some(n) if at_start && self.header.is_none() => context.declare_size(n, line),
                Some(total) if self.total.is_none() && self.has_whole_boards(context) => {
                    self.total = Some((line, total));
                    context.take(text);
                    Ok(())
                }
                _ => self.labelled_data(record.label, text, line, context),
            },
        }
    }

    fn has_whole_boards(&self, context: &Context) -> bool {
        let n = context.whole_board();
        self.queens.len() > 0 && self.queens.len().is_multiple_of(n) && self.blocked.is_empty()
    }

    /// A line with words in it: a heading, a title, or damaged data, which must not pass for one.
    fn prose(&mut self, record: Record, at_start: bool, context: &mut Context) -> Result<()> {
        let Record { line, text, .. } = record;
        let (label, rest) = text.split_once([':', '=']).unwrap_or((text, ""));
        match heading(label) {
            Some(piece) if words(rest).next().is_none() => {
                self.section = piece;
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
        let shape = context.shape.unwrap_or(0.into());
        let between_boards = at_start || self.queens.len().is_multiple_of(context.whole_board());
        let in_table =
            self.header.is_some() && cells(text).iter().any(|cell| integer(cell).is_some());
        if in_table || !between_boards || is_damaged_square(text, shape) {
            return self.data(text, line, context);
        }
        self.queens.end_paragraph();
        Ok(())
    }

    /// A label such as `Blocked:` holds for its own line, where a heading holds until the next.
    fn labelled_data(
        &mut self,
        label: &str,
        text: &str,
        line: usize,
        context: &mut Context,
    ) -> Result<()> {
        let section = self.section;
        let piece = if label.is_empty() { None } else { heading(label) };
        let is_word = !label.is_empty() && !label.contains(char::is_numeric);
        if piece.is_none() && is_word && section == Piece::Queen && context.wants_one {
            context.note(&format!(
                "reading the squares after `{label:.40}` as queens; `blocked:` and `pawns:` mark others"
            ));
        }
        self.section = piece.unwrap_or(section);
        let read = self.data(text, line, context);
        self.section = section;
        read
    }

    fn data(&mut self, text: &str, line: usize, context: &mut Context) -> Result<()> {
        if let Some((line, total)) = self.total {
            return Err(not_a_square(&total.to_string()).on_line(line));
        }
        context.take(text);
        let text = if self.header.is_none() { without_serial(text) } else { text };
        let mut words = square_words(text).peekable();
        if words.peek().is_none() {
            return Ok(());
        }
        let (shape, base) = (context.require_shape(line)?, context.base.unwrap_or_default());
        let fail = |error: ReadError| error.on_line(line);
        if let Some(header) = self.header {
            if header.row_name == "rank" {
                context.notation = Notation::Algebraic;
            }
            let (square, piece) = header.read(text, shape, base).map_err(fail)?;
            self.push(square, piece);
            return Ok(());
        }
        if words.peek().is_some_and(|first| integer(first).is_none()) {
            context.notation = Notation::Algebraic;
        }
        while let Some(square) = next_square(&mut words, shape, base) {
            self.push(square.map_err(fail)?, None);
        }
        Ok(())
    }

    fn push(&mut self, square: Square, piece: Option<Piece>) {
        match piece.unwrap_or(self.section) {
            Piece::Queen => self.queens.push(square),
            Piece::Block => self.blocked.push(square),
            Piece::Pawn => self.pawns.push(square),
        }
    }
}

/// Two words as two cells, such as `Zeile;Spalte`.
fn is_unknown_header(text: &str) -> bool {
    let cells = fields(text.trim_matches(is_separator)).unwrap_or_default();
    cells.len() == 2 && cells.iter().all(|cell| cell.chars().all(char::is_alphabetic))
}

/// `b4 dd` or `NaN,2`, but not `8 queens` or `Nauck, 1850`.
fn is_damaged_square(text: &str, shape: Shape) -> bool {
    let is_square = |word: &str| algebraic(word, shape).is_some_and(|square| square.is_ok());
    let is_line = |cell: &&str| {
        integer(cell).is_some_and(|line| (0..=shape.longer_side().into()).contains(&line))
    };
    words(text).next().is_some_and(is_square)
        || fields(text).is_some_and(|cells| cells.iter().any(is_line))
}

/// A spreadsheet's `#REF!` or `#N/A`.
fn is_error_cell(text: &str) -> bool {
    words(text)
        .next()
        .is_some_and(|word| word == "#N/A" || (word.len() > 4 && word.ends_with(['!', '?'])))
}
