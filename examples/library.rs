//! Builds Nauck's puzzle of 1850, solves it, and lists its solutions.

use std::io;

use nq_sat_api::draw::{Format, Printer};
use nq_sat_api::{Error, Puzzle, Settings, Square, solutions, solve};

fn main() -> Result<(), Error> {
    // In code, rows and columns count from 0 at the top left: these are b4 and d5.
    let puzzle = Puzzle::new(8, vec![Square::new(4, 1), Square::new(3, 3)], vec![])?;
    let settings = Settings::default();
    let mut out = io::stdout();

    match solve(&puzzle, Default::default(), &settings)? {
        Some(solution) => {
            Printer::for_solutions(Format::BOARD, &puzzle)?.print(&solution, &mut out)?
        }
        None => println!("no solution"),
    }

    let all = solutions(puzzle.clone(), false, settings)?.collect::<Result<Vec<_>, _>>()?;
    println!("{} solutions:", all.len());
    Printer::for_solutions(Format::LIST, &puzzle)?.print_all(&all, &mut out)?;
    Ok(())
}
