//! A race ranks only true verdicts, on one puzzle, by one clock.

use crate::audit::{dimacs, encoded};
use crate::compare::{WIDE, rows};
use crate::support::{Dir, nq, nq_with};

/// The first words of each row of a table.
fn starts(table: &str, words: usize) -> Vec<String> {
    let start = |line: &str| Vec::from_iter(line.split_whitespace().take(words)).join(" ");
    table.lines().skip(1).filter(|line| !line.is_empty()).map(start).collect()
}

fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv).iter().map(|row| row[name].clone()).collect()
}

fn joined(races: &[&str]) -> String {
    let saved = races.iter().map(|race| nq(&format!("compare {race} --format csv")).exits(0).out);
    nq_with("compare --from-csv -", String::from_iter(saved)).exits(0).out
}

#[test]
fn a_formula_that_wrongly_has_no_model_is_an_error() {
    let dir = Dir::new();
    let contradiction = [[65, 66], [65, -66], [-65, 66], [-65, -66]].map(Vec::from);
    dir.write("broken", dimacs(&[encoded(8, "pairwise"), contradiction.to_vec()].concat()));
    for (race, verdicts) in [
        ("8 broken --amo ladder", &["sat", "error"][..]),
        ("broken 8 --amo ladder", &["error", "sat"]),
        ("broken --engine cdcl", &["error"]),
    ] {
        let ran = dir.nq(&format!("compare {race} --format csv")).exits(2);
        assert_eq!(column(&ran.says("but this is a solution").out, "verdict"), verdicts);
    }
    let table = dir.nq("compare broken 8 --amo ladder").exits(2).out;
    assert_eq!(starts(&table, 2), ["8 ladder,", "broken file,"]);

    // Queens on a8 and c7 leave no solution, so with those units the formula is right.
    dir.write("givens", dimacs(&[encoded(8, "pairwise"), vec![vec![1], vec![11]]].concat()));
    dir.write("puzzle", "n = 8\na8 c7");
    let csv = dir.nq("compare givens puzzle 8 --amo ladder --format csv").exits(0).out;
    assert_eq!(column(&csv, "verdict"), ["unsat", "unsat", "sat"]);
    let ids = column(&csv, "puzzle_id");
    assert!(ids[0] == ids[1] && ids[2] == "queens-8x8", "{ids:?}");
}

#[cfg(unix)]
#[test]
fn so_is_a_solver_s_false_no_and_a_saved_race_keeps_that() {
    let dir = Dir::new();
    dir.write("no", "echo s UNSATISFIABLE");
    for solvers in ["", "--solver varisat"] {
        let race = format!("compare 3 8 --amo binary --solver 'sh no' {solvers} --format csv");
        let csv = dir.nq(&race).exits(2).says("finds no solution, but").out;
        let of_liar = rows(&csv).into_iter().filter(|row| row["solver"] == "sh no");
        assert_eq!(Vec::from_iter(of_liar.map(|row| row["verdict"].clone())), ["unsat", "error"]);
        assert!(nq_with("compare --from-csv -", csv).exits(0).out.contains("error"));
    }
    dir.nq("generate 40 --kind diagonals --diagonals 40 --seed 1 -o hard").exits(0);
    dir.nq("compare hard --amo product --solver 'sh no'").exits(0).says("is its own word");
}

#[test]
fn joined_races_confuse_no_two_puzzles() {
    let same = joined(&["7 --engine search", "7 --engine cdcl"]);
    assert_eq!(starts(&same, 1), ["7", "7"]);
    for other in ["--rules torus", "--fix a1", "--block a1", "--queens 6", "--pawn d4"] {
        let table = joined(&["7 --engine search", &format!("7 {other} --engine search")]);
        let puzzles = starts(&table, 2);
        assert!(puzzles.len() == 3 && puzzles[1] != puzzles[2], "{table}");
    }
    // The torus of side 8 has no solution, and that is no disagreement.
    let table = joined(&["7 8 --engine search", "7 8 --rules torus --engine cdcl"]);
    assert_eq!(starts(&table, 4)[..2], ["(2 of 4) search", "(2 of 4) cdcl"]);
}

/// FNV-1a of the bytes, by an outside program: 1 given on (0, 1), 0 blocked, 0 pawns.
#[test]
fn the_id_of_a_puzzle_never_changes() {
    let id = |puzzle| {
        column(&nq(&format!("compare {puzzle} --engine search --format csv")).out, "puzzle_id")
    };
    assert_eq!(id("4 --fix 1,2"), ["queens-4x4-019cc2bb67e1c915"]);
    assert_eq!(id("4x5 --rules dominate --queens 2"), ["dominate-4x5-k2"]);
}

#[test]
fn old_races_are_joined_only_where_their_puzzles_are_known() {
    let table = |csv: String| nq_with("compare --from-csv -", csv).exits(0).out;
    let (search, cdcl) = ("8,,,,,0,1,sat,8,search,,,,\n", "8,,,,,0,2,unsat,8,cdcl,,,,\n");
    let apart = format!("{WIDE}{search}{WIDE}{cdcl}");
    assert_eq!(table(apart.clone()).matches("(unstated-").count(), 2);
    let saved_again = nq_with("compare --from-csv - --format csv", apart.clone()).exits(0).out;
    assert_eq!(table(saved_again), table(apart));
    nq_with("compare --from-csv -", format!("{WIDE}{search}{cdcl}")).refuses("disagree");

    let narrow = "n,amo,solver,variables,clauses,encode_seconds,solve_seconds,verdict\n\
                  6,ladder,minisat,142,440,0,99,sat\n";
    let new = nq("compare 6 --engine search --format csv").out;
    let both = table(format!("{narrow}{new}"));
    assert!(starts(&both, 2) == ["6 search", "6 ladder,"] && both.contains("median wall s"));
    let headless = format!("{narrow}{}", new.split_once('\n').unwrap().1);
    nq_with("compare --from-csv -", headless).refuses("23 cells");
}

#[test]
fn files_of_different_encodings_are_not_pooled() {
    let dir = Dir::new();
    for amo in ["ladder", "binary"] {
        for n in [8, 9] {
            dir.nq(&format!("encode {n} --amo {amo} -o {amo}{n}")).exits(0);
            dir.write(&format!("bare-{amo}{n}"), dimacs(&encoded(n, amo)));
        }
    }
    let sorted = |race: &str, words| {
        let mut rows = starts(&dir.nq(&format!("compare {race}")).exits(0).out, words);
        rows.sort();
        rows
    };
    let sums = |race, words| {
        Vec::from_iter(sorted(race, words).into_iter().filter(|row| row.starts_with('(')))
    };
    assert_eq!(
        sums("ladder8 binary8 ladder9 binary9", 3),
        ["(all) file (binary),", "(all) file (ladder),"]
    );
    assert_eq!(sums("ladder8 binary9", 1), [""; 0]);
    assert_eq!(sums("bare-ladder8 bare-binary9", 1), [""; 0]);
    assert_eq!(sums("bare-ladder8 bare-binary9 8 9 --amo product", 2), ["(all) product,"]);
    assert_eq!(
        sorted("bare-ladder8 bare-binary8", 2),
        ["bare-binary8 bare-binary8,", "bare-ladder8 bare-ladder8,"]
    );
    assert_eq!(
        sums("bare-ladder8 bare-ladder9 8 9 --amo product --label mine", 2),
        ["(all) mine,", "(all) product,"]
    );
    assert_eq!(
        sums("bare-ladder8 bare-binary9 --engine sat,cdcl", 3),
        ["(all) file, cdcl", "(all) file, varisat"]
    );
}

#[test]
fn the_ranking_is_by_cpu_time_where_every_run_has_one() {
    let heading = WIDE.replace('\n', ",rules,card,settings,limit_seconds,cpu_seconds,peak_mb\n");
    let run = |engine, wall, cpu| format!("8,,,,,0,{wall},sat,8,{engine},,,,,queens,,,,{cpu},\n");
    let saved = heading + &run("waiting", 9, "1") + &run("busy", 2, "2");
    let table =
        |csv: String, flags| nq_with(&format!("compare --from-csv - {flags}"), csv).exits(0).out;
    let by_cpu = table(saved.clone(), "");
    assert_eq!(starts(&by_cpu, 5), ["8 waiting 1/1 1.00 sat", "8 busy 1/1 2.00 sat"]);
    assert!(
        by_cpu.contains("median CPU s") && table(saved.clone(), "--plot time").contains("CPU time")
    );
    assert_eq!(starts(&table(saved.clone(), "--wide"), 5)[0], "8 waiting 1/1 1.00 9.00");
    let by_wall = table(saved + &run("old", 5, ""), "");
    assert_eq!(starts(&by_wall, 2), ["8 busy", "8 old", "8 waiting"]);
    assert!(by_wall.contains("median wall s"));
}

#[test]
fn wide_changes_neither_the_runs_nor_the_csv() {
    let race = |flags| {
        nq(&format!("compare 9 --engine sat,cdcl --amo ladder,binary --format csv {flags}"))
            .exits(0)
            .out
    };
    let (usual, wide) = (race(""), race("--wide"));
    assert_eq!(usual.lines().next(), wide.lines().next());
    for csv in [usual, wide] {
        assert_eq!(column(&csv, "amo"), ["ladder", "binary", "ladder", "binary"]);
    }
}

#[test]
fn a_pawn_makes_another_assignment_and_a_broken_symmetry_another_encoding() {
    let dir = Dir::new();
    dir.nq("encode 6 -o plain.cnf").exits(0);
    dir.nq("encode 6 --pawn d4 -o pawn.cnf").exits(0);
    dir.nq("audit plain.cnf pawn.cnf").refuses("--puzzle");
    dir.nq("encode 6 --break-symmetry -o half.cnf").exits(0);
    let race = dir.nq("compare plain.cnf half.cnf --format csv").exits(0).out;
    assert_eq!(column(&race, "formula"), ["file:pairwise", "file:pairwise+break-symmetry"]);
}
