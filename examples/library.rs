//! Builds Nauck's puzzle of 1850, solves it, and lists its solutions, through the libraries.

use std::error::Error;
use std::io;
use std::ops::ControlFlow;

use nq_sat_board::{Puzzle, Square};
use nq_sat_formats::{Format, Printer};
use nq_sat_run::Settings;
use nq_sat_run::problem::{enumerate, solve};

fn main() -> Result<(), Box<dyn Error>> {
    // In code, rows and columns count from 0 at the top left: these are b4 and d5.
    let problem = Puzzle::new(8, vec![Square::new(4, 1), Square::new(3, 3)], vec![])?.into();
    let settings = Settings::default();
    let mut out = io::stdout();

    match solve(&problem, &settings)? {
        Some(board) => {
            Printer::for_boards(Format::BOARD, &problem)?.print_board(&board, &mut out)?
        }
        None => println!("no solution"),
    }

    let mut boards = Vec::new();
    let count = enumerate(&problem, false, &settings, &mut |board| {
        boards.push(board.kept());
        ControlFlow::Continue(())
    })?;
    println!("{} solutions:", count.exact()?);
    Printer::for_boards(Format::LIST, &problem)?.print_all(&boards, &mut out)?;
    Ok(())
}
