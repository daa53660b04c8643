//! The squares of the queens: `b4 d5`, one `5,2` a line, `(5,2) (4,4)`, or a table with a header.
//!
//! Bare squares do not say what stands on them, so all words before them must be known.

use nq_sat_board::Square;
use nq_sat_board::{Notation, Puzzle};

use crate::read::context::Context;
use crate::read::error::{ReadError, Result};
use crate::read::lines::{Kind, Lines, Record};
use crate::read::prose::{CLOSING, OPENING, is_filler};
use crate::read::queens::{End, Queens};
use crate::read::source::Source;
use crate::read::square::{algebraic_parts, is_file, next_square, square_words};
use crate::read::table::Header;
use crate::read::terms::{Piece, is_among, is_plain_but, piece, tokens};
use crate::read::words::{fields, integer, words};

fn holds_squares(record: &Record) -> bool {
    let text = without_serial(record.text);
    let is_pair = |text: &str| words(text).map(|word| integer(word).is_some()).eq([true; 2]);
    match square_words(text).take(3).collect::<Vec<_>>()[..] {
        [first, ..] if algebraic_parts(first).is_some() => true,
        [first, second] => {
            integer(second).is_some()
                && (integer(first).is_some() || first.len() == 1 && is_file(first))
        }
        // `5,2 4,4`, which no list looks like.
        _ if text.contains(OPENING) => text.split(CLOSING).next().is_some_and(is_pair),
        _ => text
            .split([' ', ';', '\t'])
            .filter(|it| !it.is_empty())
            .take(2)
            .map(is_pair)
            .eq([true; 2]),
    }
}

/// Cuts the number from `7 b4 d3 a2 c1` or `7 (1,2) (2,4) (3,1) (4,3)`.
fn without_serial(text: &str) -> &str {
    let Some((number, rest)) = text.trim_start().split_once([' ', '\t']) else { return text };
    let is_spelled = rest.trim_start().starts_with(OPENING)
        || square_words(rest).next().is_some_and(|word| algebraic_parts(word).is_some());
    let is_board = is_spelled && square_words(rest).nth(3).is_some();
    if is_board && number.parse::<u64>().is_ok() { rest } else { text }
}

#[derive(Default)]
struct Squares<'a> {
    header: Option<Header>,
    /// The rows of the table so far.
    rows: usize,
    section: Piece,
    label: (&'a str, Option<Piece>),
    queens: Queens,
    blocked: Vec<Square>,
    pawns: Vec<Square>,
    /// Unknown words since the last label or header, and the first that had squares after them.
    stranger: Option<(usize, &'a str)>,
    doubt: Option<(usize, &'a str)>,
    /// Whether a line with a label has ended in a comma, and so may go on in the next.
    is_open: bool,
}

/// Squares below a header, whose empty rows would pass for those of a grid.
pub(in crate::read) fn table(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let lines = source.lines()?;
    let has_rows = |header: &Header| {
        let is_row = |record: &Record| header.cells_of_row(record.text).is_some();
        lines.sample().iter().any(is_row) || lines.data().all(|record| is_filler(record.text))
    };
    context.is_named = lines.header.as_ref().is_some_and(has_rows);
    if context.is_named { read(source, context) } else { Ok(Vec::new()) }
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Puzzle>> {
    let lines = source.lines()?;
    let data = lines.data().filter(|record| !is_filler(record.text));
    // The first record may be the size, or damaged.
    if !context.is_named && !data.take(2).any(|record| holds_squares(&record)) {
        return Ok(Vec::new());
    }
    refuse_contest(lines, context)?;
    let (mut reader, mut last_line) = (Squares::default(), 0);
    for record in lines.records() {
        if std::mem::replace(&mut last_line, record.line) != record.line {
            reader.queens.end(End::Line);
        }
        let before = reader.queens.squares.len();
        reader.record(record, context).map_err(|error| error.on_line(record.line))?;
        let are_queens = record.label.is_empty() && reader.section == Piece::Queen;
        // `queens:` may stand before several lists of one puzzle.
        let may_end =
            record.kind == Kind::Group && (reader.label.1.is_none() || !context.is_puzzle);
        if record.kind == Kind::Group && are_queens && record.text.trim().is_empty() {
            reader.queens.lists.push(before);
        } else if may_end
            && (reader.queens.squares.len() != before + 1 || lines.closes_list(&record))
        {
            reader.queens.end(End::List);
        }
    }
    let Squares { queens, blocked, pawns, doubt, stranger, header, .. } = reader;
    let shape = context.require_shape(1)?;
    let boards = queens.boards(shape, blocked, &pawns, context).map_err(|it| it.on_line(last_line));
    let is_answer = |board: &Puzzle| context.is_answer(shape, board.givens().len());
    match doubt.or(stranger.filter(|_| context.is_puzzle && header.is_none())) {
        Some((line, text)) if !boards.as_ref().is_ok_and(|it| it.iter().all(is_answer)) => {
            let advice = "write `queens:`, `blocked:`, or a header with row and col, or put # before a title";
            let cause = format!("`{text:.40}` does not say what stands on the squares; {advice}");
            Err(ReadError::at(line, cause))
        }
        _ => boards,
    }
}

/// In a contest's input, `8 2` is the size and the number of squares, which may be queens or holes.
fn refuse_contest(lines: &Lines, context: &Context) -> Result<()> {
    let mut records = lines.records().filter(|it| it.kind != Kind::Blank && !is_filler(it.text));
    let Some(first) = records.next().filter(|it| it.label.is_empty()) else { return Ok(()) };
    let numbers = Vec::from_iter(first.text.split_whitespace().take(3).map(str::parse::<usize>));
    let [Ok(size), Ok(count)] = numbers[..] else { return Ok(()) };
    let halves = records.clone().flat_map(|record| square_words(record.text));
    let squares =
        halves.map(|word| 1 + usize::from(algebraic_parts(word).is_some())).sum::<usize>() / 2;
    let next = records.clone().nth(count).and_then(|record| integer(words(record.text).next()?));
    // More cases may follow, and a closing `0 0`.
    let adds_up = [squares, records.count()].contains(&count)
        || (context.is_puzzle && [Some(0), Some(size as i64)].contains(&next));
    let is_board = context.shape.is_some_and(|shape| context.is_answer(shape, squares + 1));
    let is_size = context.known_size().is_none_or(|n| n as usize == size);
    if first.kind == Kind::Data && is_size && adds_up && !is_board {
        let cause = format!(
            "`{size} {count}` may be a square, or a header with the size and the number of squares; write \
             `{size},{count}`, or `n = {size}` in its place and `blocked:` above squares that take no queen"
        );
        return Err(ReadError::at(first.line, cause));
    }
    Ok(())
}

impl<'a> Squares<'a> {
    fn record(&mut self, record: Record<'a>, context: &mut Context) -> Result<()> {
        let Record { line, text, label, .. } = record;
        let at_start =
            self.queens.squares.is_empty() && self.blocked.is_empty() && self.pawns.is_empty();
        if let Some(header) = (at_start || !record.is_data()).then(|| Header::of(text)).flatten() {
            header.check()?;
            if header.row_name == "y" {
                context.note("reading x as the column, and y as the row from the top");
            } else if header.row_name == "rank" {
                context.notation = Notation::Algebraic;
            }
            // A table may have a title, unless that speaks of its squares.
            self.stranger
                .take_if(|it| !tokens(it.1).iter().any(|it| is_among("square cell not", it)));
            (self.header, self.rows) = (Some(header), 0);
            self.queens.end(End::List);
            context.take(text);
            return Ok(());
        }
        let is_row = self.header.as_ref().is_some_and(|header| header.cells_of_row(text).is_some());
        let has_number =
            || fields(text).is_some_and(|cells| cells.iter().any(|it| integer(it).is_some()));
        // A spreadsheet's `#REF!`, or a heading in Markdown.
        let is_error = words(text)
            .next()
            .is_some_and(|it| it == "#N/A" || it.len() > 4 && it.ends_with(['!', '?']));
        match record.kind {
            Kind::Comment if is_error || piece(text).is_some_and(|it| it != self.section) => {
                return Err(ReadError::new("this is not a comment; write `blocked:` or a square"));
            }
            Kind::Prose if !has_number() || (at_start && self.header.is_none()) => {
                if let Some(piece) = self.words(line, text) {
                    self.section = piece;
                    context.take(if text.contains(':') { text } else { "" });
                }
            }
            Kind::Blank | Kind::Comment => self.queens.end(End::Paragraph),
            _ if is_filler(text) && !is_row && label.is_empty() => {
                let is_rule = self.header.is_none() && text.contains("---") && !text.contains('#');
                self.queens.end(if is_rule { End::List } else { End::Paragraph });
            }
            _ => match integer(text.trim()) {
                Some(n) if at_start && context.shape.is_none() => context.declare_size(n, line)?,
                Some(_) if self.header.is_none() && (at_start || !context.is_puzzle) => {
                    self.queens.end(End::List)
                }
                _ => self.data(record, context)?,
            },
        }
        Ok(())
    }

    /// What a heading or a label says the squares are. Any that does not say starts another board.
    fn words(&mut self, line: usize, text: &'a str) -> Option<Piece> {
        let piece = piece(text);
        if piece.is_some() {
            self.stranger = None;
        } else if text.contains(char::is_alphabetic) {
            self.queens.end(End::List);
            self.stranger =
                self.stranger.or((!is_plain_but(text, "")).then_some((line, text.trim())));
        }
        piece
    }

    /// A label such as `Blocked:` holds for its own line, where a heading holds until the next.
    fn data(&mut self, record: Record<'a>, context: &mut Context) -> Result<()> {
        // All records within one pair of brackets have its label.
        if !std::ptr::eq(self.label.0, record.label) {
            self.label = (record.label, self.words(record.line, record.label));
        }
        let own = self.label.1;
        self.doubt = self.doubt.or(self.stranger);
        if own.is_some() || !context.is_puzzle {
            context.take(record.label);
        }
        context.take(record.text);
        let (shape, base) = (context.require_shape(record.line)?, context.base.unwrap_or_default());
        let mut push = |square, piece: Option<Piece>| match piece.or(own).unwrap_or(self.section) {
            Piece::Queen => self.queens.squares.push(square),
            Piece::Block => self.blocked.push(square),
            Piece::Pawn => self.pawns.push(square),
        };
        if let Some(header) = &self.header {
            self.rows += 1;
            let (square, piece) = header.read(record.text, self.rows, shape, base)?;
            push(square, piece);
            return Ok(());
        }
        let was_open =
            std::mem::replace(&mut self.is_open, own.is_some() && record.text.ends_with(','));
        if (was_open && own.is_none())
            || !(context.is_named || holds_squares(&record) || record.kind == Kind::Group)
        {
            return Err(ReadError::new("write squares as b4 or 5,2, and a label before each line"));
        }
        let mut words = square_words(without_serial(record.text)).peekable();
        if words.peek().is_some_and(|first| integer(first).is_none()) {
            context.notation = Notation::Algebraic;
        }
        while let Some(square) = next_square(&mut words, shape, base) {
            push(square?, None);
        }
        Ok(())
    }
}
