//! Finds a grid of labels among titles, coordinates and a header.

use std::collections::{BTreeMap, HashSet};

use nq_sat_board::{Puzzle, Rules, Square};

use super::labels::{LONGEST, is_hole, is_label, regions, too_large};
use super::rows::{Found, Row, readings};
use super::{cages, marks};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::marks::{are_coordinates, is_mark, label};
use crate::read::words::{fields, integer};

/// Fewer rows are no sign of a map.
const FEWEST_ROWS: usize = 3;

/// Narrower tables of numbers are more likely squares.
const FEWEST_NUMBERED: usize = 4;

/// Unless `is_sure`, it is `None` for a text that does not look like a map.
pub(super) fn read(text: &str, is_sure: bool) -> Option<Result<Found<'_>>> {
    let none =
        |cause| is_sure.then(|| Err(ReadError::new(cause).of_kind(ReadErrorKind::MapNeeded)));
    if text.len() > LONGEST {
        return none("the file is past the limit of 1 MiB for a map of regions");
    }
    if let Some(found) = cages::read(text) {
        return Some(Ok(found));
    }
    let (mut readings, marks) = (readings(text), marks::find(text));
    let is_of_marks = |row: &Row| marks.iter().any(|it| it.line == row.line);
    readings.iter_mut().for_each(|rows| rows.retain(|row| !is_of_marks(row)));
    let mut blocks: Vec<_> = readings.iter().filter_map(|rows| Block::of(rows)).collect();
    blocks.sort_by_key(|block| std::cmp::Reverse(block.squareness()));
    let best = blocks.first().map_or(0, Block::squareness);
    // One word is no map of one square.
    let is_word = |block: &Block| {
        block.width == 1 && text.trim().chars().nth(1).is_some() && !text.contains('[')
    };
    blocks.retain(|block| {
        3 * block.squareness() > best && !is_word(block) && (is_sure || !block.is_classic())
    });
    let mut tried = blocks.iter().map(|block| (block, block.found()));
    let mut found = match tried.next() {
        None => return none("found no map of regions: rows of letters, numbers or emoji"),
        Some((_, Ok(found))) => found,
        Some((block, Err(error))) => match tried.find_map(|(_, found)| found.ok()) {
            Some(found) => found,
            None => return (is_sure || block.has_patches()).then_some(Err(error)),
        },
    };
    if marks.len() == found.rows.len() {
        found.marks = marks;
    }
    Some(Ok(found))
}

/// The rows from the first to the last that has the commonest width, and those next to them.
struct Block<'r, 'a> {
    width: usize,
    rows: &'r [Row<'a>],
    beside: [Option<&'r Row<'a>>; 2],
}

fn count_up<'a>(labels: impl IntoIterator<Item = &'a &'a str>) -> bool {
    are_coordinates(labels.into_iter().map(|it| label(it)))
}

impl<'r, 'a> Block<'r, 'a> {
    fn of(all: &'r [Row<'a>]) -> Option<Self> {
        let mut widths = BTreeMap::new();
        all.iter().for_each(|row| *widths.entry(row.labels.len()).or_insert(0) += 1);
        let (width, _) = widths
            .into_iter()
            .max_by_key(|&(width, rows)| (width.min(rows), rows.min(width + 2), width))?;
        let fits = |row: &Row| row.labels.len() == width;
        let (mut first, mut last) = (all.iter().position(fits)?, all.iter().rposition(fits)?);
        // Beside a whole map, a line or two of its width are titles.
        let others = all.iter().filter(|row| fits(row)).count().saturating_sub(width);
        let is_whole = |rows: &[Row]| rows.iter().all(fits);
        let is_broken =
            !is_whole(&all[first..=last]) && others < FEWEST_ROWS && width > FEWEST_ROWS;
        if is_broken && let Some(start) = all.windows(width.max(1)).rposition(is_whole) {
            last = start + width - 1;
            first = all[..start].iter().rposition(|row| !fits(row)).map_or(0, |above| above + 1);
        }
        let beside = [first.checked_sub(1).map(|above| &all[above]), all.get(last + 1)];
        (width > 0).then_some(Self { width, rows: &all[first..=last], beside })
    }

    /// The side, in hundredths, and less the further the block is from a square.
    fn squareness(&self) -> usize {
        100 * self.rows.len().min(self.width).pow(2) / self.rows.len().max(self.width)
    }

    fn labels(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| row.labels.iter().copied())
    }

    /// A damaged drawing of queens, a few squares, or a listing of solutions.
    fn is_classic(&self) -> bool {
        let is_solution = |row: &Row| {
            let columns =
                row.labels.iter().map(|label| u32::try_from(integer(label)?.checked_sub(1)?).ok());
            let (columns, empty) =
                (columns.collect::<Option<Vec<_>>>(), Puzzle::empty(self.width as u32).ok());
            columns.zip(empty).is_some_and(|(columns, empty)| {
                empty
                    .verify(&Vec::from_iter(
                        (0..).zip(columns).map(|(row, col)| Square::new(row, col)),
                    ))
                    .is_ok()
            })
        };
        let strange = self.labels().filter(|label| !is_label(label) && !is_hole(label)).count();
        let fewest =
            if self.labels().any(|label| integer(label).is_some()) { FEWEST_NUMBERED } else { 2 };
        self.rows.len().min(self.width) < fewest
            || 4 * strange > self.labels().count()
            || self.rows.iter().all(is_solution)
    }

    /// Whether it is about square, and many neighbours have one label, which is no mark of a queen or an empty square.
    fn has_patches(&self) -> bool {
        let beside =
            self.rows.iter().flat_map(|row| row.labels.iter().zip(row.labels.iter().skip(1)));
        let is_patch = |(a, b): (&&str, &&str)| a == b && !a.chars().all(is_mark);
        self.rows.len().min(self.width) >= FEWEST_ROWS
            && self.rows.len().abs_diff(self.width) <= self.width / 2
            && 6 * beside.filter(|&pair| is_patch(pair)).count() >= self.labels().count()
    }

    fn found(&self) -> Result<Found<'a>> {
        let cells = |row: &Row| fields(row.text).map(|cells| cells.len());
        let is_row = |row: &&Row| row.labels.len() > 1 && cells(row) == cells(&self.rows[0]);
        let (found, beside) =
            (self.as_map(), Vec::from_iter(self.beside.into_iter().flatten().filter(is_row)));
        if found.is_err() || !beside.is_empty() {
            check_cells(&Vec::from_iter(self.rows.iter().chain(beside)))?;
        }
        found
    }

    fn as_map(&self) -> Result<Found<'a>> {
        // With its coordinates on either side.
        if self.width > Rules::REGIONS.max_side() as usize + 2 {
            return Err(ReadError::at(self.rows[0].line, too_large()));
        }
        let is_comment = |row: &&Row| row.text.starts_with("# ") && row.labels.len() != self.width;
        let is_heading = |row: &&Row| row.labels.len() != self.width && count_up(&row.labels);
        let mut rows: Vec<_> =
            self.rows.iter().filter(|row| !is_comment(row) && !is_heading(row)).cloned().collect();
        if let Some(row) = rows.iter().find(|row| row.labels.len() != self.width) {
            return Err(self.ragged(row));
        }
        drop_coordinates(&mut rows);
        drop_titles(&mut rows);
        let n = rows[0].labels.len();
        if rows.len() != n {
            let known: HashSet<_> = self.labels().collect();
            let is_short_row = |row: &&Row| {
                rows.len() < n
                    && 2 * row.labels.iter().filter(|label| known.contains(*label)).count() >= n
            };
            let cause =
                format!("the map has {} rows of {n} squares, and a map is square", rows.len());
            return Err(match self.beside.into_iter().flatten().rfind(is_short_row) {
                Some(row) => self.ragged(row),
                None => ReadError::at(rows[rows.len() - 1].line, cause),
            });
        }
        let regions = regions(&rows.iter().map(|row| row.labels.clone()).collect::<Vec<_>>());
        // An answer's `#` may hide a whole region.
        match regions.map_err(|error| error.on_line(rows[0].line)) {
            Err(error) if marks::hashes(&rows).is_none() => Err(error),
            regions => Ok(Found { rows, regions, stars: None, marks: Vec::new() }),
        }
    }

    fn ragged(&self, row: &Row) -> ReadError {
        let (has, most) = (row.labels.len(), self.width);
        let cause = format!("the map is ragged: this row has {has} squares, and most have {most}");
        ReadError::at(row.line, cause)
    }
}

/// Without its empty cells a map would pass for a smaller one. A column that is all empty is a margin.
fn check_cells(rows: &[&Row]) -> Result<()> {
    let gaps = |row: &Row| {
        let cells = fields(row.text).unwrap_or_default();
        let filled = Vec::from_iter((0..cells.len()).filter(|&at| !cells[at].is_empty()));
        Vec::from_iter(filled.windows(2).map(|pair| pair[1] - pair[0]))
    };
    match rows.iter().find(|row| gaps(row).iter().any(|&gap| gap > 1)) {
        Some(row) if rows.iter().any(|other| gaps(other) != gaps(row)) => {
            Err(ReadError::at(row.line, "the map has an empty cell; write # for a hole"))
        }
        _ => Ok(()),
    }
}

/// Only where the grid is not a map as it stands: a map's own rows may count up too.
fn drop_coordinates(rows: &mut Vec<Row>) {
    let is_map = |rows: &[Row]| {
        regions(&rows.iter().map(|row| row.labels.clone()).collect::<Vec<_>>()).is_ok()
    };
    // A table has a word in its corner.
    let has_corner =
        count_up(&rows[0].labels[1..]) && count_up(rows[1..].iter().map(|row| &row.labels[0]));
    if has_corner && !is_map(rows) {
        rows.remove(0);
    }
    let mut has_ranks = false;
    for at_start in [true, false] {
        let end = if at_start { 0 } else { rows[0].labels.len() - 1 };
        if rows[0].labels.len() > rows.len() && count_up(rows.iter().map(|row| &row.labels[end])) {
            rows.iter_mut().for_each(|row| _ = row.labels.remove(end));
            has_ranks = true;
        }
    }
    for at_start in [true, false] {
        let end = if at_start { 0 } else { rows.len() - 1 };
        // Without ranks, labels that the map has too may as well be one row too many.
        let is_own = |label| rows.iter().filter(|row| row.labels.contains(label)).count() == 1;
        if rows.len() > rows[0].labels.len()
            && count_up(&rows[end].labels)
            && (has_ranks || rows[end].labels.iter().any(is_own))
        {
            rows.remove(end);
        }
    }
}

/// Of too many rows, drops those at the ends that have labels that no other has.
fn drop_titles(rows: &mut Vec<Row>) {
    let n = rows[0].labels.len();
    let is_title = |row: &Row, others: &[Row]| {
        let is_own = |label: &&&str| !others.iter().any(|other| other.labels.contains(label));
        let repeats = row.labels.windows(2).filter(|pair| pair[0] == pair[1]).count();
        2 * row.labels.iter().filter(is_own).count() >= n && 3 * repeats < n
    };
    while rows.len() > n && rows.len() <= 2 * n {
        let last = rows.len() - 1;
        match (is_title(&rows[0], &rows[last + 1 - n..]), is_title(&rows[last], &rows[..last])) {
            (true, _) => rows.remove(0),
            (_, true) => rows.remove(last),
            _ => break,
        };
    }
}
