//! How many solutions have a queen on each square: as a table, as JSON, and as a heat map.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_formats::print_heat_map;
use nq_sat_run::{Instance, PerSquare, Result, Settings};
use serde::Serialize;

/// How a [`PerSquareReport`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PerSquareFormat {
    /// A line of numbers for each row.
    #[default]
    Matrix,
    /// One line, with `"count"` and the rows of `"squares"`.
    Json,
    /// A heat map.
    Svg,
}

impl PerSquareFormat {
    /// Each with its name.
    pub const NAMED: &[(&str, Self)] =
        &[("matrix", Self::Matrix), ("json", Self::Json), ("svg", Self::Svg)];
}

/// What [`count_per_square`] found.
#[derive(Clone, Debug)]
pub struct PerSquareReport {
    puzzle: Puzzle,
    counts: PerSquare,
}

/// Counts the solutions that have a queen on each square.
///
/// # Errors
/// After a stop, above [`PerSquare::MAX_SIDE`], and wherever [`count()`](crate::count()) fails.
pub fn count_per_square(instance: &dyn Instance, settings: &Settings) -> Result<PerSquareReport> {
    let counts = nq_sat_run::count_per_square(instance, settings)?;
    Ok(PerSquareReport { puzzle: instance.puzzle().clone(), counts })
}

impl PerSquareReport {
    /// The numbers.
    pub fn counts(&self) -> &PerSquare {
        &self.counts
    }

    /// Writes the report.
    ///
    /// # Errors
    /// If a write fails.
    pub fn write(&self, format: PerSquareFormat, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            count: u128,
            squares: &'a [Vec<u128>],
        }
        let PerSquare { count, squares, .. } = &self.counts;
        match format {
            PerSquareFormat::Matrix => write_matrix(squares, out),
            PerSquareFormat::Json => {
                writeln!(out, "{}", serde_json::to_string(&Json { count: *count, squares })?)
            }
            PerSquareFormat::Svg => print_heat_map(&self.puzzle, *count, squares, out),
        }
    }
}

fn write_matrix(squares: &[Vec<u128>], out: &mut dyn Write) -> io::Result<()> {
    let width = squares.iter().flatten().max().map_or(0, |most| most.to_string().len());
    for row in squares {
        let cells: Vec<_> = row.iter().map(|queens| format!("{queens:width$}")).collect();
        writeln!(out, "{}", cells.join(" "))?;
    }
    Ok(())
}
