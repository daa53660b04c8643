//! How many solutions have a queen on each square.

use std::ops::ControlFlow;

use nq_sat_board::{Classic, Group, Reduction, Square, System, ensure_memory};
use nq_sat_engines::search::{Counted, Counter};

use super::all::count;
use super::table::Table;
use super::tallies;
use super::total::checked;
use crate::job::Job;
use crate::plan::{Plan, plan};
use crate::solve::with_number_of_queens;
use crate::task::Task;
use crate::{CountOptions, Engine, Error, Instance, Monitor, Result, Settings, enumerate};

/// The table, a part of it on its way from a thread, and the text of each number.
const BYTES_PER_SQUARE: u64 = 120;

/// What each square adds to a count by colours. It puts the change between the empty n = 15 and 16, where the
/// times cross.
const FRACTION_OF_A_SQUARE: f64 = 1.0 / 40.0;

/// The solutions of a puzzle, square by square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerSquare {
    /// How many solutions there are.
    pub count: u128,
    /// How many of them have a queen on each square, row by row from the top.
    pub squares: Vec<Vec<u128>>,
}

impl PerSquare {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: u32 = 1_000;
}

/// How many solutions have a queen on each square.
///
/// # Errors
/// After a stop, above [`PerSquare::MAX_SIDE`], and wherever [`count`] fails.
pub fn count_per_square(instance: &dyn Instance, settings: &Settings) -> Result<PerSquare> {
    let (puzzle, job) = (instance.puzzle(), Job::Count(&CountOptions::default()));
    if puzzle.shape().longer_side() > PerSquare::MAX_SIDE {
        let most = PerSquare::MAX_SIDE;
        return Err(Error::refused(format!("a count for each square has a limit of {most} rows")));
    }
    let of_system = if puzzle.is_classic() { 0 } else { System::bytes(puzzle) };
    let bytes = BYTES_PER_SQUARE * puzzle.shape().area() as u64 + of_system;
    ensure_memory(bytes, "a count for each square")?;
    let counted = with_number_of_queens(instance, job, settings, |it| count_each(it, settings))?;
    counted.map_or_else(|| spread(instance, 0, &Table::default()), Ok)
}

fn count_each(instance: &dyn Instance, settings: &Settings) -> Result<PerSquare> {
    let job = Job::Count(&CountOptions::default());
    let task = Task::new(instance, job);
    let (count, table) = match (plan(&task, job, settings)?, task.puzzle.classic()) {
        (Plan::Known(_), _) => (0, Table::default()),
        (Plan::Dp, Some(puzzle)) => by_givens(puzzle, settings)?,
        (Plan::Turns | Plan::Pieces, Some(puzzle)) if is_quicker_by_givens(puzzle)? => {
            by_givens(puzzle, settings)?
        }
        (plan @ (Plan::Turns | Plan::Search), None) => {
            let (count, table) = tallies::count(&task, Counted::Squares, 1, plan, settings)?;
            (count.exact()?, table)
        }
        (Plan::Pieces, _) => {
            by_listing(instance, &Settings { engine: Some(Engine::Search), ..settings.clone() })?
        }
        _ => by_listing(instance, settings)?,
    };
    spread(instance, count, &table)
}

/// Makes a table that is right for each orbit right for each square, and checks it against the count.
fn spread(instance: &dyn Instance, count: u128, table: &Table) -> Result<PerSquare> {
    let (puzzle, is_own) = (instance.puzzle(), instance.own_formula().is_some());
    let shape = puzzle.shape();
    let group = if is_own { Group::trivial(shape) } else { Group::of(puzzle) };
    let mut squares = vec![Vec::new(); shape.height as usize];
    for square in shape.squares() {
        // The sum of an orbit may be past 128 bits where its mean is not.
        let (order, mut mean, mut rest) = (group.of_square(square).count() as u128, 0, 0);
        for image in group.of_square(square) {
            let queens = checked(table.on(image))?;
            (mean, rest) = (mean + queens / order, rest + queens % order);
        }
        mean += rest / order;
        let is_given = puzzle.is_given(square);
        squares[square.row.0 as usize].push(if is_given { count } else { mean });
    }
    let queens = count.wrapping_mul(puzzle.queens().unwrap_or(0).into());
    let is_even = |row: &Vec<u128>| row.iter().sum::<u128>() == count;
    if squares.iter().flatten().copied().fold(0, u128::wrapping_add) != queens
        || (puzzle.has_one_queen_a_row() && !squares.iter().all(is_even))
    {
        return Err(Error::internal("the squares do not add up to the count"));
    }
    Ok(PerSquare { count, squares })
}

fn by_listing(instance: &dyn Instance, settings: &Settings) -> Result<(u128, Table)> {
    let mut table = Table::default();
    let count = enumerate(instance, false, settings, &mut |board| {
        board.queens().for_each(|queen| table.add(queen, 1));
        ControlFlow::Continue(())
    })?;
    Ok((count.exact()?, table))
}

/// Colours visit no solution, and may be so far ahead that a count for each square beats one listing.
fn is_quicker_by_givens(puzzle: Classic) -> Result<bool> {
    let squares = f64::from(puzzle.open_rows()).powi(2);
    Ok(Counter::new(puzzle, false)?.gain() > squares * FRACTION_OF_A_SQUARE)
}

/// Counts again with a queen given, on one square of each orbit.
fn by_givens(classic: Classic, settings: &Settings) -> Result<(u128, Table)> {
    let puzzle = &*classic;
    let options = CountOptions::default();
    let all = count(puzzle, &options, settings)?.exact()?;
    let (group, open) = (Group::of(puzzle), Reduction::new(classic));
    let leads = |&square: &Square| group.of_square(square).all(|image| image >= square);
    let squares = puzzle.shape().squares().filter(|&square| all > 0 && open.is_open(square));
    let leaders: Vec<_> = squares.filter(leads).collect();

    let quietly = Settings { monitor: Monitor::default(), ..settings.clone() };
    settings.monitor.restart();
    let mut table = Table::default();
    for &leader in &leaders {
        let given = puzzle.clone().with(&[leader], &[])?;
        let queens = count(&given, &options, &quietly)?.exact()?;
        for image in group.of_square(leader) {
            table.add(image, queens - table.on(image));
        }
        settings.monitor.advance(1.0 / leaders.len() as f64);
    }
    Ok((all, table))
}
