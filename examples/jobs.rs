//! What `check`, `explain`, `audit` and `count --proof` do, through `nq-sat-api` alone.

use std::io;

use nq_sat_api::{
    AuditOptions, Certificate, Error, Input, ReadOptions, Settings, Style, audit, certify_count,
    check, explain, read_problem, solutions,
};

fn main() -> Result<(), Error> {
    let (options, settings) = (ReadOptions::default(), Settings::default());
    let mut out = io::stdout();
    let nauck = Input::new("Nauck's puzzle", "n = 8\nb4 d5");
    let puzzle = read_problem(&nauck, &options)?.value;

    let answers = Input::new("answers", "5 1 8 4 2 7 3 6\n5 7 1 4 2 8 3 6");
    check(&answers, Some(&nauck), &Default::default(), &settings)?.write_text(&mut out)?;

    println!("{}", explain(&puzzle, Default::default(), &settings)?.to_json());

    // One queen in each row and column of a 2×2 board, and no rule for the diagonals.
    let homework = "p cnf 4 4\n1 2 0\n3 4 0\n-1 -3 0\n-2 -4 0";
    audit(Input::new("homework", homework), &AuditOptions::default(), &settings)?
        .write_text(&Style::default(), &mut out)?;

    let (mut cnf, mut drat) = (Vec::new(), Vec::new());
    let certificate = Certificate { solutions: &mut out, cnf: &mut cnf, drat: &mut drat };
    let total = certify_count(&puzzle, &settings, certificate)?;
    println!("{total} solutions, and a proof of {} bytes that there is no other", drat.len());

    for solution in solutions(puzzle, false, settings)?.take(1) {
        println!(
            "the queens of one: {:?}",
            Vec::from_iter(solution?.queens().map(|on| on.to_string()))
        );
    }
    Ok(())
}
