//! How many solutions have a queen on each square.

use std::ops::ControlFlow;

use nq_sat_board::{Puzzle, Reduction, Square, ensure_memory};
use nq_sat_rules::{Images, Problem, Variant};
use nq_sat_search::{Counted, Counter as Pieces};

use crate::engine::Counter;
use crate::outcome::checked;
use crate::plan::{Job, Plan, plan};
use crate::problem::{count, enumerate};
use crate::task::{Rest, Task};
use crate::{CountOptions, Engine, Error, Monitor, Result, Settings, tallies};

/// The table, a part of it on its way from a thread, and the text of each number.
const BYTES_PER_SQUARE: u64 = 120;

/// What each square adds to a count by colours. It puts the change between the empty n = 15 and 16, where the
/// times cross.
const SHARE_OF_A_SQUARE: f64 = 1.0 / 40.0;

/// The solutions of a puzzle, square by square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// Queens on squares. It grows as it needs to, and `u128::MAX` stands for any larger number.
#[derive(Default)]
pub(crate) struct Table(Vec<Vec<u128>>);

impl Table {
    pub(crate) fn add(&mut self, square: Square, queens: u128) {
        let (row, col) = (square.row.0 as usize, square.col.0 as usize);
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let row = &mut self.0[row];
        row.resize(row.len().max(col + 1), 0);
        row[col] = row[col].saturating_add(queens);
    }

    fn on(&self, square: Square) -> u128 {
        let row = self.0.get(square.row.0 as usize);
        row.and_then(|row| row.get(square.col.0 as usize)).copied().unwrap_or(0)
    }
}

pub(crate) fn admit(problem: &Problem) -> Result<()> {
    let shape = problem.shape();
    if shape.longer_side() > PerSquare::MAX_SIDE {
        let most = PerSquare::MAX_SIDE;
        return Err(Error::Settings(format!("a count for each square has a limit of {most} rows")));
    }
    let bytes =
        BYTES_PER_SQUARE * shape.area() as u64 + problem.variant().map_or(0, Variant::bytes);
    Ok(ensure_memory(bytes, "a count for each square")?)
}

/// The problem must say how many queens it takes.
pub(crate) fn count_each(problem: &Problem, settings: &Settings) -> Result<PerSquare> {
    let job = Job::Count(&CountOptions::default());
    let task = Task::new(problem, job, settings);
    let plan = plan(&task, job, Engine::counter, settings)?;
    let is_search = matches!(plan, Plan::Turns | Plan::By(Counter::Search));
    let (count, table) = match (&task.rest, &plan) {
        (_, Plan::Known(_)) => (0, Table::default()),
        (_, Plan::By(Counter::Dp(puzzle))) => by_givens(problem, puzzle, settings)?,
        (Rest::Squares(puzzle, _), _) if is_search && is_quicker_by_givens(puzzle)? => {
            by_givens(problem, puzzle, settings)?
        }
        (Rest::Constraints(rest), _) if is_search => {
            let takes_turns = matches!(plan, Plan::Turns);
            let (count, table) =
                tallies::count(&task, rest, Counted::Squares, takes_turns, settings)?;
            (count.exact()?, table)
        }
        (_, Plan::By(Counter::Search)) => {
            by_listing(problem, &Settings { engine: Some(Engine::Search), ..settings.clone() })?
        }
        _ => by_listing(problem, settings)?,
    };
    spread(problem, count, &table, settings)
}

/// Makes a table that is right for each orbit right for each square, and checks it against the count.
pub(crate) fn spread(
    problem: &Problem,
    count: u128,
    table: &Table,
    settings: &Settings,
) -> Result<PerSquare> {
    let (shape, is_own) = (problem.shape(), settings.formula.is_some());
    let images = if is_own { Images::trivial(shape) } else { Images::of_problem(problem) };
    let mut squares = vec![Vec::new(); shape.height as usize];
    for square in shape.squares() {
        // The sum of an orbit may be past 128 bits where its mean is not.
        let (order, mut mean, mut rest) = (images.of_square(square).count() as u128, 0, 0);
        for image in images.of_square(square) {
            let queens = checked(table.on(image))?;
            (mean, rest) = (mean + queens / order, rest + queens % order);
        }
        mean += rest / order;
        let is_given = problem.givens().binary_search(&square).is_ok();
        squares[square.row.0 as usize].push(if is_given { count } else { mean });
    }
    let queens = count.wrapping_mul(problem.queens().unwrap_or(0).into());
    let is_even = |row: &Vec<u128>| row.iter().sum::<u128>() == count;
    if squares.iter().flatten().copied().fold(0, u128::wrapping_add) != queens
        || (problem.has_one_queen_a_row() && !squares.iter().all(is_even))
    {
        return Err(Error::Internal("the squares do not add up to the count".into()));
    }
    Ok(PerSquare { count, squares })
}

fn by_listing(problem: &Problem, settings: &Settings) -> Result<(u128, Table)> {
    let mut table = Table::default();
    let count = enumerate(problem, false, settings, &mut |board| {
        board.queens().for_each(|queen| table.add(queen, 1));
        ControlFlow::Continue(())
    })?;
    Ok((count.exact()?, table))
}

/// Colours visit no solution, and may be so far ahead that a count for each square beats one listing.
fn is_quicker_by_givens(puzzle: &Puzzle) -> Result<bool> {
    let squares = f64::from(puzzle.open_rows()).powi(2);
    Ok(Pieces::new(puzzle, false)?.gain() > squares * SHARE_OF_A_SQUARE)
}

/// Counts again with a queen given, on one square of each orbit.
fn by_givens(problem: &Problem, puzzle: &Puzzle, settings: &Settings) -> Result<(u128, Table)> {
    let options = CountOptions::default();
    let all = count(problem, &options, settings)?.exact()?;
    let (images, open) = (Images::of_problem(problem), Reduction::new(puzzle));
    let leads = |&square: &Square| images.of_square(square).all(|image| image >= square);
    let squares = problem.shape().squares().filter(|&square| all > 0 && open.is_open(square));
    let leaders: Vec<_> = squares.filter(leads).collect();

    let quietly = Settings { monitor: Monitor::default(), ..settings.clone() };
    settings.monitor.restart();
    let mut table = Table::default();
    for &leader in &leaders {
        let given = problem.clone().with(&[leader], &[], &[]).map_err(Error::internal)?;
        let queens = count(&given, &options, &quietly)?.exact()?;
        for image in images.of_square(leader) {
            table.add(image, queens - table.on(image));
        }
        settings.monitor.advance(1.0 / leaders.len() as f64);
    }
    Ok((all, table))
}
