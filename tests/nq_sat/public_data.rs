//! Published instances and captured solver output, in the folder that `NQ_SAT_DATA` names.

use std::path::PathBuf;

use nq_sat_formats::{Diagonals, ReadOptions, read_problem};

use crate::oracle::Case;
use crate::proofs::rate_accepts;
use crate::support::{Dir, nq, quoted, table};

pub(crate) fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("NQ_SAT_DATA").expect("NQ_SAT_DATA names the data folder"))
        .join(name)
}

struct Instance {
    name: String,
    args: String,
    case: Case,
    is_sat: bool,
}

fn instances(folder: &str) -> Vec<Instance> {
    let instance = |row: Vec<String>| {
        let path = data(folder).join(&row[0]);
        let options = ReadOptions {
            diagonals: row[1].parse().ok().map(Diagonals::First),
            ..ReadOptions::default()
        };
        let puzzle =
            read_problem(&std::fs::read_to_string(&path).unwrap(), &options).unwrap().value;
        let flags = options.diagonals.map_or(String::new(), |_| format!("--diagonals {}", row[1]));
        Instance {
            name: row[0].clone(),
            args: format!("{} {flags}", quoted(&path)),
            case: Case::of(&puzzle),
            is_sat: row[row.len() - 1] == "sat",
        }
    };
    table(&data(folder).join("expected.tsv")).into_iter().map(instance).collect()
}

#[test]
#[ignore = "needs NQ_SAT_DATA"]
fn every_instance_gets_its_published_verdict() {
    let all: Vec<_> =
        ["completion", "blocked", "diagonals"].into_iter().flat_map(instances).collect();
    assert_eq!(all.len(), 213);
    for Instance { name, args, case, is_sat } in all {
        let suits_sat = ["completion", "blockedqueens.28", "diag-10", "diag-14"]
            .iter()
            .any(|start| name.starts_with(start));
        for engine in ["auto", "sat"].into_iter().filter(|&engine| engine == "auto" || suits_sat) {
            let boards = nq(&format!("solve {args} --engine {engine} --format list"))
                .exits((!is_sat).into())
                .boards();
            assert!(
                boards.iter().all(|board| case.is_solved_by(board))
                    && boards.len() == usize::from(is_sat),
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs NQ_SAT_DATA and rate"]
fn rate_accepts_the_proofs_of_published_instances() {
    for (folder, start, engines) in [
        ("completion", "completion-10", &["sat"][..]),
        ("completion", "completion-12", &["search"]),
        ("diagonals", "diag-14", &["sat", "search"]),
        ("diagonals", "diag-18-4-1", &["search"]),
        ("blocked", "blockedqueens.28", &["sat", "search"]),
    ] {
        let unsat = instances(folder)
            .into_iter()
            .filter(|instance| !instance.is_sat && instance.name.starts_with(start));
        let unsat: Vec<_> = unsat.take(3).collect();
        assert!(!unsat.is_empty());
        for (instance, engine) in
            unsat.iter().flat_map(|instance| engines.iter().map(move |engine| (instance, engine)))
        {
            let dir = Dir::new();
            dir.nq(&format!("solve {} --engine {engine} --proof p", instance.args)).exits(1);
            assert!(rate_accepts(&dir), "{} on {engine}", instance.name);
        }
    }
}

#[test]
#[ignore = "needs NQ_SAT_DATA"]
fn every_unsolvable_board_of_18_gets_an_lrat_proof_that_checks() {
    let mut boards = instances("diagonals");
    boards.retain(|instance| !instance.is_sat && instance.name.starts_with("diag-18"));
    assert_eq!(boards.len(), 17);
    for Instance { name, args, .. } in boards {
        let dir = Dir::new();
        dir.nq(&format!("solve {args} --proof p --proof-format lrat")).exits(1);
        assert_eq!(crate::lrat::check_in(&dir), Ok(()), "{name}");
    }
}

#[test]
#[ignore = "needs NQ_SAT_DATA"]
fn every_form_holds() {
    crate::forms::samples_hold(&data("forms"));
}

#[test]
#[ignore = "needs NQ_SAT_DATA"]
fn every_solver_output_decodes() {
    let rows = table(&data("solver-output/expected.tsv"));
    assert!(rows.len() > 40);
    for row in rows {
        let n = row[0].split_once("queens").map_or("8", |(_, rest)| &rest[..1]);
        let ran = nq(&format!(
            "decode {} -n {n} --format list",
            quoted(&data("solver-output").join(&row[0]))
        ));
        let ran = ran.exits(row[2].parse().unwrap());
        let digits = ran.out.replace("[-1]", "").replace(['[', ']', ',', ' '], "");
        assert!(digits.split_whitespace().eq(row[3].split_whitespace()), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs NQ_SAT_DATA"]
fn first_solutions_and_counts_match_oeis() {
    for row in table(&data("oeis/A141843.tsv")) {
        let list = if row[1].starts_with('0') { "-1".into() } else { row[1].replace(' ', ", ") };
        nq(&format!("solve {} --first --format list", row[0])).prints(&format!("[{list}]\n"));
    }
    for (name, flag) in [("oeis/A000170.tsv", ""), ("oeis/A002562.tsv", "--fundamental")] {
        for row in
            table(&data(name)).iter().filter(|row| (1..=18).contains(&row[0].parse().unwrap()))
        {
            nq(&format!("count {} {flag}", row[0])).prints(&format!("{}\n", row[1]));
        }
    }
}
