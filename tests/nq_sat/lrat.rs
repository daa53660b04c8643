//! `--proof-format lrat`, with a checker that shares nothing with the product, and outside solvers' proofs.

use std::collections::{HashMap, HashSet};

use crate::oracle::{cases, for_seeded};
use crate::support::{Dir, ENCODINGS, fixture};

/// As strict as a verified checker: each hint must be a unit clause in its turn, and the last one false.
fn check(formula: &str, proof: &str) -> Result<(), String> {
    let lines = formula.lines().filter(|line| !line.starts_with(['c', 'p']));
    let literals =
        |line: &str| line.split(' ').map(|it| it.parse().unwrap()).filter(|&it| it != 0).collect();
    let mut known: HashMap<i64, Vec<i64>> = (1..).zip(lines.map(literals)).collect();
    let mut latest = known.len() as i64;
    for line in proof.lines() {
        let words = line.split_whitespace().filter(|&word| word != "d");
        let numbers: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
        let lists: Vec<_> = numbers[1..].split(|&number| number == 0).collect();
        if line.contains('d') {
            for id in lists[0] {
                known.remove(id).ok_or(format!("{line}: no such clause"))?;
            }
            continue;
        }
        let [lemma, [units @ .., conflict], []] = lists[..] else {
            return Err(format!("{line}: no step"));
        };
        let mut is_false: HashSet<i64> = lemma.iter().copied().collect();
        let open = |id: &i64, is_false: &HashSet<i64>| -> Result<HashSet<i64>, String> {
            let clause = known.get(id).ok_or(format!("{line}: no clause {id}"))?;
            if HashSet::<&i64>::from_iter(clause).len() < clause.len() && *id != *conflict {
                return Err(format!("{line}: clause {id} repeats a literal"));
            }
            Ok(clause.iter().copied().filter(|literal| !is_false.contains(literal)).collect())
        };
        for id in units {
            match Vec::from_iter(open(id, &is_false)?)[..] {
                [unit] if is_false.insert(-unit) => {}
                _ => return Err(format!("{line}: {id} is no unit")),
            }
        }
        if !open(conflict, &is_false)?.is_empty() || numbers[0] <= latest {
            return Err(format!("{line}: no conflict, or an old number"));
        } else if lemma.is_empty() {
            return Ok(());
        }
        latest = numbers[0];
        known.insert(latest, lemma.to_vec());
    }
    Err("there is no empty clause".into())
}

pub(crate) fn check_in(dir: &Dir) -> Result<(), String> {
    check(&dir.read("p/formula.cnf"), &dir.read("p/proof.lrat"))
}

#[test]
fn every_count_and_every_no_has_a_proof_that_checks() {
    for_seeded(120, (cases(1..=8), 0..ENCODINGS.len()), |(case, amo)| {
        let (dir, expected) = (Dir::new(), case.solutions().len());
        let proved = |command, flags| {
            dir.nq(&format!("{command} {} {flags} --proof p --proof-format lrat", case.args()))
        };
        let amo = format!("--amo {}", ENCODINGS[amo]);
        assert_eq!(proved("count", &*amo).number(), expected as u64);
        assert_eq!(check_in(&dir), Ok(()));
        for flags in [&amo, "--engine search"].into_iter().filter(|_| expected == 0) {
            proved("solve", flags).exits(1);
            assert_eq!(check_in(&dir), Ok(()));
        }
    });
}

#[test]
fn so_have_other_rules_own_formulas_and_long_runs() {
    let dir = Dir::new();
    // With a repeated literal, a tautology and an empty clause.
    let ours = dir.nq("encode 6").out;
    dir.write("twice.cnf", ours.replace("\n-1 -2 0", "\n-1 -2 -1 0") + "-5 -5 0\n2 3 2 0\n");
    dir.write("odd.cnf", format!("{ours}1 1 1 0\n2 -2 0\n3 -3 4 0\n"))
        .write("empty.cnf", format!("{}0\n", ours.replace("p cnf ", "p cnf 36 1000\nc ")));
    for (arguments, exit) in [
        ("solve 8 --rules torus", 1),
        ("solve 6 --rules dominate --queens 2", 1),
        ("solve 200 --fix 1,1 --fix 2,2", 1),
        ("solve odd.cnf", 1),
        ("count twice.cnf", 0),
        ("solve empty.cnf", 1),
        ("count 10", 0),
        (&format!("count {}", fixture("regions.txt")), 0),
    ] {
        dir.nq(&format!("{arguments} --proof p --proof-format lrat")).exits(exit);
        assert_eq!(check_in(&dir), Ok(()), "{arguments}");
    }
    assert_eq!(dir.list("p"), ["formula.cnf", "proof.lrat", "solutions.txt"]);
    dir.nq("solve 3 --proof-format lrat").refuses("--proof");
}

#[test]
fn the_checker_refuses_a_damaged_proof() {
    let dir = Dir::new();
    dir.nq("solve 6 --fix 1,1 --engine search --proof p --proof-format lrat").exits(1);
    let (formula, proof) = (dir.read("p/formula.cnf"), dir.read("p/proof.lrat"));
    assert_eq!(check(&formula, &proof), Ok(()));
    let lines: Vec<_> = proof.lines().collect();
    assert!(check(&formula, &lines[..lines.len() - 1].join("\n")).is_err());
    // Without its given the board has solutions.
    assert!(check(&formula.replace("\n1 0\n", "\n2 0\n"), &proof).is_err());
    for (place, line) in lines.iter().enumerate().filter(|(_, line)| !line.contains('d')) {
        let mut words: Vec<_> = line.split(' ').collect();
        words.remove(words.len() - 2);
        let shorter = words.join(" ");
        let damaged = [&lines[..place], &[&*shorter], &lines[place + 1..]].concat();
        assert!(check(&formula, &damaged.join("\n")).is_err(), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn an_outside_solver_must_leave_the_proof_that_was_asked_for() {
    let dir = Dir::new();
    dir.nq("solve 3 --amo pairwise --proof p --proof-format lrat").exits(1);
    dir.write("good", dir.read("p/proof.lrat")).write("drat", "-1 0\n0\n").write("none", "");
    dir.write("solver", "cp $1 $3; echo s UNSATISFIABLE");
    let with = |proof| {
        dir.nq(&format!(
            "solve 3 --solver 'sh solver {proof} {{cnf}} {{proof}}' --proof p --proof-format lrat"
        ))
    };
    with("drat").refuses("not LRAT");
    with("none").refuses("wrote no proof");
    dir.write("p/proof.lrat", "old");
    with("good").exits(1);
    assert_eq!(check_in(&dir), Ok(()));
    dir.nq("solve 3 --solver 'sh solver' --proof p").refuses("{proof}");
    dir.nq("solve 3 --solver 'sh solver {proof}' --proof p").refuses("{cnf}");
}

#[test]
#[ignore = "needs cadical and rate"]
fn rate_accepts_the_proofs_of_cadical() {
    let dir = Dir::new();
    let flags = "--solver 'cadical --no-binary {cnf} {proof}' --proof p";
    for (arguments, exit) in
        [("solve 8 --fix 1,1 --fix 2,3", 1), ("solve 6 --rules torus", 1), ("count 6", 0)]
    {
        dir.nq(&format!("{arguments} {flags}")).exits(exit);
        assert!(crate::proofs::rate_accepts(&dir), "{arguments}");
    }
    dir.nq(&format!("solve 8 {flags}")).exits(0).says("no proof was written");
}

/// The proofs are of the 3x3 board, as CaDiCaL wrote them.
#[cfg(unix)]
#[test]
fn an_outside_solver_s_proof_is_named_for_what_it_is() {
    let dir = Dir::new();
    dir.write("solver", "cp \"$1\" $3; echo s UNSATISFIABLE").write("junk", "pseudo-Boolean proof");
    let with = |proof: &str, flags| {
        let solver =
            shell_words::quote(&format!("sh solver {proof} {{cnf}} {{proof}}")).into_owned();
        dir.nq(&format!("solve 3 --solver {solver} --proof p {flags}"))
    };
    for format in ["drat", "lrat", "frat"] {
        for form in ["text", "binary"] {
            let proof = fixture(&format!("proofs/{form}.{format}"));
            with(&proof, "").exits(1);
            assert_eq!(dir.list("p"), ["formula.cnf", &format!("proof.{format}")]);
            with(&proof, "--proof-format drat").exits(if format == "drat" { 1 } else { 2 });
        }
    }
    with("junk", "").refuses("not DRAT, LRAT or FRAT");
}
