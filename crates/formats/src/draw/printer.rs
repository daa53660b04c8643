//! Boards, one after the other.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Solution, Square};

use super::picture::Picture;
use super::text::Text;
use super::{CannotDraw, Format, svg};

/// Writes boards of one puzzle, one after the other.
#[derive(Debug)]
pub struct Printer<'a> {
    format: Format,
    puzzle: &'a Puzzle,
    colour: bool,
    printed: u64,
    sheet: Vec<Vec<Square>>,
    queens: Vec<Square>,
    bytes: Vec<u8>,
}

impl<'a> Printer<'a> {
    /// A printer, if the format can show a board of this size.
    pub fn new(format: Format, puzzle: &'a Puzzle) -> Result<Self, CannotDraw> {
        format.check_size(puzzle.n())?;
        let (sheet, queens, bytes) = Default::default();
        Ok(Self { format, puzzle, colour: false, printed: 0, sheet, queens, bytes })
    }

    /// Whether `board` uses a terminal's colours.
    pub fn coloured(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Writes a solution, or keeps it for [`Self::finish`] in the case of a sheet.
    pub fn print(&mut self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        self.queens.clear();
        self.queens.extend(solution.queens());
        self.draw(out)
    }

    /// Writes these solutions and finishes. If a sheet cannot take them all, it writes nothing.
    pub fn print_all(mut self, solutions: &[Solution], out: &mut dyn Write) -> io::Result<()> {
        solutions.iter().try_for_each(|solution| self.print(solution, out))?;
        self.finish(out)
    }

    /// Writes the puzzle itself. Only `board`, `json` and `svg` show its blocked squares.
    pub fn print_puzzle(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.queens = self.puzzle.givens().to_vec();
        self.draw(out)?;
        self.finish(out)
    }

    fn draw(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.printed += 1;
        if let Some(most) = self.format.sheet_size() {
            if self.sheet.len() == most {
                return Err(io::Error::other(CannotDraw::Sheet));
            }
            self.sheet.push(self.queens.clone());
            return Ok(());
        }
        let mut text = Text { bytes: &mut self.bytes, out };
        if self.printed > 1 {
            text.push(self.format.between);
        }
        let picture = Picture { puzzle: self.puzzle, queens: &self.queens, colour: self.colour };
        (self.format.draw)(&picture, &mut text)?;
        text.finish()
    }

    /// Writes what was kept back.
    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.sheet.is_empty() {
            return Ok(());
        }
        let mut text = Text { bytes: &mut self.bytes, out };
        svg::sheet(self.puzzle, &self.sheet, &mut text)?;
        text.finish()
    }
}
