//! Boards, one after the other.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Solution, Square};

use super::picture::{Picture, Scene};
use super::text::Text;
use super::{CannotDraw, Format, Part, svg};

/// Writes boards of one puzzle, one after the other.
#[derive(Debug)]
pub struct Printer<'a> {
    format: Format,
    scene: Scene<'a>,
    colour: bool,
    printed: u64,
    sheet: Vec<Vec<Square>>,
    queens: Vec<Square>,
    bytes: Vec<u8>,
}

impl<'a> Printer<'a> {
    /// A printer for the solutions of any puzzle.
    ///
    /// # Errors
    /// If the format cannot show a board of this size or kind, or shows no queens.
    pub fn for_solutions(format: Format, puzzle: &'a Puzzle) -> Result<Self, CannotDraw> {
        let printer = Self::new(format, puzzle)?;
        let shows_queens = format.holds(Part::Givens);
        if shows_queens { Ok(printer) } else { Err(CannotDraw::NoQueens(format.name)) }
    }

    /// A printer for any puzzle itself.
    ///
    /// # Errors
    /// If the format cannot show a board of this size or kind.
    pub fn new(format: Format, puzzle: &'a Puzzle) -> Result<Self, CannotDraw> {
        let scene = Scene::from(puzzle);
        format.check_size(scene.puzzle.shape().longer_side())?;
        (format.check)(&scene)?;
        let (sheet, queens, bytes) = Default::default();
        Ok(Self { format, scene, colour: false, printed: 0, sheet, queens, bytes })
    }

    /// Whether `board` uses a terminal's colours.
    pub fn coloured(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Writes a solution, or keeps it for [`Self::finish`] in the case of a sheet.
    ///
    /// # Errors
    /// If `out` fails, the sheet is full, or the format cannot hold these queens.
    pub fn print(&mut self, board: &Solution, out: &mut dyn Write) -> io::Result<()> {
        self.queens.clear();
        self.queens.extend(board.queens());
        self.draw(true, out)
    }

    /// Writes these boards and finishes.
    ///
    /// # Errors
    /// If `out` fails or the format cannot hold the boards. If a sheet is too small, nothing is written.
    pub fn print_all(mut self, boards: &[Solution], out: &mut dyn Write) -> io::Result<()> {
        boards.iter().try_for_each(|board| self.print(board, out))?;
        self.finish(out)
    }

    /// Writes the puzzle itself. Only `board`, `json` and `svg` show its blocked squares.
    ///
    /// # Errors
    /// If `out` fails, or the format cannot hold the givens, as a list cannot hold two in a row.
    pub fn print_puzzle(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.queens = self.scene.puzzle.givens().to_vec();
        self.draw(false, out)?;
        self.finish(out)
    }

    fn draw(&mut self, is_solved: bool, out: &mut dyn Write) -> io::Result<()> {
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
        let picture =
            Picture { scene: &self.scene, queens: &self.queens, is_solved, colour: self.colour };
        (self.format.draw)(&picture, &mut text)?;
        text.finish()
    }

    /// Writes what was kept back.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.sheet.is_empty() {
            return Ok(());
        }
        let mut text = Text { bytes: &mut self.bytes, out };
        svg::sheet(&self.scene, &self.sheet, &mut text)?;
        text.finish()
    }
}

/// Writes different puzzles, one after the other or on one sheet.
///
/// # Errors
/// If `out` fails. If the format cannot show them all, a [`CannotDraw`] within, and nothing is written.
pub fn print_puzzles(
    format: Format,
    puzzles: &[Puzzle],
    colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let printers = puzzles.iter().map(|puzzle| Printer::new(format, puzzle));
    let mut printers = printers.collect::<Result<Vec<_>, _>>().map_err(io::Error::other)?;
    if puzzles.len() > 1 && puzzles.iter().any(|puzzle| !puzzle.is_classic()) {
        printers.iter_mut().for_each(|printer| printer.scene.is_among_others = true);
    }
    match format.sheet_size() {
        Some(most) if printers.len() > most => Err(io::Error::other(CannotDraw::Sheet)),
        Some(_) if printers.len() > 1 => {
            let mut text = Text { bytes: &mut Vec::new(), out };
            let scenes: Vec<_> = printers.into_iter().map(|printer| printer.scene).collect();
            svg::puzzles(&scenes, &mut text)?;
            text.finish()
        }
        _ => (0..).zip(printers).try_for_each(|(printed, printer)| {
            Printer { printed, colour, ..printer }.print_puzzle(out)
        }),
    }
}
